package flock

import (
	"slices"

	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/terrain"
)

// Boids is a running flock.
type Boids struct {
	*rules.Boids
	boids     []rules.Boid
	grid      Grid
	clearance []uint32
	trails    []uint32
}

// NewBoids returns a flock with no state yet.
func NewBoids(r *rules.Boids) *Boids {
	return &Boids{boids: make([]rules.Boid, r.Layout().Agents), trails: make([]uint32, r.Layout().TraceWords)}
}

// Step advances the flock by one tick.
func (f *Boids) Step(turn *rules.Turn) {
	f.grid.Build(&f.Grid, f.boids, turn.Key)
	f.fly(turn)
	f.remember(turn)
}

// remember adds each boid's place to its motion trail, every few steps.
func (f *Boids) remember(turn *rules.Turn) {
	if f.Remembered == 0 || (turn.Tick+1)%rules.TrailStride != 0 {
		return
	}
	slot := int((turn.Tick + 1) / rules.TrailStride % uint32(f.Remembered))
	for id, b := range f.boids {
		rules.Remember(f.trails[4*(slot*len(f.boids)+id):], b.Place)
	}
}

// Tune swaps in rules of the same layout.
func (f *Boids) Tune(r rules.Rules) error {
	if f.Boids, f.clearance = r.(*rules.Boids), nil; f.Terrain.Has(terrain.Wall) {
		f.clearance = f.Terrain.Clearance()
	}
	return nil
}

// Load replaces the state.
func (f *Boids) Load(state rules.State) {
	Load(f.boids, state.Agents, f.Dimensions)
	copy(f.trails, state.Traces)
}

// State returns a copy of the state.
func (f *Boids) State() (rules.State, error) {
	return rules.State{Agents: Words(f.boids, f.Dimensions), Traces: slices.Clone(f.trails)}, nil
}

// Load fills boids from a state's words.
func Load(boids []rules.Boid, words []uint32, dimensions int) {
	for id := range boids {
		boids[id] = rules.ReadBoid(words[id*rules.BoidWords(dimensions):], dimensions)
	}
}

// Words is the inverse of Load.
func Words(boids []rules.Boid, dimensions int) []uint32 {
	words := make([]uint32, len(boids)*rules.BoidWords(dimensions))
	for id, b := range boids {
		b.Write(words[id*rules.BoidWords(dimensions):], dimensions)
	}
	return words
}

// Close does nothing: the garbage collector frees a flock.
func (f *Boids) Close() {}
