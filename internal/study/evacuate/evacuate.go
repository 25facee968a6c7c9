// Package evacuate runs a crowd until all are out, and measures it.
package evacuate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

const (
	// Look is the steps between looks at the crowd. Times of leaving are exact to the step all the same.
	Look = scene.CrowdSteps / 10
	// patience is the steps without progress after which a crowd counts as jammed.
	patience = 30 * scene.CrowdSteps
)

// Departure is one person's leaving.
type Departure struct {
	Seconds float64
	Place   rules.Vector
}

// Run is one evacuation.
type Run struct {
	Seed       int64
	Departures []Departure // in order of time
	// Seconds is when the last person left or, if there is a Jam, when the run gave up.
	Seconds float64
	Jam     string
}

// Observer is shown the people at each look. Those who have left have a negative species.
type Observer func(seconds float64, crowd *rules.Crowd, people []rules.Boid) error

// UntilOut plays a crowd until it is out, or has made no progress for a while after its last delay and event.
func UntilOut(ctx context.Context, r *runner.Runner, observers ...Observer) (Run, error) {
	run, layout := Run{Seed: r.Scene().Seed}, r.Rules().Layout()
	lastEvent := r.Show().Script.Length()
	var (
		people          []rules.Boid
		best, bestSince int64
		wasInside       int
		lastOut         int64
		routes          *terrain.Routes
	)
	for {
		crowd, ok := r.Rules().(*rules.Crowd)
		if !ok {
			return run, msg.Inputf("at step %d the timeline moves to a scene that is not a crowd; remove that event", r.Step())
		}
		if crowd.Layout() != layout {
			return run, msg.Inputf("by step %d the timeline changes the floor's size or the number of people, which starts another evacuation; "+
				"remove that event, or make the change in the scene itself", r.Step())
		}
		state, err := r.Sim().State()
		if err != nil {
			return run, err
		}
		people = people[:0]
		for id := range crowd.Layout().Agents {
			people = append(people, rules.ReadBoid(state.Agents[id*rules.BoidWords(2):], 2))
		}
		run.Seconds = float64(r.Tick()) / scene.CrowdSteps
		for _, observe := range observers {
			if err := observe(run.Seconds, crowd, people); err != nil {
				return run, err
			}
		}

		inside, toGo, foremost := survey(crowd, people)
		// Progress is half a metre less to walk, for all together.
		if toGo < best-int64(terrain.Stride*crowd.Terrain.Density/2) || crowd.Routes != routes || r.Step() < lastEvent || r.Tick() < lastDelay(crowd) {
			best, bestSince, routes = toGo, r.Step(), crowd.Routes
		}
		// Modulators, repeats and a freeze may never end, and can look like progress for ever.
		if inside != wasInside || r.IsSteady() || r.Step() < lastEvent {
			wasInside, lastOut = inside, r.Step()
		}
		if r.Step()-lastOut > 600*scene.CrowdSteps+lastDelay(crowd) {
			run.Jam = fmt.Sprintf("%d are still inside, and nobody has left for 600 s while the scene keeps changing", inside)
		}
		if inside > 0 && r.Step()-bestSince > patience {
			run.Jam = jam(crowd, inside, foremost)
		}
		if inside == 0 || run.Jam != "" {
			return run.ended(people), nil
		}
		if err := r.Run(ctx, "", Look); err != nil {
			return run, err
		}
	}
}

func jam(c *rules.Crowd, inside int, foremost rules.Vector) string {
	who := "the foremost"
	if c.Routes.Cost(c.CellUnder(foremost)) == terrain.Unreachable {
		who = "all are sealed off from every exit, and one"
	}
	return fmt.Sprintf("%d still inside made no progress for %d s; %s is at %s", inside, patience/scene.CrowdSteps, who, c.Where(foremost))
}

func lastDelay(c *rules.Crowd) (steps int64) {
	for _, w := range c.Walkers {
		steps = max(steps, int64(w.Delay+w.DelaySpread))
	}
	return steps
}

// survey counts those inside, sums the cost of their ways out, and finds the one who is nearest to an exit.
func survey(c *rules.Crowd, people []rules.Boid) (inside int, toGo int64, foremost rules.Vector) {
	nearest := int64(terrain.Unreachable + 1)
	for _, p := range people {
		if p.Species >= 0 {
			cost := c.Routes.Cost(c.CellUnder(p.Place))
			if inside, toGo = inside+1, toGo+cost+(1<<20); cost < nearest {
				nearest, foremost = cost, p.Place
			}
		}
	}
	return inside, toGo, foremost
}

func (run Run) ended(people []rules.Boid) Run {
	for _, p := range people {
		if p.Species < 0 {
			run.Departures = append(run.Departures, Departure{float64(rules.LeftAt(p)) / scene.CrowdSteps, p.Place})
		}
	}
	slices.SortStableFunc(run.Departures, func(a, b Departure) int { return cmp.Compare(a.Seconds, b.Seconds) })
	if run.Jam == "" {
		run.Seconds = run.Departures[len(run.Departures)-1].Seconds
	}
	return run
}
