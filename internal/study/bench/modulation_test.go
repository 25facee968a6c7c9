package bench_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// These are 32 keys of the default scene, 20 of them of its rules. None switches on a pass that the scene does not have.
var busyKeys = strings.Fields(`trail.keep trail.cap species.deposit species.respawn species.food species.light species.attraction species.saturation
	species.sensor_distance species.sensor_distance_gain species.sensor_distance_power species.sensor_angle species.sensor_angle_gain species.sensor_angle_power
	species.turn_angle species.turn_angle_gain species.turn_angle_power species.speed species.speed_gain species.speed_power
	look.exposure look.bloom look.scenery look.contrast look.detail look.black look.white look.floor look.shading view.zoom view.centre brush.preset_scale`)

// modulatedDefault has each key follow a signal of its own, within a hundredth of its value, so that the pattern is the same work to step.
func modulatedDefault(t testing.TB) *scene.Script {
	script := testkit.Script(t, "default")
	for i, key := range busyKeys {
		found, err := script.Scene.Find(key)
		testkit.OK(t, err)
		own := found[0].Numbers()[0]
		script.Scene.Modulators = append(script.Scene.Modulators, scene.Modulator{
			Key: key, Source: fmt.Sprint("midi.cc.", i), Range: []float64{own * 0.99, min(own+0.01, found[0].Max)}, Period: scene.Time{Count: 1}, Amount: 1,
		})
	}
	testkit.OK(t, script.Scene.Settle())
	return script
}

// hiss gives each signal a new random level in every step, which is the worst that a take can be asked to hold.
type hiss struct{ *rand.Rand }

func (hiss) Listen(own scene.Sync, _ float64) scene.Sync { return own }
func (h hiss) Level(string) scene.Level                  { return scene.LevelOf(h.Float64()) }

// BenchmarkModulation steps the default scene with and without 32 modulators, in turn, and reports the median ratio.
// One run does both, since where a run's buffers happen to lie can change its speed by a tenth.
func BenchmarkModulation(b *testing.B) {
	d := gputest.Device(b)
	d.Unwatched = true
	scenes := [2]*scene.Scene{testkit.Script(b, "default").Scene, modulatedDefault(b).Scene}
	run := gputest.Start(b, d, testkit.Script(b, "default"), 128)
	run.Input = hiss{rand.New(rand.NewPCG(1, 2))}
	var ratios []float64
	for b.Loop() {
		for round := range 128 {
			var took [2]time.Duration
			for _, side := range []int{round % 2, 1 - round%2} {
				testkit.OK(b, errors.Join(run.Apply(&scene.Morph{Scene: scenes[side]}), run.Advance()))
				d.Finish()
				began := time.Now()
				testkit.OK(b, run.Run(b.Context(), "", 2))
				d.Finish()
				took[side] = time.Since(began)
			}
			ratios = append(ratios, took[1].Seconds()/took[0].Seconds())
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "modulated/plain")
}

// idle is a back end that does nothing.
type idle struct{ rules.Sim }

func (idle) Step(*rules.Inputs)     {}
func (idle) Tune(rules.Rules) error { return nil }
func (idle) Load(rules.State)       {}
func (idle) Close()                 {}

// takeOf plays those modulators for some seconds, with a mark twice a second as a live take has, and returns the take's size.
func takeOf(t testing.TB, seconds int) (bytes int64) {
	script := modulatedDefault(t)
	testkit.OK(t, script.Scene.SetAgents(1))
	history, path := files.NewHistory(script), t.TempDir()+"/take.toml"
	defer history.Close()
	p, err := player.New(script, player.Options{Backend: func(rules.Rules) (rules.Sim, error) { return idle{}, nil }, Record: history.Add})
	testkit.OK(t, err)
	take, err := history.StartTake(path, false)
	testkit.OK(t, err)
	for p.Input = (hiss{rand.New(rand.NewPCG(1, 2))}); p.Step() < 60*int64(seconds); {
		if testkit.OK(t, p.Advance()); p.Step()%30 == 0 {
			testkit.OK(t, take.Mark(p.Step(), &scene.Mark{Picture: scene.FullHD.Numbers()}))
		}
	}
	testkit.OK(t, take.Close(true))
	info, err := os.Stat(path)
	testkit.OK(t, err)
	return info.Size()
}

func TestTakeOfThirtyTwoSignalsGrowsByUnderThirtyMegabytesAnHour(t *testing.T) {
	if hourly := (takeOf(t, 22) - takeOf(t, 2)) * 180; hourly > 30e6 || hourly < 32*216_000 {
		t.Errorf("it grows by %d bytes an hour", hourly)
	}
}

// BenchmarkModulatedHour writes a whole hour's take. With nothing simulated, its time is the processor's share of each step.
func BenchmarkModulatedHour(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(takeOf(b, 3600))/1e6, "MB")
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N)/216_000, "µs/step")
}
