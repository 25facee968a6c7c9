package rules

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// TrailStride is the steps between the places that a motion trail remembers.
const TrailStride = 3

// Boids is the rules of Reynolds's flock.
type Boids struct {
	Flock
	// Remembered is the places in each boid's motion trail. State.Traces holds them slot by slot,
	// four words to a boid. A large flock has none, and is drawn with straight streaks.
	Remembered int
}

func compileBoids(s *scene.Scene, ground *terrain.Map, _ Rules) (Rules, error) {
	b := &Boids{Flock: compileFlock(s, ground, BoidWords(len(s.World.Size)), 0, 4)}
	for i := range b.Species {
		kind, own := &b.Species[i], &s.Species[i].Boid
		kind.Current = fixed.From(own.Current, WeightFraction)
		kind.Waves, kind.Drift = fixed.From(fixed.Turn/16/own.EddySize, 8), fixed.From(fixed.Turn/own.EddyPeriod/13, 16)
	}
	if b.Remembered = min(16, (1<<16)/b.layout.Agents); b.Remembered < 4 {
		b.Remembered = 0
	}
	b.layout.TraceWords = 4 * b.Remembered * b.layout.Agents
	return b, nil
}

// Start returns boids at full speed.
func (b *Boids) Start() (State, error) {
	s := NewState(b.layout)
	if b.scene.Start == "" {
		return s, spawnAll(b.scene, b.Terrain, &b.layout, func(id, kind int, p Vector, sp *spawner, dice *fixed.Dice) {
			speed := b.Species[kind].MaxSpeed
			velocity := sp.anyWay(dice, speed)
			if sp.Heading != scene.Anywhere {
				heading := sp.heading(dice, p)
				velocity = Vector{X: fixed.Cosine(heading, speed), Y: fixed.Sine(heading, speed)}
			}
			b.put(s, id, Boid{p, velocity.Limited(speed), int32(kind)})
		})
	}
	for id := range b.layout.Agents {
		boid, err := b.listed(id)
		if err != nil {
			return s, err
		}
		b.put(s, id, boid)
	}
	return s, nil
}

func (b *Boids) put(s State, id int, boid Boid) {
	boid.Write(s.Agents[id*b.layout.AgentWords:], b.Dimensions)
	for slot := range b.Remembered {
		Remember(s.Traces[4*(slot*b.layout.Agents+id):], boid.Place)
	}
}

// Remember writes a place in a motion trail.
func Remember(words []uint32, p Vector) {
	words[0], words[1], words[2] = uint32(p.X), uint32(p.Y), uint32(p.Z)
}

// Adopt stretches another flock over this world. Each of the old boids lives on in one of the new, and the rest spawn.
func (b *Boids) Adopt(from Rules, old State) (State, error) {
	s, err := b.Start()
	was, ok := from.(*Boids)
	if err != nil || !ok || was.Dimensions != b.Dimensions {
		return s, err
	}
	for id := range min(b.layout.Agents, was.layout.Agents) {
		boid := ReadBoid(old.Agents[id*was.layout.AgentWords:], b.Dimensions)
		for axis := range b.Dimensions {
			at := boid.Place.Axis(axis)
			*at = int32(int64(*at) * int64(*b.Size.Axis(axis)) / int64(*was.Size.Axis(axis)))
		}
		boid.Species = int32(s.Agents[id*b.layout.AgentWords])
		if cell := boid.Place.Floor(b.TerrainFraction()); !b.Terrain.IsWall(cell.X, cell.Y) && !b.Solids.Touch(boid.Place, 0) {
			b.put(s, id, boid)
		}
	}
	return s, nil
}
