// Package boids is Reynolds's flock.
package boids

import (
	"slices"

	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// Boids is a running flock.
type Boids struct {
	*rules.Boids
	boids     []rules.Boid
	grid      flock.Grid
	clearance []uint32
	trails    []uint32
}

// New returns a flock with no state yet.
func New(r *rules.Boids) *Boids {
	return &Boids{boids: make([]rules.Boid, r.Layout().Agents), trails: make([]uint32, r.Layout().TraceWords)}
}

// Step advances the flock by one tick. The grid holds the old state, so the order of the boids does not matter.
func (f *Boids) Step(now *rules.Inputs) {
	f.grid.Build(&f.Grid, f.boids, now.Key)
	host.Parallel(len(f.boids), flock.Grain, func(from, to int) {
		for id := uint32(from); id < uint32(to); id++ {
			b := f.boids[id]
			f.boids[id] = f.fly(id, b, flock.Watch(&f.Flock, id, b, f.grid.Near(b.Place)), now)
		}
	})
	f.remember(now)
}

// remember adds each boid's place to its motion trail, every few steps.
func (f *Boids) remember(now *rules.Inputs) {
	if f.Remembered == 0 || (now.Tick+1)%rules.TrailStride != 0 {
		return
	}
	slot := int((now.Tick + 1) / rules.TrailStride % uint32(f.Remembered))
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
	flock.Load(f.boids, state.Agents, f.Dimensions)
	copy(f.trails, state.Traces)
}

// State returns a copy of the state.
func (f *Boids) State() (rules.State, error) {
	return rules.State{Agents: flock.Words(f.boids, f.Dimensions), Traces: slices.Clone(f.trails)}, nil
}

// Close does nothing: the garbage collector frees a flock.
func (f *Boids) Close() {}
