// Package strands is a flock that rides on chains of springs after a target.
package strands

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

type mass struct{ place, velocity rules.Vector }

// Bundle is a running flock of strands.
type Bundle struct {
	*rules.Strands
	masses []mass
	// bodies are where the strands have carried them, and pushed is where collisions have put them since.
	bodies, pushed []rules.Boid
	facings        []rules.Vector
	grid           flock.Grid
}

// New returns a bundle with no state yet.
func New(r *rules.Strands) *Bundle {
	n := r.Layout().Agents
	return &Bundle{masses: make([]mass, n*r.Masses), bodies: make([]rules.Boid, n), pushed: make([]rules.Boid, n), facings: make([]rules.Vector, n)}
}

// Step advances the bundle by one tick.
func (b *Bundle) Step(now *rules.Inputs) {
	b.swingAll(now)
	b.grid.Build(&b.Grid, b.bodies, now.Key)
	copy(b.pushed, b.bodies)
	for moved, i := true, 0; moved && i < b.Iterations; i++ {
		moved = b.collideAll(now)
	}
	b.feedBackAll(now)
}

func (b *Bundle) each(visit func(id uint32)) {
	host.Parallel(len(b.bodies), flock.Grain, func(from, to int) {
		for id := from; id < to; id++ {
			visit(uint32(id))
		}
	})
}

func (b *Bundle) kind(species int32) *rules.Strand { return &b.Strands.Strands[species] }

func (b *Bundle) strand(id uint32) []mass { return b.masses[int(id)*b.Masses:][:b.Masses] }

// Tune swaps in rules of the same layout.
func (b *Bundle) Tune(r rules.Rules) error {
	b.Strands = r.(*rules.Strands)
	return nil
}

// vectors visits each vector of an agent after its body, with its words in a State.
func (b *Bundle) vectors(id uint32, agent []uint32, visit func(*int32, *uint32)) {
	all := []*rules.Vector{&b.facings[id]}
	for i := range b.strand(id) {
		all = append(all, &b.strand(id)[i].place, &b.strand(id)[i].velocity)
	}
	for i := range 3 * len(all) {
		visit(all[i/3].Axis(i%3), &agent[rules.FacingWord+i])
	}
}

// Load replaces the state.
func (b *Bundle) Load(state rules.State) {
	b.each(func(id uint32) {
		agent := state.Agents[int(id)*b.Layout().AgentWords:]
		b.bodies[id] = rules.ReadBoid(agent, 3)
		b.vectors(id, agent, func(part *int32, word *uint32) { *part = int32(*word) })
	})
}

// State returns a copy of the state.
func (b *Bundle) State() (rules.State, error) {
	state := rules.NewState(b.Layout())
	b.each(func(id uint32) {
		agent := state.Agents[int(id)*b.Layout().AgentWords:]
		b.bodies[id].Write(agent, 3)
		b.vectors(id, agent, func(part *int32, word *uint32) { *word = uint32(*part) })
	})
	return state, nil
}

// Close does nothing: the garbage collector frees a bundle.
func (b *Bundle) Close() {}
