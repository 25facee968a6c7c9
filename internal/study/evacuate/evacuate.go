// Package evacuate runs a crowd until all are out, and measures it.
package evacuate

import (
	"context"
	"slices"

	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Look is the steps between looks at the crowd. Times of leaving are exact to the step all the same.
const Look = scene.CrowdSteps / 10

// Run is one evacuation.
type Run struct {
	Seed int64
	// People are as the run left them, in the order of their ids.
	People []rules.Person
	// Crossings has, for each [[line]], the seconds at which each person first crossed it, in order.
	Crossings [][]float64
	// Seconds is when the last person left or, if there is a Jam, when the run gave up.
	Seconds float64
	Jam     string
}

// Sight is a crowd at one look. Its People hold only until the next.
type Sight struct {
	Tick   int64
	Crowd  *rules.Crowd
	People []rules.Person
}

// Out counts those who have left.
func (s Sight) Out() (out int) {
	for _, p := range s.People {
		out += int(rules.Flag(p.IsOut()))
	}
	return out
}

// Observer is shown each look.
type Observer func(Sight) error

// Densities has a map take in each look.
func Densities(m *measure.Density) Observer {
	return func(s Sight) error {
		m.Add(s.Crowd, s.People)
		return nil
	}
}

// Seconds converts a tick.
func Seconds[T uint32 | int64](tick T) float64 { return float64(tick) / scene.CrowdSteps }

// UntilOut plays a crowd until it is out, or has made no progress for a while after its last delay and event.
func UntilOut(ctx context.Context, r *runner.Runner, observers ...Observer) (Run, error) {
	run, layout := Run{Seed: r.Scene().Seed}, r.Rules().Layout()
	var (
		watch = newWatch(r)
		lines gauges
	)
	for {
		crowd, ok := r.Rules().(*rules.Crowd)
		if !ok {
			return run, msg.Inputf("at step %d the timeline moves to a scene that is not a crowd; remove that event", r.Step())
		}
		if now := crowd.Layout(); now.Size != layout.Size || now.Census != layout.Census {
			return run, msg.Inputf("by step %d the timeline changes the floor's size or the number of people, which starts another evacuation; "+
				"remove that event, or make the change in the scene itself", r.Step())
		}
		state, err := r.Sim().State()
		if err != nil {
			return run, err
		}
		run.People = rules.ReadPeople(run.People, state.Agents)
		sight := Sight{r.Tick(), crowd, run.People}
		lines.observe(sight)
		for _, observe := range observers {
			if err := observe(sight); err != nil {
				return run, err
			}
		}
		if sight.Out() == len(run.People) && lines.isDone() {
			run.Seconds, run.Crossings = slices.Max(run.Departures()), lines.crossings()
			return run, nil
		}
		if run.Jam = watch.jam(sight); run.Jam != "" {
			run.Seconds, run.Crossings = Seconds(sight.Tick), lines.crossings()
			return run, nil
		}
		if err := r.Run(ctx, "", Look-sight.Tick%Look); err != nil {
			return run, err
		}
	}
}

// Departures returns the seconds at which people left, in order.
func (run Run) Departures() (seconds []float64) {
	for _, p := range run.People {
		if p.IsOut() {
			seconds = append(seconds, Seconds(p.Left))
		}
	}
	slices.Sort(seconds)
	return seconds
}
