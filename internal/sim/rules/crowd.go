package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/floor"
	"github.com/throng/throng/internal/sim/terrain"
)

// The number formats and limits of a crowd.
const (
	Metre = floor.Metre
	// PullFraction is the fractional bits of the terms of a person's direction.
	PullFraction = 12
	// Fastest is the longest step.
	Fastest = 5 * Metre / scene.CrowdSteps
	// Followed is how far beyond the exit a person is Leaving, and FollowedSteps for how long at most.
	Followed      = 3 * Metre
	FollowedSteps = 10 * scene.CrowdSteps
)

// A crowd's Cells are the id of each species' next awaited person, then each inlet's credit, and then, for quickest routes, the Guide's two grids of crowding.
const (
	CreditWord   = scene.MaxSpecies
	CrowdingWord = CreditWord + scene.MaxInlets
)

// Walker is one species of people. Its twin is in shaders/crowd/world.glsl.
type Walker struct {
	Speed Trait // in a step
	Delay Trait // in steps
	// A person takes the first of the Routes that Fits their radius.
	Fits, Routes [4]int32

	Radius, RadiusSpread int32
	TimeGap              int32  // in steps
	Fidget               uint32 // a fixed.Share
	// A repulsion is Strength × 2^(−gap × Falloff), with PullFraction and 20 fractional bits.
	Strength, Falloff, WallStrength, WallFalloff int32

	MeanSpeed int32
	// Ground counts the terrain's maps that come before the species' own.
	Ground int32
	// End follows the species' last id, unless the people are listed.
	End uint32
	// Goal is the first species that has the same exits.
	Goal int32
}

// Widest is the radius of the widest person that the species can have.
func (w *Walker) Widest() int32 { return w.Radius + w.RadiusSpread }

// Crowd is the rules of the collision-free speed model. Of a Flock, it uses the grid that finds neighbours.
type Crowd struct {
	Flock
	Floor   *floor.Floor
	Walkers []Walker
	Routes  []*Route
	Inflow
	Salt uint32
	// Reach2 is the square of the coarsened distance beyond which people do not matter to one another.
	Reach2 int32

	revision int // of the terrain, when the floor was found
}

// fineFloor is the cells to a metre of every floor that is not too large for them.
const fineFloor = 20

func crowdDensity(s *scene.Scene) float64 {
	density := float64(fineFloor)
	for s.World.Size[0]*s.World.Size[1]*density*density > 1<<24 {
		density /= 2
	}
	return density
}

func metres(m float64) int32 { return int32(math.Round(m * Metre)) }

func compileCrowd(s *scene.Scene, ground *terrain.Map, previous Rules) (Rules, error) {
	c := &Crowd{Flock: newFlock(s, ground, PersonWords, Metre), Salt: fixed.Key(s.Seed, -2), revision: ground.Revision()}
	var (
		widest, sight int32
		end           uint32
	)
	for kind, sp := range s.Species {
		w := compileWalker(&sp.Walker)
		if end += uint32(sp.Agents); ground.Own != nil {
			w.Ground = int32(1 + kind)
		}
		w.End = end
		w.Goal = int32(slices.IndexFunc(s.Species, func(other scene.Species) bool { return slices.Equal(other.Walker.Exits, sp.Walker.Exits) }))
		c.Walkers, c.Species = append(c.Walkers, w), append(c.Species, Flocker{})
		widest, sight = max(widest, w.Widest()), max(sight, min(w.Speed.Most(), Fastest)*w.TimeGap, metres(8*sp.Walker.RepulsionRange))
	}
	// The grid's cells follow the reach alone. Larger ones would fill up and be sampled, so empty floor would change a run.
	reach, size := 2*widest+sight, Vector{X: metres(s.World.Size[0]), Y: metres(s.World.Size[1])}
	c.Grid = newGrid(size.Clamp(Vector{}, Vector{X: ground.Width, Y: ground.Height}.Times(1<<c.TerrainFraction())), max(reach, Metre), false, 1<<22)
	c.Shift = max(c.Shift, 1) // an offset is rounded, so that a mirror changes nothing
	c.Reach2 = (reach >> c.Shift) * (reach >> c.Shift)

	old, ok := previous.(*Crowd)
	if ok && old.Terrain == ground && old.revision == c.revision {
		c.Floor = old.Floor
	} else {
		c.Floor, old = floor.New(ground, c.Size), new(Crowd)
	}
	c.findRoutes(old)
	c.findInflow(old)
	c.layout.Width, c.layout.Height, c.layout.Planes = CrowdingWord+2*c.crowdingWords(), 1, 1
	return c, nil
}

func compileWalker(m *scene.Walker) Walker {
	const second, pace = scene.CrowdSteps, float64(Metre) / scene.CrowdSteps
	falloff := func(reach float64) int32 { return fixed.From(math.Log2E/Metre/reach, 20) }
	return Walker{
		Speed:  newTrait(m.SpeedDistribution, m.DesiredSpeed*pace, m.SpeedSpread*pace, m.DesiredSpeed*pace/5),
		Delay:  newTrait(m.DelayDistribution, m.Delay*second, m.DelaySpread*second, 0),
		Radius: metres(m.Radius), RadiusSpread: metres(m.RadiusSpread), TimeGap: fixed.From(m.TimeGap*second, 0), Fidget: fixed.Share(m.Fidget),
		Strength: fixed.From(m.Repulsion, PullFraction), Falloff: falloff(m.RepulsionRange),
		WallStrength: fixed.From(m.WallRepulsion, PullFraction), WallFalloff: falloff(m.WallRange),
		MeanSpeed: max(1, fixed.From(m.DesiredSpeed*pace, 0)),
	}
}

// Scene returns the scene that the rules are of.
func (c *Crowd) Scene() *scene.Scene { return c.scene }

// Snapshot returns the rules for a Survey that is worked out later. The brush changes the terrain in place, and the eraser can rub out a slow area.
func (c *Crowd) Snapshot() *Crowd {
	kept := *c
	kept.Terrain = c.Terrain.Snapshot()
	return &kept
}

// RadiusOf is a person's own radius.
func (c *Crowd) RadiusOf(id uint32, species int32) int32 {
	return c.Walkers[species].Radius + fixed.Spread(fixed.Random(c.Salt, id, ForSpread), c.Walkers[species].RadiusSpread)
}

// DelayOf is the steps for which a person waits, once they are inside.
func (c *Crowd) DelayOf(id uint32, species int32) int32 {
	return c.Walkers[species].Delay.Of(fixed.Random(c.Salt, id, ForRespawning))
}

// SpeedOf is a person's desired speed where they are.
func (c *Crowd) SpeedOf(id uint32, p *Person) int32 {
	kind := &c.Walkers[p.Species]
	speed := min(kind.Speed.Of(fixed.Random(c.Salt, id, ForJitter)), Fastest)
	if slow := c.Terrain.For(int(p.Species)).Level(terrain.Slow, c.Floor.CellUnder(p.Place)); slow > 0 {
		speed = min(speed, (speed*(255-slow)*128+kind.MeanSpeed*62)/(kind.MeanSpeed*125))
	}
	return speed
}

// Where says where a place is, for a message.
func (c *Crowd) Where(p Vector) string {
	x, y := c.Coordinates(p)
	where := fmt.Sprintf("(%.1f, %.1f) m", x, y)
	if scale := c.scene.World.MetresPerPixel; c.scene.Plan() != nil {
		where += fmt.Sprintf(", pixel (%.0f, %.0f) of the plan", x/scale, y/scale)
	}
	return where
}
