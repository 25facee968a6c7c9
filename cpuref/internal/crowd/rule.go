package crowd

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/floor"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// The rule of a person: the collision-free speed model. Its twin is shaders/crowd/rule.glsl.

// slack is how far a body gives at a wall, and faintest the weakest push that counts: a 256th of the way's pull.
const slack, faintest = rules.Metre / 64, 16

// self is a person, with all that follows from who and where they are.
type self struct {
	*rules.Person
	id            uint32
	kind          *rules.Walker
	radius, speed int32
	// costs are those of a route for bodies of up to a radius, which it fits.
	costs []uint32
	fits  int32
	walls [2]floor.Wall
}

// contact is a neighbour. The gap is between the bodies, and touch between their middles when they touch.
type contact struct {
	id         uint32
	offset     rules.Vector
	gap, touch int32
}

// selfOf finds no walls for someone who has walked on through one, or beyond the world's edge.
func (c *People) selfOf(id uint32, p *rules.Person) self {
	kind, radius := &c.Walkers[p.Species], c.RadiusOf(id, p.Species)
	size := kind.SizeOf(radius)
	me := self{p, id, kind, radius, c.SpeedOf(id, p), c.guide.Costs[kind.Routes[size]], kind.Fits[size], [2]floor.Wall{{Distance: floor.Sight}, {Distance: floor.Sight}}}
	if at := p.Place.Plus(p.Beyond); p.Stage == rules.Inside || at == c.Floor.Confined(at) && !c.blocks(p.Place, p.Beyond) {
		me.walls = c.Floor.WallsAt(at)
	}
	return me
}

// onRoute is the place whose route a person follows. It is farther from the walls than they are, if they are nearer than the route goes.
func (c *People) onRoute(me *self) rules.Vector {
	if me.costs[c.Floor.CellUnder(me.Place)] != floor.Unreachable {
		return me.Place
	}
	place := me.Place
	for _, wall := range me.walls {
		place = place.Minus(wall.Toward.Times(max(me.fits-wall.Distance, 0)).Round(fixed.UnitFraction))
	}
	return c.Floor.Confined(place)
}

// wayOut is the direction of the route at a cell. Off it, people step away from a wall that they overlap, or walk on through one that was painted over them.
func (c *People) wayOut(me *self, cell int32) rules.Vector {
	switch way := c.Floor.Descent(me.costs, cell); {
	case way != (rules.Vector{}):
		return way
	case me.walls[0].Distance < me.fits:
		return me.walls[0].Toward.Times(-1)
	case terrain.HasWall(c.Terrain.Cells[c.Floor.CellUnder(me.Place)]):
		return me.Way
	}
	return rules.Vector{}
}

func (c *People) inReach(offset rules.Vector) bool {
	coarse := offset.Round(c.Shift)
	return coarse.Peak() < (1<<14) && coarse.Dot(coarse) < c.Reach2
}

// meet measures a neighbour, who matters only if near enough. One who has left matters only to those who go the same way.
// One whom a queue has carried onto its exit, and who may not use it, lets that queue by: they could never push back through it.
func (c *People) meet(me *self, id uint32, now *rules.Inputs) (_ contact, matters bool) {
	other := &c.people[id]
	offset := other.Place.Minus(me.Place)
	if id == me.id || !c.inReach(offset) || other.ToGo == rules.Stranded && c.Walkers[other.Species].Goal != me.kind.Goal {
		return contact{}, false
	}
	if other.Left|me.Left != 0 {
		if offset = offset.Plus(other.Beyond).Minus(me.Beyond); me.Way.Dot(other.Way) <= 0 || !c.inReach(offset) {
			return contact{}, false
		}
	}
	coarse, touch := offset.Round(c.Shift), me.radius+c.RadiusOf(id, other.Species)
	if offset == (rules.Vector{}) {
		offset = flock.Apart(now.Key, me.id, id, 2)
	}
	return contact{id, offset, (int32(fixed.Sqrt(uint64(coarse.Dot(coarse)))) << c.Shift) - touch, touch}, true
}

// hidden reports whether a wall is between a person and a neighbour. None can be if the neighbour is well short of the nearest.
func (c *People) hidden(me *self, other contact) bool {
	return other.gap+other.touch >= me.walls[0].Distance-(3<<c.Floor.Fraction) && c.blocks(me.Place, c.people[other.id].Place.Minus(me.Place))
}

// follows reports whether a person waits for a neighbour. One who has left waits only for those who left earlier.
func follows(me *self, left uint32) bool { return me.Left == 0 || left != 0 && left < me.Left }

// goesFirst reports whether a neighbour must give way, having farther to go. All give way to one who left before them.
// Without that, two who come to a door together can hold each other back for ever, and a crowd presses itself into an arch.
func (c *People) goesFirst(me *self, other contact) bool {
	p := &c.people[other.id]
	if me.Left|p.Left != 0 {
		return !follows(me, p.Left)
	}
	return me.kind.Fidget > 0 && (me.ToGo < p.ToGo || me.ToGo == p.ToGo && me.id < other.id)
}

// repulsion is strength × 2^(−gap × falloff), up to 32. The power of the fraction is a quadratic, within 0.3%.
func repulsion(strength, falloff, gap int32) int32 {
	exponent := max(-3*1024, min(fixed.MulHighSigned(min(gap, 1<<18)*2048, falloff<<11), 20*1024))
	fraction := exponent & 1023
	power := 1024 - ((fraction * (688 - ((fraction * 176) >> 10))) >> 10)
	return min((strength*power)>>(10+(exponent>>10)), (1<<17)-1)
}

// aside takes from a push the part that is against a way.
func aside(push, way rules.Vector) rules.Vector {
	way = way.Round(4)
	return push.Minus(way.Times(min(fixed.Round(push.Dot(way), 10), 0)).Round(10))
}

// fromWalls is the push of the walls on two sides. Between two it is eased, or a step would overshoot the middle.
func fromWalls(me *self) (sum rules.Vector) {
	var pushes [2]int32
	for i, wall := range me.walls {
		if wall.Distance < floor.Sight {
			pushes[i] = repulsion(me.kind.WallStrength, me.kind.WallFalloff, wall.Distance-me.radius)
		}
	}
	easing := 256 + (((min(pushes[0], pushes[1]) >> 4) * ((me.speed * me.kind.WallFalloff) >> 12)) >> 7)
	for i, wall := range me.walls {
		sum = sum.Minus(wall.Toward.Resized((pushes[i] << 8) / easing))
	}
	return aside(sum, me.Way)
}

// opposes reports whether a neighbour stands waiting, or goes nearly the opposite way to other exits.
// Two who meet at one door must take turns, and not pass.
func (c *People) opposes(me *self, other contact) bool {
	p := &c.people[other.id]
	return me.kind.Fidget > 0 && (p.ToGo|p.Left == 0 || c.Walkers[p.Species].Goal != me.kind.Goal && me.Way.Dot(p.Way) < -fixed.Unit*fixed.Unit/2)
}

// sidestep is the push out of the path of someone who opposes. It grows as they near, and so lanes form.
// It fades where the walls leave no room to pass.
func sidestep(me *self, other contact) rules.Vector {
	way, path := me.Way.Round(2), other.touch*3/2
	if other.offset.Dot(way) <= 0 {
		return rules.Vector{}
	}
	across := fixed.Round(other.offset.X*way.Y-other.offset.Y*way.X, 12)
	headOn, near := (max(path-fixed.Abs(across), 0)<<8)/path, min(max(rules.Metre-other.gap, 0)/40, 256)
	room := max(0, min((me.walls[0].Distance+me.walls[1].Distance-2*other.touch)>>5, 256))
	return rules.Vector{X: -way.Y, Y: way.X}.Times(((headOn * near * room) >> 9) * ((across >> 31) | 1)).Round(12)
}

// pullOn is the way out, turned aside by the walls, and by the neighbours on this side of them.
// One who must give way pushes half as hard, and never backward. One who has no way out only makes room for those who have.
// Where a route bends, walls and sidesteps could send someone to and fro for ever. So they do not turn about anyone who has few neighbours,
// nor anyone at all in one spell of every eight.
func (c *People) pullOn(me *self, near []contact, now *rules.Inputs) rules.Vector {
	sum, steering, hasWay := me.Way.Round(fixed.UnitFraction-rules.PullFraction), fromWalls(me), me.Way != (rules.Vector{})
	for _, other := range near {
		if !hasWay && c.people[other.id].ToGo == 0 {
			continue
		}
		var push, step rules.Vector
		if strength := repulsion(me.kind.Strength, me.kind.Falloff, other.gap); strength >= faintest {
			if push = other.offset.Resized(strength).Times(-1); c.goesFirst(me, other) {
				push = aside(push, me.Way).Round(1)
			}
		}
		if c.opposes(me, other) {
			step = sidestep(me, other)
		}
		if (push != rules.Vector{} || step != rules.Vector{}) && !c.hidden(me, other) {
			sum, steering = sum.Plus(push), steering.Plus(step)
		}
	}
	steered, mayTurn := sum.Plus(steering), len(near) > 3 && ((now.Tick>>7)+me.id)%8 != 0
	if hasWay && (mayTurn || steered.Round(4).Dot(me.Velocity) >= 0) {
		return steered
	}
	return sum
}

// paceOf is the free gap to the nearest person in the way, over the time gap, up to the desired speed.
func (c *People) paceOf(me *self, heading rules.Vector, near []contact) int32 {
	ahead, gap := heading.Round(2), me.speed*me.kind.TimeGap
	for _, other := range near {
		across := other.offset.X*ahead.Y - other.offset.Y*ahead.X
		inTheWay := other.offset.Dot(ahead) > 0 && fixed.Abs(across) < (other.touch<<12)
		if other.gap < gap && inTheWay && follows(me, c.people[other.id].Left) && !c.hidden(me, other) {
			gap = other.gap
		}
	}
	return (max(gap, 0) + me.kind.TimeGap/2) / me.kind.TimeGap
}

// excess is how far a move would take a body into a wall.
func excess(me *self, wall floor.Wall, move rules.Vector) int32 {
	return max(fixed.Round(move.Dot(wall.Toward), fixed.UnitFraction)-max(wall.Distance-me.radius+slack, 0), 0)
}

// allowed is the hard constraint: a move that would take the body into a wall slides along it, or is not made.
func (c *People) allowed(me *self, move rules.Vector) rules.Vector {
	for _, wall := range me.walls {
		move = move.Minus(wall.Toward.Times(excess(me, wall, move)).Round(fixed.UnitFraction))
	}
	move = c.Floor.Confined(me.Place.Plus(move)).Minus(me.Place)
	if excess(me, me.walls[0], move) > 2 || c.blocks(me.Place, move) {
		return rules.Vector{}
	}
	return move
}

// headingOf is where a person means to go, and how fast at most.
// One whose pulls nearly cancel slows down, or they would shiver from one heading to its opposite.
func (c *People) headingOf(me *self, near []contact, now *rules.Inputs) (heading rules.Vector, most int32) {
	if me.Velocity == (rules.Vector{}) && me.Way != (rules.Vector{}) && fixed.Chance(fixed.Random(now.Key, me.id, rules.ForTurning), me.kind.Fidget) {
		angle := int32(fixed.Random(now.Key, me.id, rules.ForBlocked))
		return rules.Vector{X: fixed.Cos(angle), Y: fixed.Sin(angle)}, me.speed
	}
	pull := c.pullOn(me, near, now)
	return pull.Resized(fixed.Unit), (me.speed * min(pull.Length(), 1<<11)) >> 11
}

// walk gives a person who is on the floor a heading, then the speed that the gap ahead allows, and moves them.
// It returns the room that it used for their contacts.
func (c *People) walk(id uint32, p *rules.Person, near []contact, now *rules.Inputs) []contact {
	me := c.selfOf(id, p)
	cell := c.Floor.CellUnder(c.onRoute(&me))
	if p.Stage == rules.Inside {
		p.Way = c.wayOut(&me, cell)
	}
	var (
		move rules.Vector
		toGo uint32
	)
	if int32(now.Tick-p.Entered) >= c.DelayOf(id, p.Species) {
		near = c.contacts(near[:0], &me, now)
		heading, most := c.headingOf(&me, near, now)
		move = heading.Times(min(c.paceOf(&me, heading, near), most)).Round(fixed.UnitFraction)
		toGo = me.costs[cell] * uint32(rules.Flag(p.Way != (rules.Vector{})))
		if c.Terrain.IsExit(c.Floor.CellUnder(p.Place)) { // another species'
			toGo = min(toGo, rules.Stranded)
		}
	}
	if p.ToGo = toGo; p.Stage == rules.Leaving {
		if p.Velocity, p.Beyond = move, p.Beyond.Plus(move); p.Beyond.Length() >= rules.Followed || now.Tick-p.Left >= rules.FollowedSteps {
			p.Stage = rules.Gone
		}
		return near
	}
	p.Velocity = c.allowed(&me, move)
	if p.Place = p.Place.Plus(p.Velocity); c.Terrain.For(int(p.Species)).IsExit(c.Floor.CellUnder(p.Place)) {
		p.Stage, p.Left = rules.Leaving, now.Tick+1
	}
	return near
}
