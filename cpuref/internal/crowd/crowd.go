// Package crowd is the collision-free speed model of Tordeux, Chraibi and Seyfried.
package crowd

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/rules"
)

// People is a running crowd.
type People struct {
	*rules.Crowd
	people []rules.Boid
	grid   flock.Grid
}

// New returns a crowd with no state yet.
func New(r *rules.Crowd) *People { return &People{people: make([]rules.Boid, r.Layout().Agents)} }

// Step advances the crowd by a hundredth of a second.
func (c *People) Step(turn *rules.Turn) {
	c.grid.Build(&c.Grid, c.people, turn.Key)
	c.walk(turn)
}

// Tune swaps in rules of the same layout.
func (c *People) Tune(r rules.Rules) error {
	c.Crowd = r.(*rules.Crowd)
	return nil
}

// Load replaces the state.
func (c *People) Load(state rules.State) { flock.Load(c.people, state.Agents, 2) }

// State returns a copy of the state.
func (c *People) State() (rules.State, error) {
	return rules.State{Agents: flock.Words(c.people, 2)}, nil
}

// Close does nothing: the garbage collector frees a crowd.
func (c *People) Close() {}
