package rules

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// The number formats of a crowd.
const (
	// Metre is a metre as a position. A step's move is then over a hundred units, so its rounding is small.
	Metre = 10 << Fraction
	// Left is added to the species of a person who has left. The velocity then holds the tick of leaving.
	Left = -8
	// PullFraction is the fractional bits of the terms of a person's direction.
	PullFraction = 12
)

// Walker is one species of people. Its twin is in shaders/crowd/world.glsl.
type Walker struct {
	Speed, SpeedSpread   int32 // in a step
	Radius, RadiusSpread int32
	Delay, DelaySpread   int32  // in steps
	TimeGap              int32  // in steps
	Fidget               uint32 // a fixed.Share
	// A repulsion is Strength × 2^(−gap × Falloff), with PullFraction and 20 fractional bits.
	Strength, Falloff, WallStrength, WallFalloff int32
}

// Crowd is the rules of the collision-free speed model. A person is a Boid with no steering.
type Crowd struct {
	Flock
	Walkers []Walker
	Salt    uint32
	// Reach2 is the square of the coarsened distance beyond which people do not matter to one another.
	Reach2    int32
	Routes    *terrain.Routes
	Clearance []uint32

	routedRadius float64
	revision     int
}

// crowdDensity gives a small floor cells of 5 cm, and a large one cells of 10 cm or more.
func crowdDensity(s *scene.Scene) float64 {
	area, density := s.World.Size[0]*s.World.Size[1], 10.0
	if area <= 2000 {
		return 20
	}
	for area*density*density > 1<<24 {
		density /= 2
	}
	return density
}

func metres(m float64) int32 { return int32(math.Round(m * Metre)) }

func compileCrowd(s *scene.Scene, ground *terrain.Map, previous Rules) (Rules, error) {
	c := &Crowd{
		Flock: newFlock(s, ground, BoidWords(2), Metre),
		Salt:  fixed.Key(s.Seed, -2), Clearance: ground.Clearance(), revision: ground.Revision(),
	}
	var widest, sight int32
	for _, sp := range s.Species {
		m := &sp.Walker
		steps := func(seconds float64) int32 { return int32(math.Round(seconds * scene.CrowdSteps)) }
		falloff := func(reach float64) int32 { return fixed.From(math.Log2E/Metre/reach, 20) }
		w := Walker{
			Speed: metres(m.DesiredSpeed / scene.CrowdSteps), SpeedSpread: metres(m.SpeedSpread / scene.CrowdSteps),
			Radius: metres(m.Radius), RadiusSpread: metres(m.RadiusSpread),
			Delay: steps(m.Delay), DelaySpread: steps(m.DelaySpread), TimeGap: steps(m.TimeGap), Fidget: fixed.Share(m.Fidget),
			Strength: fixed.From(m.Repulsion, PullFraction), Falloff: falloff(m.RepulsionRange),
			WallStrength: fixed.From(m.WallRepulsion, PullFraction), WallFalloff: falloff(m.WallRange),
		}
		c.Walkers, c.Species = append(c.Walkers, w), append(c.Species, Flocker{MaxSpeed: w.Speed + w.SpeedSpread})
		widest, sight = max(widest, w.Radius+w.RadiusSpread), max(sight, (w.Speed+w.SpeedSpread)*w.TimeGap, metres(8*m.RepulsionRange))
		c.routedRadius = max(c.routedRadius, m.Radius+m.RadiusSpread)
	}
	reach := 2*widest + sight
	c.Grid = newGrid(Vector{X: metres(s.World.Size[0]), Y: metres(s.World.Size[1])}, reach, false, max(512, 4*int64(s.Agents())))
	c.Size = c.Size.Clamp(Vector{}, Vector{X: ground.Width, Y: ground.Height}.Times(1<<c.TerrainFraction()))
	c.Reach2 = (reach >> c.Shift) * (reach >> c.Shift)

	if old, ok := previous.(*Crowd); ok && old.Terrain == ground && old.revision == c.revision && old.routedRadius == c.routedRadius {
		c.Routes = old.Routes
	} else {
		c.Routes = ground.Routes(c.routedRadius)
	}
	return c, nil
}

// RadiusOf is a person's own radius.
func (c *Crowd) RadiusOf(id uint32, species int32) int32 {
	return c.Walkers[species].Radius + fixed.Spread(fixed.Random(c.Salt, id, ForSpread), c.Walkers[species].RadiusSpread)
}

// CellUnder is the index of the terrain's cell at a place.
func (c *Crowd) CellUnder(p Vector) int32 {
	cell := p.Floor(c.TerrainFraction())
	return cell.Y*c.Terrain.Width + cell.X
}

// Middle is the place in the middle of a cell of the terrain.
func (c *Crowd) Middle(cell int32) Vector {
	return Vector{X: 2*(cell%c.Terrain.Width) + 1, Y: 2*(cell/c.Terrain.Width) + 1}.Times(1 << (c.TerrainFraction() - 1))
}

// Where says where a place is, for a message.
func (c *Crowd) Where(p Vector) string {
	x, y := float64(p.X)/Metre, float64(p.Y)/Metre
	where := fmt.Sprintf("(%.1f, %.1f) m", x, y)
	if w := &c.scene.World; w.Plan != "" {
		where += fmt.Sprintf(", pixel (%.0f, %.0f) of the plan", x/w.MetresPerPixel, y/w.MetresPerPixel)
	}
	return where
}

// Leaving returns a person who leaves at a tick.
func Leaving(b Boid, tick uint32) Boid {
	return Boid{b.Place, Vector{X: int32(tick & 0x7fff), Y: int32((tick >> 15) & 0x7fff)}, b.Species + Left}
}

// LeftAt is the inverse of Leaving.
func LeftAt(b Boid) int64 { return (int64(b.Velocity.Y) << 15) | int64(b.Velocity.X) }

// Describe appends a person's values in metres and seconds, and nothing for one who has left.
func (c *Crowd) Describe(values []float64, agent []uint32) []float64 {
	b := ReadBoid(agent, 2)
	if b.Species < 0 {
		return values
	}
	const second = scene.CrowdSteps
	return append(values, float64(b.Species+1), float64(b.Place.X)/Metre, float64(b.Place.Y)/Metre,
		float64(b.Velocity.X)*second/Metre, float64(b.Velocity.Y)*second/Metre)
}

// Check refuses people who are outside the world or of no species.
func (c *Crowd) Check(s State) error {
	for id := range c.layout.Agents {
		b := ReadBoid(s.Agents[id*BoidWords(2):], 2)
		if b.Species < 0 {
			b.Species, b.Velocity = b.Species-Left, Vector{}
		}
		if !c.holds(b) {
			return fmt.Errorf("person %d is not in the world", id)
		}
	}
	return nil
}

// Adopt starts afresh: one crowd cannot stand in for another.
func (c *Crowd) Adopt(Rules, State) (State, error) { return c.Start() }
