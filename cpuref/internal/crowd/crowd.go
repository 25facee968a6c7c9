// Package crowd is the collision-free speed model of Tordeux, Chraibi and Seyfried.
package crowd

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

// People is a running crowd.
type People struct {
	*rules.Crowd
	people []rules.Boid
	grid   flock.Grid
	walls  wallCounts
}

// New returns a crowd with no state yet.
func New(r *rules.Crowd) *People { return &People{people: make([]rules.Boid, r.Layout().Agents)} }

// Step advances the crowd by a hundredth of a second.
func (c *People) Step(now *rules.Inputs) {
	c.grid.Build(&c.Grid, c.people, now.Key)
	host.Parallel(len(c.people), flock.Grain, func(from, to int) {
		var near []contact
		for id := uint32(from); id < uint32(to); id++ {
			if p := c.people[id]; p.Species >= 0 {
				near = c.contacts(near[:0], id, p, now)
				c.people[id] = c.walk(id, p, near, now)
			}
		}
	})
}

// contacts appends the neighbours who matter to a person.
func (c *People) contacts(found []contact, id uint32, p rules.Boid, now *rules.Inputs) []contact {
	radius, here := c.RadiusOf(id, p.Species), p.Place.Floor(c.Shift)
	for row := range c.grid.Near(p.Place) {
		for i := range row {
			// Most are out of reach, which is quicker to see here than in meet.
			if coarse := row[i].Place.Floor(c.Shift).Minus(here); coarse.Dot(coarse) >= c.Reach2 {
				continue
			}
			if other, matters := c.meet(id, p, radius, &row[i], now); matters {
				found = append(found, other)
			}
		}
	}
	return found
}

// Tune swaps in rules of the same layout.
func (c *People) Tune(r rules.Rules) error {
	old := c.Crowd
	// The routes are found anew whenever the walls change.
	if c.Crowd = r.(*rules.Crowd); old == nil || old.Routes != c.Routes {
		c.walls = countWalls(c.Terrain)
	}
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
