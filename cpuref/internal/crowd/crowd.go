// Package crowd is the collision-free speed model of Tordeux, Chraibi and Seyfried.
package crowd

import (
	"slices"

	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

// People is a running crowd.
type People struct {
	*rules.Crowd
	// people are as the step found them, and next as it leaves them.
	people, next []rules.Person
	// counters are the state's first Cells.
	counters []uint32
	guide    rules.Guide
	// bodies are what the grid knows of people: where those on the floor are.
	bodies []rules.Boid
	grid   flock.Grid
	order  []uint32
	walls  wallCounts
}

// New returns a crowd with no state yet.
func New(r *rules.Crowd) *People {
	return &People{next: make([]rules.Person, r.Layout().Agents), bodies: make([]rules.Boid, r.Layout().Agents)}
}

// Step advances the crowd by a hundredth of a second.
func (c *People) Step(now *rules.Inputs) {
	switch {
	case c.guide.IsSurveyDue(now):
		c.guide.Survey(c.Crowd, c.people)
	case c.guide.IsRerouteDue(now):
		c.guide.Reroute()
	}
	for id := range c.people {
		p := &c.people[id]
		if c.bodies[id] = (rules.Boid{Place: p.Place, Species: p.Species}); p.Stage == rules.Awaited || p.Stage == rules.Gone {
			c.bodies[id].Species, c.next[id] = flock.Absent, *p
		}
	}
	c.grid.Build(&c.Grid, c.bodies, now.Key)
	c.order = c.grid.Order(c.order[:0], c.bodies)
	host.Parallel(len(c.order), flock.Grain, func(from, to int) {
		var near []contact
		for _, id := range c.order[from:to] {
			c.next[id] = c.people[id]
			near = c.walk(id, &c.next[id], near, now)
		}
	})
	c.admit(now)
	c.people, c.next = c.next, c.people
}

// contacts appends the neighbours who matter to a person.
func (c *People) contacts(found []contact, me *self, now *rules.Inputs) []contact {
	for row := range c.grid.Near(me.Place) {
		for i := range row {
			// Most are out of reach, which is quicker to see here than in meet.
			if x, y := (row[i].Place.X-me.Place.X)>>c.Shift, (row[i].Place.Y-me.Place.Y)>>c.Shift; int64(x)*int64(x)+int64(y)*int64(y) > int64(c.Reach2)+(1<<16) {
				continue
			}
			if other, matters := c.meet(me, row[i].ID, now); matters {
				found = append(found, other)
			}
		}
	}
	return found
}

// Tune swaps in rules of the same layout.
func (c *People) Tune(r rules.Rules) error {
	old := c.Crowd
	if c.Crowd = r.(*rules.Crowd); old == nil || old.Floor != c.Floor {
		c.walls = countWalls(c.Terrain)
	}
	c.guide.Tune(c.Crowd)
	return nil
}

// Load replaces the state.
func (c *People) Load(state rules.State) {
	c.people, c.counters = rules.ReadPeople(c.people, state.Agents), slices.Clone(state.Cells[:rules.CrowdingWord])
	c.guide.Load(state)
}

// State returns a copy of the state.
func (c *People) State() (rules.State, error) {
	return rules.State{Agents: rules.PeopleWords(c.people), Cells: slices.Concat(c.counters, c.guide.Crowding, c.guide.Surveyed)}, nil
}

// Close does nothing: the garbage collector frees a crowd.
func (c *People) Close() {}
