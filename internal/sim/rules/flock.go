package rules

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// WeightFraction is the fractional bits of a rule's weight.
const WeightFraction = 8

// The relations, as the two bits that each species has in Flocker.Relations.
const (
	Flocks = iota
	Ignores
	Flees
	Chases
)

// Flocker is how one species steers. Its twin is in shaders/flock/world.glsl.
type Flocker struct {
	// Vision2 and Personal2 are squares of coarsened distances.
	Vision2, Personal2 int32
	// ViewCosine is the cosine of half the field of view, times its own magnitude, with 30 fractional bits.
	ViewCosine int32
	Relations  int32

	Separation, Alignment, Cohesion, Flee int32
	Chase, Avoid, LookAhead, Noise        int32
	MaxSpeed, MinSpeed, MaxForce, Current int32
	// Waves and Drift are the current's angle for each 16th of a unit, with 8 fractional bits, and a 13th of it for each step, with 16.
	Waves, Drift int32
	_            [2]int32
}

// SeesAll is the ViewCosine of a species with no blind angle.
const SeesAll = -1 << 30

// Flock is what boids and strands have in common.
type Flock struct {
	Grid
	Dimensions int
	Species    []Flocker
	Solids     Solids
	// MayHaveSolids is set if there are any, or an event could make one active.
	MayHaveSolids bool
	Terrain       *terrain.Map

	scene           *scene.Scene
	layout          Layout
	unit            int
	terrainFraction int32
}

// newFlock starts the rules of a flock whose positions have so many to a unit of the scene.
func newFlock(s *scene.Scene, ground *terrain.Map, agentWords, unit int) Flock {
	return Flock{
		Dimensions: len(s.World.Size), Terrain: ground, scene: s, layout: layoutOf(s, agentWords), unit: unit,
		terrainFraction: int32(bits.TrailingZeros(uint(float64(unit) / ground.Density))),
	}
}

// flockDensity keeps the terrain to about a thousand cells a side, and each cell a power of two in size.
func flockDensity(s *scene.Scene) float64 {
	density := 1.0
	for slices.Max(s.World.Size)*density > 1024 {
		density /= 2
	}
	return density
}

// compileFlock makes a grid whose cells are at least reach wide, and at most cellsEach for each agent.
func compileFlock(s *scene.Scene, ground *terrain.Map, agentWords int, reach int32, cellsEach int64) Flock {
	f := newFlock(s, ground, agentWords, 1<<Fraction)
	f.Solids, f.MayHaveSolids = compileSolids(s), s.Is3D() && len(s.Regions) > 0
	for _, sp := range s.Species {
		reach = max(reach, fixed.From(max(sp.Boid.Vision, sp.Boid.PersonalSpace), Fraction))
	}
	f.Grid = newGrid(fixed.VectorFrom(s.World.Size, Fraction), reach, s.World.Edge == scene.Wrap, min(1<<25, max(512, cellsEach*int64(s.Agents()))))
	for _, sp := range s.Species {
		b := &sp.Boid
		square := func(distance float64) int32 {
			coarse := fixed.From(distance, Fraction) >> f.Shift
			return coarse * coarse
		}
		weight := func(w float64) int32 { return fixed.From(w, WeightFraction) }
		cos := fixed.Cos(fixed.Angle(b.FieldOfView / 2))
		flocker := Flocker{
			Vision2: square(b.Vision), Personal2: square(b.PersonalSpace), ViewCosine: 4 * cos * fixed.Abs(cos),
			Separation: weight(b.Separation), Alignment: weight(b.Alignment), Cohesion: weight(b.Cohesion),
			Flee: weight(b.Flee), Chase: weight(b.Chase), Avoid: weight(b.Avoid),
			LookAhead: fixed.From(b.LookAhead, Fraction), Noise: fixed.From(b.Noise, Fraction),
			MaxSpeed: fixed.From(b.MaxSpeed, Fraction), MinSpeed: fixed.From(min(b.MinSpeed, b.MaxSpeed), Fraction), MaxForce: fixed.From(b.MaxForce, Fraction),
		}
		for other, relation := range b.Relations {
			flocker.Relations |= int32(slices.Index([]scene.Relation{scene.Flocks, scene.Ignores, scene.Flees, scene.Chases}, relation)) << (2 * other)
		}
		f.Species = append(f.Species, flocker)
	}
	return f
}

// Layout is the shape of the state.
func (f *Flock) Layout() Layout { return f.layout }

// TerrainFraction is the bits of a position that lie within one cell of the terrain.
func (f *Flock) TerrainFraction() int32 { return f.terrainFraction }

// Unit is a unit of the scene, as a position.
func (f *Flock) Unit() int { return f.unit }

// Boid is an agent of a flock.
type Boid struct {
	Place, Velocity Vector
	Species         int32
}

// BoidWords is the size of a boid in a State: its species, its place and its velocity.
func BoidWords(dimensions int) int { return 1 + 2*dimensions }

// ReadBoid unpacks a boid from a State.
func ReadBoid(words []uint32, dimensions int) Boid {
	b := Boid{Species: int32(words[0])}
	for axis := range dimensions {
		*b.Place.Axis(axis), *b.Velocity.Axis(axis) = int32(words[1+axis]), int32(words[1+dimensions+axis])
	}
	return b
}

// Write is the inverse of ReadBoid.
func (b Boid) Write(words []uint32, dimensions int) {
	words[0] = uint32(b.Species)
	for axis := range dimensions {
		words[1+axis], words[1+dimensions+axis] = uint32(*b.Place.Axis(axis)), uint32(*b.Velocity.Axis(axis))
	}
}

// Columns names what Describe gives.
func (f *Flock) Columns() []string {
	if f.Dimensions == 2 {
		return []string{"species", "x", "y", "vx", "vy"}
	}
	return []string{"species", "x", "y", "z", "vx", "vy", "vz"}
}

// Describe appends the values of the boid that an agent's words begin with.
func (f *Flock) Describe(values []float64, agent []uint32) []float64 {
	values = append(values, float64(agent[0]+1))
	for _, word := range agent[1:BoidWords(f.Dimensions)] {
		values = append(values, fixed.Float(int32(word), Fraction))
	}
	return values
}

// Check refuses agents that are outside the world, too fast or of no species.
func (f *Flock) Check(s State) error {
	for id := range f.layout.Agents {
		if b := ReadBoid(s.Agents[id*f.layout.AgentWords:], f.Dimensions); !f.holds(b) {
			return fmt.Errorf("agent %d is not in the world", id)
		}
	}
	return nil
}

func (f *Flock) holds(b Boid) bool {
	fastest := Vector{X: 25 << Fraction, Y: 25 << Fraction, Z: 25 << Fraction}
	return b.Place == b.Place.Clamp(Vector{}, f.Last()) && b.Velocity == b.Velocity.Clamp(fastest.Times(-1), fastest) && uint32(b.Species) < uint32(len(f.Species))
}

// listed returns an agent from the scene's file.
func (f *Flock) listed(id int) (Boid, error) {
	row := f.scene.AgentTable().At(id)
	place, err := listedPlace(f.scene, id, row)
	b := Boid{Place: place, Species: row.Species}
	for axis := range f.Dimensions {
		*b.Velocity.Axis(axis) = fixed.Round(row.Velocity[axis], scene.RowFraction-Fraction)
	}
	speed := f.Species[b.Species].MaxSpeed
	if b.Velocity == (Vector{}) && row.Heading != scene.NoHeading {
		heading := fixed.Angle(fixed.Float(row.Heading, scene.RowFraction))
		b.Velocity = Vector{X: fixed.Cosine(heading, speed), Y: fixed.Sine(heading, speed)}
	}
	b.Velocity = b.Velocity.Limited(speed)
	return b, err
}
