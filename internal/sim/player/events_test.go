package player_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

func set(key string, to float64) *scene.Set { return &scene.Set{Key: key, To: toml.Number(to)} }

// counting is a simulation that counts the rules that it is given.
type counting struct {
	rules.Sim
	tunes *int
}

func (c counting) Tune(r rules.Rules) error {
	*c.tunes++
	return c.Sim.Tune(r)
}

func TestEventsOfOneStepCompileOnce(t *testing.T) {
	tunes := 0
	p, err := player.New(testkit.Script(t, small+`
1 = { step = 1, set = "trail.keep", to = 0.5 }
2 = { step = 1, set = "species.speed", to = 2 }
3 = { step = 1, paint = "food", from = [1, 1], to = [9, 9] }
4 = { step = 2, set = "look.bloom", to = 1 }`), player.Options{Backend: func(r rules.Rules) (rules.Sim, error) {
		sim, err := cpuref.New(r)
		return counting{sim, &tunes}, err
	}})
	testkit.OK(t, err)
	for step, want := range []int{1, 1, 2} {
		for i := 0; step == 2 && i < 50; i++ {
			p.Send(set("species.jitter", float64(i)))
		}
		if testkit.OK(t, p.Advance()); tunes != want {
			t.Errorf("by step %d the rules were compiled %d times, want %d", p.Step(), tunes, want)
		}
	}
}

func TestEventsFromOtherGoroutinesReplayExactly(t *testing.T) {
	const senders, each = 4, 600 // more than the channel holds
	run := testkit.Play(t, small)
	var sending sync.WaitGroup
	for sender := range senders {
		sending.Go(func() {
			for i := range each {
				run.Events() <- set([]string{"species.speed", "trail.keep"}[sender%2], float64(i)/each)
			}
		})
	}
	for run.History.Len() < senders*each {
		run.Steps(1)
	}
	sending.Wait()
	replay := testkit.PlayScript(t, run.Take()).Steps(int(run.Step()))
	if replay.State().Hash() != run.State().Hash() {
		t.Error("the history replays to another state")
	}
}

func TestRefusedEventDoesNotTakeItsNeighboursAlong(t *testing.T) {
	run := testkit.Play(t, small)
	var warnings []string
	run.Warn = func(warning string) { warnings = append(warnings, warning) }
	for _, action := range []scene.Action{set("trail.keep", 0.5), set("trail.keep", 7), &scene.Paint{Pigment: "jam"}, set("species.speed", 2)} {
		run.Send(action)
	}
	want := testkit.Play(t, small, "trail.keep=0.5", "species.speed=2").Steps(3).State().Hash()
	if run.Steps(3).State().Hash() != want || len(warnings) != 2 || run.History.Len() != 2 {
		t.Errorf("the history is %v, and the warnings are %q", run.Take().Events, warnings)
	}
}

// take is a tiny scene with some regions, and an event at each of its steps.
func take(regions, steps int, event string) string {
	var text strings.Builder
	text.WriteString("model = 'physarum'\nworld.size = [16, 16]\n[[species]]\nagents = 16\n")
	text.WriteString(strings.Repeat("[[food]]\nat = [8, 8]\nradius = 2\n", regions) + "[events]\n")
	for step := range steps {
		fmt.Fprintf(&text, "%d = { step = %[1]d, "+event+" }\n", step+1, 1+float64(step%100)/100)
	}
	return text.String()
}

const (
	setEvent     = `set = "species.speed", to = %g`
	pointerEvent = `pointer = "pour", from = [8, 8], to = [8, %g], radius = 2`
)

func TestSetAllocatesNoMoreAmongManyRegions(t *testing.T) {
	allocations := func(regions int) float64 {
		run, speed := testkit.Play(t, take(regions, 0, "")), 1.0
		return testing.AllocsPerRun(100, func() {
			speed += 0.01
			testkit.OK(t, run.Apply(set("species.speed", speed)))
		})
	}
	if few, many := allocations(1), allocations(500); many > few {
		t.Errorf("a set allocates %g times among 500 regions, and %g with one", many, few)
	}
}

// BenchmarkEvents loads and plays 10,000 events of each kind in turn, and reports the ratio of their times.
func BenchmarkEvents(b *testing.B) {
	const events = 10_000
	for _, regions := range []int{0, 200} {
		b.Run(fmt.Sprint("regions=", regions), func(b *testing.B) {
			takes := [2]string{take(regions, events, setEvent), take(regions, events, pointerEvent)}
			var took [2]time.Duration
			for b.Loop() {
				for kind, text := range takes {
					began := time.Now()
					testkit.Play(b, text).Steps(events)
					took[kind] += time.Since(began)
				}
			}
			b.ReportMetric(took[0].Seconds()*1000/float64(b.N), "set-ms")
			b.ReportMetric(took[1].Seconds()*1000/float64(b.N), "pointer-ms")
			b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "set/pointer")
		})
	}
}
