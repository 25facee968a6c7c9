package tubes

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

const (
	// faintest is the least slime, out of 255, that conducts.
	faintest = 12
	// seepage is the width of slime that has no tube yet.
	seepage = 0.002
)

// link is the way from a node to one of its four neighbours. The survey has it in a byte of one of the two.
type link struct {
	to, owner int32
	part      uint
}

func (r *Rules) nodeAt(x, y int32) int32 {
	return fixed.Wrap(y, r.Down)*r.Across + fixed.Wrap(x, r.Across)
}

// linksOf lists a node's: right, down, left and up. At the edge of a world that does not wrap, the survey finds no slime on them.
func (r *Rules) linksOf(node int32) [4]link {
	x, y := node%r.Across, node/r.Across
	at := r.nodeAt
	return [4]link{{at(x+1, y), node, Right}, {at(x, y+1), node, Down}, {at(x-1, y), at(x-1, y), Right}, {at(x, y-1), at(x, y-1), Down}}
}

// body is how much slime a link has, from 0 to 1.
func (p *Pump) body(l link) float64 {
	return max(float64(uint8(p.Survey[l.owner]>>l.part))-faintest, 0) / (255 - faintest)
}

func (p *Pump) foodNodes(r *Rules) []bool {
	fed := make([]bool, r.Nodes())
	for node, word := range p.Survey {
		fed[node] = uint8(word>>Food) >= terrain.Solid
	}
	for _, crumb := range r.crumbs {
		fed[r.NodeOf(int32(crumb.Cell)%r.width, int32(crumb.Cell)/r.width)] = true
	}
	return fed
}

// groups lists the sets of nodes that some links join, leaving out the nodes that do not belong.
func (r *Rules) groups(belongs func(node int32) bool, joins func(link) bool) (groups [][]int32) {
	seen := make([]bool, r.Nodes())
	for first := range int32(r.Nodes()) {
		if seen[first] || !belongs(first) {
			continue
		}
		group := []int32{first}
		seen[first] = true
		for i := 0; i < len(group); i++ {
			for _, l := range r.linksOf(group[i]) {
				if !seen[l.to] && belongs(l.to) && joins(l) {
					seen[l.to], group = true, append(group, l.to)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// colony is a piece of slime that is all joined.
type colony struct {
	nodes, young []int32
	// foods has the nodes of each food that it covers.
	foods [][]int32
}

// colonies finds the pieces of slime, and counts the foods of the whole world.
func (p *Pump) colonies(r *Rules) (colonies []colony, foods int) {
	home := slices.Repeat([]int{-1}, r.Nodes())
	covered := func(node int32) bool { return uint8(p.Survey[node]>>Here) > faintest }
	for i, nodes := range r.groups(covered, func(l link) bool { return p.body(l) > 0 }) {
		c := colony{nodes: nodes}
		for _, node := range nodes {
			if home[node] = i; p.isYoung(r, node) {
				c.young = append(c.young, node)
			}
		}
		colonies = append(colonies, c)
	}
	fed := p.foodNodes(r)
	for _, food := range r.groups(func(node int32) bool { return fed[node] }, func(link) bool { return true }) {
		foods++
		slices.SortStableFunc(food, func(a, b int32) int { return home[a] - home[b] })
		for len(food) > 0 {
			n := 1
			for n < len(food) && home[food[n]] == home[food[0]] {
				n++
			}
			if i := home[food[0]]; i >= 0 {
				colonies[i].foods = append(colonies[i].foods, food[:n])
			}
			food = food[n:]
		}
	}
	return colonies, foods
}

// supply says what enters a colony at each node, in each trial. Half of its foods give the flux and half take it, by lot.
// Its young nodes draw on them all or, if it has none, on its whole body.
func (c *colony) supply(r *Rules, key uint32, inflow []trials) {
	spread := func(nodes []int32, trial int, amount float64) {
		for _, node := range nodes {
			inflow[node][trial] += amount / float64(len(nodes))
		}
	}
	drawn, foods := float64(r.Appetite*float64(len(c.young))), slices.Clone(c.foods)
	for trial := range trialCount {
		spread(c.young, trial, -drawn)
		if len(foods) == 0 {
			spread(c.nodes, trial, drawn)
		}
		for i := range foods {
			other := i + int(fixed.MulHigh(fixed.Random(key, uint32(i), uint32(trial)), uint32(len(foods)-i)))
			foods[i], foods[other] = foods[other], foods[i]
			given := r.Flux * float64(1-2*(i%2))
			if i == len(foods)-1 && i%2 == 0 {
				given = 0
			}
			spread(foods[i], trial, float64(given)+drawn/float64(len(foods)))
		}
	}
}

// conductance is that of a link from a node: two half tubes in series.
func (p *Pump) conductance(node int32, l link) float64 {
	a, b := seepage+p.widthAt(node), seepage+p.widthAt(l.to)
	return p.body(l) * 2 * a * b / (a + b)
}

func (p *Pump) adapt(r *Rules, key uint32) {
	colonies, foods := p.colonies(r)
	net := newCircuit(r.Nodes())
	for _, c := range colonies {
		c.supply(r, key, net.inflow)
		for _, node := range c.nodes {
			for _, l := range r.linksOf(node) {
				net.join(node, l.to, p.conductance(node, l))
			}
		}
	}
	pressure, wanted := net.solve(), make([]float64, r.Nodes())
	for _, c := range colonies {
		for _, node := range c.nodes {
			wanted[node] = p.wantedWidth(r, node, pressure)
		}
	}
	for node, width := range wanted {
		// A tube that was one node wide would keep to the lattice's rows and columns.
		for _, l := range r.linksOf(int32(node)) {
			width += float64((wanted[l.to] - wanted[node]) * min(4*p.body(l), 1) / 6)
		}
		was := p.widthAt(int32(node))
		p.widths[node] = uint32((was + (width-was)*round/r.Memory) * (1 << 24))
	}
	p.age(r, colonies, foods)
}

// wantedWidth is the mean, over the trials, of the width that the flux through a node calls for.
func (p *Pump) wantedWidth(r *Rules, node int32, pressure []trials) (width float64) {
	var across, down trials
	for way, l := range r.linksOf(node) {
		sum, g := [...]*trials{&across, &down}[way%2], p.conductance(node, l)/2
		for trial := range sum {
			sum[trial] += float64(g * math.Abs(pressure[node][trial]-pressure[l.to][trial]))
		}
	}
	for trial, x := range across {
		width += r.widthFor(math.Sqrt(float64(x*x)+float64(down[trial]*down[trial]))) / trialCount
	}
	return width
}

// age makes older all ground that slime has touched. If the slime has stopped spreading and has not joined all the foods, all ground is new again:
// but not twice for the same foods, since one may be out of reach.
func (p *Pump) age(r *Rules, colonies []colony, foods int) {
	covered, young, joined := 0, 0, 0
	for _, c := range colonies {
		covered, young, joined = covered+len(c.nodes), young+len(c.young), max(joined, len(c.foods))
		for _, node := range c.nodes {
			for i := range int32(9) { // a node that is in a wall has no slime, but its square may
				near := &p.ages[r.nodeAt(node%r.Across+i%3-1, node/r.Across+i/3-1)]
				*near = max(*near, 1)
			}
		}
	}
	for node, age := range p.ages {
		p.ages[node] = min(age+round*min(age, 1), 1<<30)
	}
	switch standing := (uint32(foods) << 16) + uint32(joined); {
	case joined >= max(foods, 2):
		p.sought = 0
	case 100*young <= covered && (standing != p.sought || foods < 2):
		p.sought = standing
		clear(p.ages)
	}
}

// widthFor is Q^power / (1 + Q^power). It goes by way of integers, since math.Pow differs among machines.
func (r *Rules) widthFor(flux float64) float64 {
	const fraction = 20
	whole := uint32(min(flux, 2000) * (1 << fraction))
	if whole == 0 {
		return 0
	}
	log := int32((int64(fixed.QuickLog2(whole)-(fraction<<16)) * int64(r.power)) >> 16)
	raised := math.Ldexp(float64(fixed.QuickExp2(log)), int(log>>16)-15)
	return raised / (1 + raised)
}
