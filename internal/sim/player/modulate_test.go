package player_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/testkit"
)

// modulated is the small scene with a [[modulate]] for each line of keys.
func modulated(tables ...string) string {
	return "modulate = [{" + strings.Join(tables, "}, {") + "}]\n" + small
}

// input is a player.Input made of functions.
type input struct {
	clock func(own scene.Sync) scene.Sync
	level func(signal string) scene.Level
}

func (in input) Level(signal string) scene.Level { return in.level(signal) }

func (in input) Listen(own scene.Sync, _ float64) scene.Sync {
	if in.clock == nil {
		return own
	}
	return in.clock(own)
}

func number(t *testing.T, run testkit.Run, key string) []float64 {
	t.Helper()
	found, err := run.Scene().Clone().Find(key)
	testkit.OK(t, err)
	return found[0].Numbers()
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestOscillatorsAndCurvesHaveTheirShapes(t *testing.T) {
	for keys, shape := range map[string]func(x float64) float64{
		"source = 'sine'":                  func(x float64) float64 { return 0.5 - 0.5*math.Cos(2*math.Pi*x) },
		"source = 'sine', phase = 0.25":    func(x float64) float64 { return 0.5 + 0.5*math.Sin(2*math.Pi*x) },
		"source = 'triangle'":              func(x float64) float64 { return 2 * min(x, 1-x) },
		"source = 'square'":                func(x float64) float64 { return math.Round(1 - x - 1e-9) },
		"source = 'pulse'":                 func(x float64) float64 { return math.Pow(1-x, 4) },
		"source = 'saw'":                   func(x float64) float64 { return x },
		"source = 'saw', curve = 'in'":     func(x float64) float64 { return x * x },
		"source = 'saw', curve = 'out'":    func(x float64) float64 { return x * (2 - x) },
		"source = 'saw', curve = 'smooth'": func(x float64) float64 { return x * x * (3 - 2*x) },
		"source = 'saw', curve = 'jump'":   math.Round,
		"source = 'saw', amount = 0.5":     func(x float64) float64 { return x / 2 },
	} {
		for _, period := range []string{"'1s'", "'1.5b'", "'60 steps'"} {
			run := testkit.Play(t, modulated("key = 'species.speed', range = [1, 3], period = "+period+", "+keys), "tempo=90")
			for ; run.Step() < 60; run.Steps(1) {
				near(t, fmt.Sprint(keys, " at step ", run.Step()), number(t, run, "species.speed")[0], 1+2*shape(float64(run.Step())/60), 1e-3)
			}
			near(t, "the scene's own speed", run.Settled().Species[0].Slime.Speed.Base, 1, 0)
		}
	}
}

func TestNoiseIsSmoothAndUsesItsRange(t *testing.T) {
	run := testkit.Play(t, modulated("key = 'look.bloom', source = 'noise', period = '20 steps', range = [0, 1]"))
	least, most, was := 1.0, 0.0, run.Scene().Look.Bloom
	for range 1000 {
		now := run.Steps(1).Scene().Look.Bloom
		near(t, "the next value", now, was, 1.5/20)
		least, most, was = min(least, now), max(most, now), now
	}
	near(t, "its span", most-least, 0.95, 0.05)
}

func TestSignalFollowsItsAttackAndRelease(t *testing.T) {
	run, level := testkit.Play(t, modulated("key = 'look.bloom', source = 'midi.cc.1', range = [1, 2], attack = '0.5s', release = '4b'")), scene.NoNews
	run.Input = input{level: func(string) scene.Level { return level }}
	for _, stage := range []struct {
		level scene.Level
		steps int
		want  float64
	}{{scene.NoNews, 5, 0.3}, {0, 1, 1}, {scene.FullLevel, 30, 1.95}, {scene.NoNews, 200, 2}, {0, 120, 1.05}} {
		level = stage.level
		near(t, fmt.Sprint("the bloom after ", stage), run.Steps(stage.steps).Scene().Look.Bloom, stage.want, 0.01)
	}
}

func TestModulatorsDriveListsAddUpAndDriveEachOther(t *testing.T) {
	const half = "source = 'saw', period = '20 steps', "
	run := testkit.Play(t, "zone = [{ radius = 5 }]\n"+modulated(half+"key = 'zone.1.at', range = [[0, 10], [40, 30]]", half+"key = 'species.attraction', range = [-1, 0]",
		half+"key = 'look.bloom', range = [1, 2]", half+"key = 'look.bloom', range = [3, 4]",
		half+"key = 'look.exposure', range = [3, 3]", half+"key = 'modulate.5.amount'")).Steps(10)
	for key, want := range map[string]string{"zone.1.at": "[20 20]", "species.attraction": "[-0.5]", "look.bloom": "[2]", "look.exposure": "[2]"} {
		if got := fmt.Sprint(number(t, run, key)); got != want {
			t.Errorf("%s is %s, want %s", key, got, want)
		}
	}
}

func TestEveryNumberOfEveryModelCanBeModulated(t *testing.T) {
	for _, preset := range []string{"comet", "school", "thirteen", "room"} {
		script := testkit.Script(t, preset)
		testkit.OK(t, script.Shrink())
		testkit.OK(t, script.Scene.SetAgents(8))
		script.Events = nil
		for _, p := range script.Scene.LiveParams() {
			if own := p.Numbers(); len(own) > 0 && p.Effect != scene.OnLayout && len(script.Scene.Modulators) < scene.MaxModulators {
				ends := append(p.Numbers(), own...)
				for i := range own {
					ends[i] = max(p.Min, min(own[i]*0.9, p.Max))
				}
				script.Scene.Modulators = append(script.Scene.Modulators, scene.Modulator{Key: p.Key, Source: scene.Wander, Range: ends, Period: scene.Time{Count: 2}, Amount: 1})
			}
		}
		run := testkit.Play(t, script.Scene.TOML()).Steps(6)
		if run.Scene().SameRules(run.Settled()) || testkit.PlayScript(t, run.Take()).Steps(6).State().Hash() != run.State().Hash() {
			t.Errorf("%s is not modulated, or does not replay", preset)
		}
	}
}

func TestRefusedModulationLeavesTheScenesOwnValues(t *testing.T) {
	script := testkit.Script(t, "modulate = [{ key = 'species.desired_speed_spread', source = 'saw', period = '10 steps', range = [0, 1] }]\n"+
		"model = 'crowd'\nworld.size = [9, 9]\nexit = [{ radius = 1 }]\nspecies = [{ agents = 3, desired_speed = 0.5 }]")
	var warnings []string
	p, err := player.New(script, player.Options{Backend: cpuref.New, Warn: func(warning string) { warnings = append(warnings, warning) }})
	testkit.OK(t, err)
	for range 29 {
		testkit.OK(t, p.Advance())
	}
	if spread := p.Scene().Species[0].Walker.SpeedSpread; spread != script.Scene.Species[0].Walker.SpeedSpread || len(warnings) != 1 || !strings.Contains(warnings[0], "narrow their ranges") {
		t.Errorf("the spread is %g, and the warnings are %q", spread, warnings)
	}
}

const busy = `on = { on = 'audio.beat', turn = [2, 3], set = 'trail.keep', from = 0.2, to = 0.9, over = '1/4b' }
pour = { every = '1b', time = '0.5b', pointer = 'pour', to = [9, 9], over = '50ms' }
pace = { time = '1s', set = 'steps_per_second', to = 25, over = '1s' }
stop = { time = '2s', freeze = true }
go = { time = '2.5s', freeze = false }
late = { time = '5s', every = '2s', set = 'species.jitter', from = 90, to = 0, over = 5, ease = 'out' }
`

// music is an input that depends on the step alone, with a clock that wanders and signals that come and go.
func music(step func() int64) input {
	dice := func(salt int) *rand.Rand { return rand.New(rand.NewPCG(uint64(step()), uint64(salt))) }
	return input{
		clock: func(own scene.Sync) scene.Sync {
			if r := dice(0); r.IntN(20) == 0 {
				return scene.Sync{Second: own.Second + r.Float64()/10, Beat: own.Beat + r.Float64() - 0.5, Tempo: float64(r.IntN(3) * 80)}
			}
			return own
		},
		level: func(signal string) scene.Level {
			if r := dice(len(signal)); r.IntN(3) > 0 && step() > int64(len(signal)) {
				return scene.LevelOf(r.Float64())
			}
			return scene.NoNews
		},
	}
}

func TestWhatWasHeardReplaysAndGoesOnFromACheckpoint(t *testing.T) {
	source := modulated("key = 'species.speed', source = 'audio.bass', release = '0.2s'", "key = 'species.turn_angle', source = 'sine', period = '1b'",
		"key = 'species.deposit', source = 'osc./a', attack = '1/8b'") + busy
	source = strings.NewReplacer("[64, 48]", "[16, 12]", "500", "40").Replace(source)
	const steps = 1300 // more than one line of a take holds
	straight := testkit.Play(t, source)
	straight.Input = music(straight.Step)
	want := straight.Steps(steps).State().Hash()
	if silent := testkit.Play(t, source).Steps(steps); silent.State().Hash() == want {
		t.Fatal("the music changes nothing")
	}
	replay := testkit.PlayScript(t, straight.Take())
	replay.Input = input{level: func(string) scene.Level { return 0 }} // a take heeds no other
	if replay.Steps(steps).State().Hash() != want {
		t.Error("the take replays to another state")
	}

	for _, stop := range []int{0, 1, 15, 60, 77, 111, 1100} {
		first := testkit.Play(t, source)
		first.Input = music(first.Step)
		later := []scene.Event{{Step: int64(stop), Action: new(scene.Mark)}}
		for e := range first.Steps(stop).Pending() {
			later = append(later, e)
		}
		var text strings.Builder
		testkit.OK(t, first.History.Script(later...).Write(&text))
		second, err := player.New(testkit.Script(t, text.String()), player.Options{Backend: cpuref.New, Load: files.Load, From: &player.Checkpoint{Step: int64(stop), State: first.State()}})
		testkit.OK(t, err)
		for second.Input = music(second.Step); second.Step() < steps; {
			testkit.OK(t, second.Advance())
		}
		if state, _ := second.Sim().State(); state.Hash() != want {
			t.Errorf("from a checkpoint at step %d it reaches another state", stop)
		}
	}
}

func TestMorphStartsFromWhatIsPlayedAndFadesItsModulatorsIn(t *testing.T) {
	run := testkit.Play(t, modulated("key = 'species.speed', source = 'saw', range = [5, 5]")).Steps(1)
	next := testkit.Script(t, modulated("key = 'species.jitter', source = 'saw', range = [40, 40]")).Scene
	testkit.OK(t, run.Apply(&scene.Morph{Scene: next, Over: 10, Ease: scene.Linear}))
	slime := run.Steps(5).Scene().Species[0].Slime
	near(t, "the speed", slime.Speed.Base, 3, 0)
	near(t, "the jitter", slime.Jitter, 20, 0)
}

func TestKeyThatBothScenesDriveGoesOnThroughAMorph(t *testing.T) {
	const flash = "key = 'look.exposure', source = 'saw', period = '20 steps', range = [0, 2]"
	run := testkit.Play(t, modulated(flash)).Steps(2)
	next := testkit.Script(t, modulated("key = 'species.jitter', source = 'saw' }, { "+flash)).Scene
	testkit.OK(t, run.Apply(&scene.Morph{Scene: next, Over: 100}))
	run.Steps(8)
	near(t, "the new look's exposure", run.Scene().Look.Exposure, 1, 1e-3)
	near(t, "the old look's exposure", run.Dissolve(nil)[0].Scene.Look.Exposure, 1, 1e-3)
}

// These are the runs whose modulators leave a mark on the scene's own values, through a morph that starts from them.
func TestMorphOutOfModulationReplays(t *testing.T) {
	const (
		slime = "model = 'physarum'\nworld.size = [64, 48]\nspecies = [{ agents = 300, spawn = 'point', respawn = 0.01 }]\n"
		crowd = "model = 'crowd'\nworld.size = [9, 9]\nexit = [{ radius = 1 }]\nspecies = [{ agents = 10, desired_speed = 1.5 }]\n"
		saw   = "source = 'saw', period = '100 steps', range = "
	)
	for _, c := range []struct{ name, base, driven, key string }{
		{"the rules refuse the driven wall", slime, "wall = [{ at = [0, 0], radius = 14 }]\nmodulate = [{ key = 'wall.1.radius', " + saw + "[1, 50] }, { key = 'species.speed', " + saw + "[1, 5] }]", "trail.keep"},
		{"only the driven speed allows the spread", crowd, "modulate = [{ key = 'species.desired_speed', " + saw + "[0.4, 2] }]", "species.desired_speed_spread"},
	} {
		run := testkit.Play(t, c.base+c.driven)
		run.Warn = func(string) {}
		set := &scene.Set{Key: c.key, To: toml.Number(0.5)}
		if run.Steps(95); c.base == slime {
			testkit.OK(t, run.Apply(set))
		}
		testkit.OK(t, run.Apply(&scene.Morph{Scene: testkit.Script(t, c.base).Scene, Over: 250}))
		testkit.OK(t, run.Steps(5).Apply(set))
		at := &player.Checkpoint{Step: 100, State: run.State()}
		want := run.Steps(20).State().Hash()
		var take strings.Builder
		testkit.OK(t, run.History.Script(scene.Event{Step: 120, Action: new(scene.Mark)}).Write(&take))
		for _, from := range []*player.Checkpoint{nil, at} {
			p, err := player.New(testkit.Script(t, take.String()), player.Options{Backend: cpuref.New, From: from})
			for testkit.OK(t, err); p.Step() < 120; {
				testkit.OK(t, p.Advance())
			}
			if state, _ := p.Sim().State(); state.Hash() != want {
				t.Errorf("%s: the replay differs, from the checkpoint: %t", c.name, from != nil)
			}
		}
	}
}
