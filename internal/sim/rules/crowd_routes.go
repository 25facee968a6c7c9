package rules

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/floor"
	"github.com/throng/throng/internal/sim/terrain"
)

// Route is the way out that some people share.
type Route struct {
	*floor.Route
	routeKey
}

type routeKey struct {
	ground   *terrain.Map
	radius   int32
	quickest bool
	// speed is what slow areas are weighed against, if the route is the quickest and there are any.
	speed int32
}

// findRoutes gives each species its routes, and reuses those of earlier rules for the same floor.
func (c *Crowd) findRoutes(old *Crowd) {
	for kind := range c.Walkers {
		w := &c.Walkers[kind]
		if kind < len(old.Walkers) && old.Walkers[kind].Radius == w.Radius && old.Walkers[kind].RadiusSpread == w.RadiusSpread {
			w.Fits = old.Walkers[kind].Fits
		} else {
			w.Fits = c.sizesOf(w)
		}
		key := routeKey{ground: c.Terrain.For(kind), quickest: c.scene.Species[kind].Walker.Route == scene.Quickest}
		if key.quickest && key.ground.Has(terrain.Slow) {
			key.speed = w.MeanSpeed
		}
		for size := range w.Fits {
			key.radius = w.Fits[size]
			if w.Routes[size] = int32(slices.IndexFunc(c.Routes, key.names)); w.Routes[size] < 0 {
				w.Routes[size], c.Routes = int32(len(c.Routes)), append(c.Routes, c.routeFor(key, old))
			}
		}
	}
}

func (key routeKey) names(r *Route) bool { return r.routeKey == key }

func (c *Crowd) routeFor(key routeKey, old *Crowd) *Route {
	if i := slices.IndexFunc(old.Routes, key.names); i >= 0 {
		return old.Routes[i]
	}
	for _, r := range slices.Concat(old.Routes, c.Routes) {
		if r.ground == key.ground && r.radius == key.radius {
			return &Route{r.Route, key}
		}
	}
	return &Route{c.Floor.Route(key.ground, key.radius), key}
}

// sizesOf divides a species by the doors that only some of it fit through, so that the others need not go the way of the widest.
func (c *Crowd) sizesOf(w *Walker) (sizes [4]int32) {
	const pitch = Metre / 200
	var doors []int32
	for cell := int32(0); w.RadiusSpread > 0 && cell < c.Floor.Count(); cell++ {
		if c.Floor.IsPassage(cell) {
			if room := c.Floor.Room(cell) / pitch * pitch; room >= w.Radius-w.RadiusSpread && room+pitch <= w.Widest() {
				doors = append(doors, room)
			}
		}
	}
	slices.Sort(doors)
	doors = slices.Compact(doors)
	for i := range sizes {
		if sizes[i] = w.Widest(); i < min(len(doors), len(sizes)-1) {
			sizes[i] = doors[i*max(len(doors), len(sizes)-1)/(len(sizes)-1)]
		}
	}
	return sizes
}

// SizeOf is the index of the first of the Fits that holds a radius.
func (w *Walker) SizeOf(radius int32) (size int) {
	for w.Fits[size] < radius {
		size++
	}
	return size
}

// RouteOf is a person's route.
func (c *Crowd) RouteOf(id uint32, species int32) *Route {
	w := &c.Walkers[species]
	return c.Routes[w.Routes[w.SizeOf(c.RadiusOf(id, species))]]
}

// WidestRoute is the route that all of a species fit.
func (c *Crowd) WidestRoute(species int) *Route { return c.Routes[c.Walkers[species].Routes[3]] }

// Quickest routes are after Kretz (2009). Once a second the crowding is surveyed, in people to the square metre with 8 fractional bits.
// Each of those adds twice a cell's own price to it, and the routes are found again. A cell of crowding is 1<<crowdingShift of the floor's wide.
const crowdingShift = 2

// SurveyLag is the steps from the taking of a survey until it comes into force. A GPU has that long to hand its people over.
const SurveyLag = scene.CrowdSteps / 10

func (c *Crowd) crowdingSize() (width, height int32) {
	return (c.Floor.Width >> crowdingShift) + 1, (c.Floor.Height >> crowdingShift) + 1
}

func (c *Crowd) crowdingWords() int {
	width, height := c.crowdingSize()
	return int(width * height * Flag(slices.ContainsFunc(c.Routes, func(r *Route) bool { return r.quickest })))
}

// Guide has the costs that each of a crowd's routes has now. Both back ends keep one.
type Guide struct {
	// Crowding is in force, and Surveyed is the latest, which differs only during the SurveyLag. The state's Cells end in the two.
	Crowding, Surveyed []uint32
	// Costs are replaced, and never changed in place.
	Costs [][]uint32

	crowd *Crowd
}

// Tune takes up new rules.
func (g *Guide) Tune(c *Crowd) {
	old, known := g.crowd, g.Costs
	g.crowd, g.Costs = c, make([][]uint32, len(c.Routes))
	for i, r := range c.Routes {
		if old != nil && slices.Contains(old.Routes, r) {
			g.Costs[i] = known[slices.Index(old.Routes, r)]
		}
	}
	g.march()
}

// Load takes the crowding from a state.
func (g *Guide) Load(s State) {
	grids := s.Cells[CrowdingWord:]
	g.Crowding, g.Surveyed = slices.Clone(grids[:len(grids)/2]), slices.Clone(grids[len(grids)/2:])
	clear(g.Costs)
	g.march()
}

// IsSurveyDue reports whether a Survey must be taken of the people as a step finds them.
func (g *Guide) IsSurveyDue(now *Inputs) bool { return g.isDue(now, 0) }

// IsRerouteDue reports whether a step must begin with Reroute.
func (g *Guide) IsRerouteDue(now *Inputs) bool { return g.isDue(now, SurveyLag) }

func (g *Guide) isDue(now *Inputs, lag uint32) bool {
	return len(g.Crowding) > 0 && now.Tick >= scene.CrowdSteps && now.Tick%scene.CrowdSteps == lag
}

// Survey spreads each person over two metres round them. They count for a half, and for the share of their speed that they are losing.
// A quarter of the earlier crowding stays, which steadies the routes. These weights were chosen against RiMEA 15.
// The rules and the people are those of the step at which it was due.
func (g *Guide) Survey(c *Crowd, people []Person) {
	fraction := c.Floor.Fraction + crowdingShift
	width, height := c.crowdingSize()
	for i, earlier := range g.Crowding {
		g.Surveyed[i] = earlier / 4
	}
	const dome = 2 * Metre
	reach := max(int32(dome)>>fraction, 1) + 1
	for id := range people {
		p := &people[id]
		if p.Stage != Inside {
			continue
		}
		speed := max(c.SpeedOf(uint32(id), p), 1)
		weight := int64(speed/2 + min(max(speed-fixed.Round(p.Velocity.Dot(p.Way), fixed.UnitFraction), 0), speed))
		home := p.Place.Floor(fraction)
		for y := max(home.Y-reach, 0); y <= min(home.Y+reach, height-1); y++ {
			for x := max(home.X-reach, 0); x <= min(home.X+reach, width-1); x++ {
				off := Vector{X: 2*x + 1, Y: 2*y + 1}.Times(1 << (fraction - 1)).Minus(p.Place).Round(5)
				const whole, peak = (dome >> 5) * (dome >> 5), 31 // ¾ × 256 / 2π, so that the dome holds three quarters of a person
				g.Surveyed[y*width+x] += uint32(int64(max(whole-off.Dot(off), 0)) * peak * weight / (whole * int64(speed)))
			}
		}
	}
}

// Reroute brings the last Survey into force.
func (g *Guide) Reroute() {
	copy(g.Crowding, g.Surveyed)
	clear(g.Costs)
	g.march()
}

// march finds the costs that are missing.
func (g *Guide) march() {
	host.Parallel(len(g.Costs), 1, func(from, to int) {
		for i := from; i < to; i++ {
			switch r := g.crowd.Routes[i]; {
			case !r.quickest || len(g.Crowding) == 0:
				g.Costs[i] = r.Costs
			case g.Costs[i] == nil:
				g.Costs[i] = r.March(g.prices(r))
			}
		}
	})
}

func (g *Guide) prices(r *Route) []uint16 {
	f, prices := g.crowd.Floor, make([]uint16, len(r.Prices))
	width, _ := g.crowd.crowdingSize()
	for y := range f.Height {
		crowding := g.Crowding[(y>>crowdingShift)*width:]
		for x := range f.Width {
			cell := y*f.Width + x
			price := (int64(r.Prices[cell]) * (256 + 2*int64(crowding[x>>crowdingShift]))) >> 8
			if slow := r.ground.Level(terrain.Slow, cell); slow > 0 && r.speed > 0 {
				price = max(price, price*int64(r.speed)*125/(int64(max(255-slow, 1))*128))
			}
			prices[cell] = uint16(min(price, math.MaxUint16))
		}
	}
	return prices
}
