package throng_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/internal/testkit/stagetest"
)

const (
	slime = "model = 'physarum'\nworld.size = [48, 32]\n[[species]]\nagents = 300\n[[species]]\nagents = 200\nspeed = 2\n"
	flock = "model = 'boids'\nworld.size = [300, 200, 100]\n[[species]]\nagents = 40\n"
	room  = "model = 'crowd'\nworld.size = [6, 4]\n[[species]]\nagents = 9\n[[exit]]\nat = [0.5, 2]\nradius = 0.5\n"
)

var onCPU = throng.Options{CPU: true}

func parse(t *testing.T, text string, o throng.Options) *throng.Simulation {
	t.Helper()
	if !o.CPU && gl.Built { // any other build simulates on the CPU
		gputest.Need(t)
	}
	s, err := throng.Parse([]byte(text), o)
	testkit.OK(t, err)
	t.Cleanup(s.Close)
	return s
}

// got is the result of a call that the test expects no error from.
func got[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func errorOf[T any](_ T, err error) error { return err }

func TestCallsGiveWhatTheSameEventsInAFileGive(t *testing.T) {
	written := parse(t, slime+`[events]
1 = { step = 2, set = "trail.keep", to = 0.5, over = 6 }
2 = { step = 2, paint = "wall", from = [5, 5], to = [40, 9], radius = 2 }
3 = { step = 4, restart = true }
4 = { step = 4, pointer = "pour", from = [9, 20], to = [30, 25] }
5 = { step = 4, set = "species.2.speed", to = 1.5 }`, onCPU)
	called := parse(t, slime, throng.Options{})
	testkit.OK(t, errors.Join(
		written.Step(12),
		called.Step(2),
		called.Ease("trail.keep", "0.5", 6),
		called.Paint("wall", throng.Stroke{From: [3]float64{5, 5}, To: [3]float64{40, 9}, Radius: 2}),
		called.Step(2),
		called.Restart(),
		called.Point("pour", throng.Stroke{From: [3]float64{9, 20}, To: [3]float64{30, 25}}),
		called.Set("species.2.speed", "1.5"),
		called.Step(8),
	))
	if got(called.Hash()) != got(written.Hash()) || called.Steps() != 12 {
		t.Errorf("after %d steps the states differ", called.Steps())
	}
}

func TestSignalAndSongDriveAModulatorAndReplay(t *testing.T) {
	stagetest.Need(t, "ffmpeg")
	const driven = slime + "[[modulate]]\nkey = 'species.speed'\nsource = 'audio.bass'\nrange = [1, 3]"
	set, signalled := parse(t, slime, onCPU), parse(t, driven, onCPU)
	heard := parse(t, driven, throng.Options{CPU: true, Audio: stagetest.Tone(t, 70, 1)})
	take := filepath.Join(t.TempDir(), "a.throng")
	testkit.OK(t, errors.Join(
		set.Step(2), set.Set("species.speed", "3"), set.Step(9),
		signalled.Step(2), signalled.Signal("audio.bass", 1), signalled.Step(9),
		heard.Step(11), heard.Save(take),
	))
	silent, opened := parse(t, driven, onCPU), got(throng.Open(take, onCPU))
	defer opened.Close()
	if testkit.OK(t, silent.Step(11)); got(signalled.Hash()) != got(set.Hash()) || got(heard.Hash()) == got(silent.Hash()) || got(opened.Hash()) != got(heard.Hash()) {
		t.Error("a signal is not what its key's value is, or the song is not heard, or is not kept")
	}
	for name, level := range map[string]float64{"sine": 1, "audio.bas": 1, "audio.bass": math.NaN()} {
		if signalled.Signal(name, level) == nil {
			t.Errorf("%s was given %g", name, level)
		}
	}
}

func TestPlacedAgentsComeBackAndReplay(t *testing.T) {
	gputest.Need(t)
	for source, agents := range map[string][]throng.Agent{
		slime: {{ID: 0, Species: 2, X: 1.5, Y: 2.25, Heading: 90}, {ID: 1, Species: 1, X: 40, Y: 30, Heading: 180}},
		flock: {{ID: 0, Species: 1, X: 10, Y: 20, Z: 30, VX: 1, VY: -2, VZ: 0.5}},
		room:  {{ID: 0, Species: 1, X: 4, Y: 2}, {ID: 1, Species: 1, X: 5, Y: 3}},
	} {
		s := parse(t, source, throng.Options{})
		for range 2 {
			testkit.OK(t, errors.Join(s.Step(3), s.Place(agents)))
			if now := got(s.Agents()); !slices.Equal(now, agents) {
				t.Errorf("placed %v, and got %v", agents, now)
			}
		}
		testkit.OK(t, s.Step(5))
		for name, steps := range map[string]int{"a.toml": 11, "a.png": 0, "a.throng": 0} {
			path := filepath.Join(t.TempDir(), name)
			testkit.OK(t, s.Save(path))
			again := got(throng.Open(path, throng.Options{CPU: true, Warn: func(warning string) { t.Error(warning) }}))
			if testkit.OK(t, again.Step(steps)); got(again.Hash()) != got(s.Hash()) || again.Steps() != 11 {
				t.Errorf("%s opens on another state, at step %d", name, again.Steps())
			}
			again.Close()
		}
	}
}

func TestPlacedAgentsKeepTheirNumberAndSaySo(t *testing.T) {
	var warnings []string
	s := parse(t, flock, throng.Options{CPU: true, Warn: func(warning string) { warnings = append(warnings, warning) }})
	testkit.OK(t, errors.Join(s.Place([]throng.Agent{{X: 1}}), s.Set("species.agents", "50")))
	if len(got(s.Agents())) != 1 || len(warnings) != 1 || !strings.Contains(warnings[0], `set start to "" first`) {
		t.Errorf("the warnings are %q", warnings)
	}
	if testkit.OK(t, errors.Join(s.Set("start", ""), s.Set("species.agents", "50"))); len(got(s.Agents())) != 50 {
		t.Error("the warning's cure does not work")
	}
}

func TestSetTakesWhatGetGivesForEveryKey(t *testing.T) {
	for _, source := range []string{slime + "[[food]]\ntext = '\"12\" # 3'", flock, room, "model = 'strands'"} {
		s := parse(t, source, onCPU)
		hash, keys := got(s.Hash()), got(s.Keys())
		for _, key := range keys {
			value := got(s.Get(key.Name))
			if testkit.OK(t, s.Set(key.Name, value)); got(s.Get(key.Name)) != value || key.Help == "" {
				t.Errorf("%+v went from %s to %s", key, value, got(s.Get(key.Name)))
			}
		}
		if len(keys) < 15 || got(s.Hash()) != hash {
			t.Errorf("setting %d keys to their own values changed the state", len(keys))
		}
	}
	s := parse(t, slime, throng.Options{CPU: true, Set: []string{"seed=1234567", "look.palette=abyss"}})
	for key, want := range map[string]string{"model": "physarum", "seed": "1234567", "look.palette": "abyss", "world.size": "[48, 32]", "species.deposit": "5"} {
		if value := got(s.Get(key)); value != want {
			t.Errorf("%s is %s, want %s", key, value, want)
		}
	}
}

func TestMistakesNameTheirCureAndChangeNothing(t *testing.T) {
	s, birds, film := parse(t, slime, onCPU), parse(t, flock, onCPU), filepath.Join(t.TempDir(), "a.y4m")
	testkit.OK(t, s.Step(3))
	before := got(s.Hash())
	for says, err := range map[string]error{
		`did you mean "veins"`:          errorOf(throng.Open("viens", onCPU)),
		"write it as KEY=VALUE":         errorOf(throng.Open("ink", throng.Options{Set: []string{"seed"}})),
		`scene:2: unknown key "sed"`:    errorOf(throng.Parse([]byte("model = 'boids'\nsed = 1"), onCPU)),
		"model":                         errorOf(throng.Parse(nil, onCPU)),
		"compare 0 steps or more":       errorOf(throng.Verify(t.Context(), "ink", -1, onCPU)),
		`did you mean "keep"`:           errorOf(s.Get("trail.kep")),
		"species.2.speed differ":        errorOf(s.Get("species.speed")),
		"they count from 1, and":        errorOf(s.Trail(0)),
		"no species 3":                  errorOf(s.Trail(3)),
		"a boids scene has no trail":    errorOf(birds.Trail(1)),
		`only a scene with model = "cr`: errorOf(s.Evacuate(t.Context())),
		"from 0 to 1, not 7":            s.Set("trail.keep", "7"),
		"0 steps or more, not -1":       s.Ease("trail.keep", "0.5", -1),
		`not "jam"`:                     s.Paint("jam", throng.Stroke{}),
		"no exit to paint with":         s.Paint("exit", throng.Stroke{}),
		"from must be from":             s.Paint("wall", throng.Stroke{From: [3]float64{math.NaN()}}),
		"radius must be from 0":         s.Point("pour", throng.Stroke{Radius: -1}),
		"cannot lead":                   s.Point("lead", throng.Stroke{}),
		"place from 1":                  s.Place(nil),
		"no agent is of species 2":      s.Place([]throng.Agent{{X: 1}}),
		"agent 1 is of species 3":       s.Place([]throng.Agent{{}, {Species: 3}}),
		"agent 0 has the value +Inf":    s.Place([]throng.Agent{{X: math.Inf(1)}}),
		"end it in .png":                s.Save("a.jpg"),
		"there is no folder nowhere":    s.Save("nowhere/a.csv"),
		"set Film.Frames":               s.Record(t.Context(), film, throng.Film{}),
		"Film.FPS":                      s.Record(t.Context(), film, throng.Film{Frames: 1, FPS: -1}),
		"Film.Quality":                  s.Record(t.Context(), film, throng.Film{Frames: 1, Quality: 101}),
		"a.gif has no quality":          s.Record(t.Context(), "a.gif", throng.Film{Frames: 1, Quality: 50}),
		"no hardware encodes a.gif":     s.Record(t.Context(), "a.gif", throng.Film{Frames: 1, Hardware: true}),
		"or Save in Go":                 s.Record(t.Context(), "a.csv", throng.Film{Frames: 1}),
		"or Record in Go":               s.Save("a.mp4"),
		"end it in .mp4":                s.Record(t.Context(), "a.avi", throng.Film{Frames: 1}),
	} {
		if testkit.Refused(t, err, says); !errors.Is(err, throng.ErrInput) {
			t.Errorf("%v is not an ErrInput", err)
		}
	}
	t.Run("a picture", func(t *testing.T) {
		gputest.Need(t)
		_, err := s.Image(0, 10)
		if testkit.Refused(t, err, "sides must be from 1"); !errors.Is(err, throng.ErrInput) {
			t.Errorf("%v is not an ErrInput", err)
		}
	})
	untouched := parse(t, slime, onCPU)
	if got(s.Hash()) != before || errors.Join(s.Step(2), untouched.Step(5)) != nil || got(s.Hash()) != got(untouched.Hash()) {
		t.Error("the run has changed")
	}
}

func TestClosedSimulationSaysSo(t *testing.T) {
	s := parse(t, slime, onCPU)
	testkit.OK(t, s.Step(2))
	s.Close()
	for i, err := range []error{s.Step(1), s.Set("seed", "1"), s.Restart(), s.Save("a.csv"), errorOf(s.Agents()), errorOf(s.Hash()), errorOf(s.Image(1, 1))} {
		if !errors.Is(err, throng.ErrClosed) || s.Steps() != 2 {
			t.Errorf("call %d gives %v at step %d", i, err, s.Steps())
		}
	}
}

// cancelAt returns a context that ends once a simulation has passed a step.
func cancelAt(t *testing.T, s *throng.Simulation, step int64) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for s.Steps() < step && ctx.Err() == nil {
			runtime.Gosched()
		}
		cancel()
	}()
	return ctx
}

func TestCancelledWorkStopsBetweenSteps(t *testing.T) {
	gputest.Need(t)
	s, path := parse(t, slime, throng.Options{}), filepath.Join(t.TempDir(), "a.y4m")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for i, err := range []error{
		s.Run(cancelAt(t, s, 5), math.MaxInt),
		s.Record(cancelAt(t, s, s.Steps()+5), path, throng.Film{Frames: math.MaxInt32}),
		errorOf(throng.Verify(ended, "ink", 5, throng.Options{})),
		errorOf(parse(t, room, onCPU).Evacuate(ended)),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d gives %v", i, err)
		}
	}
	whole := parse(t, slime, onCPU)
	if testkit.OK(t, errors.Join(s.Step(1), whole.Step(int(s.Steps())))); got(s.Hash()) != got(whole.Hash()) {
		t.Error("it goes on from another state")
	}
	if frames := strings.Count(string(got(os.ReadFile(path))), "FRAME\n"); frames < 4 {
		t.Errorf("the film has kept %d frames", frames)
	}
}

func TestRecordStepsAtTheScenesPace(t *testing.T) {
	gputest.Need(t)
	s, path := parse(t, "steps_per_second = 60\n"+slime, onCPU), filepath.Join(t.TempDir(), "a.y4m")
	testkit.OK(t, s.Record(t.Context(), path, throng.Film{Frames: 4, FPS: 20, Width: 96, Height: 64}))
	film := string(got(os.ReadFile(path)))
	if !strings.HasPrefix(film, "YUV4MPEG2 W96 H64 F20:1 ") || strings.Count(film, "FRAME\n") != 4 || s.Steps() != 9 {
		t.Errorf("at step %d the film starts %q", s.Steps(), film[:40])
	}
}

func TestCallsFromManyGoroutinesTakeTurns(t *testing.T) {
	gputest.Need(t)
	s, alone := parse(t, slime, throng.Options{}), parse(t, slime, onCPU)
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for range 5 {
				if err := errors.Join(s.Step(1), s.Set("look.bloom", "1"), errorOf(s.Agents()), errorOf(s.Trail(2)), errorOf(s.Image(8, 8))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	testkit.OK(t, alone.Step(40))
	if all.Wait(); got(s.Hash()) != got(alone.Hash()) {
		t.Error("40 steps from 8 goroutines reach another state")
	}
	for range 8 {
		all.Go(func() {
			if err := s.Step(1); err != nil && !errors.Is(err, throng.ErrClosed) {
				t.Error(err)
			}
			s.Close()
		})
	}
	all.Wait()
}

func TestWarnMayCallTheSimulation(t *testing.T) {
	var s *throng.Simulation
	heard := ""
	s = parse(t, slime+"[events]\n1 = { step = 1, hash = 'abc' }", throng.Options{CPU: true, Warn: func(warning string) { heard = warning + got(s.Get("model")) }})
	if testkit.OK(t, s.Step(1)); !strings.Contains(heard, "recorded the state abc") || !strings.HasSuffix(heard, "physarum") {
		t.Errorf("it heard %q", heard)
	}
}

func TestEvacuateReportsThoseOutAndThoseStuck(t *testing.T) {
	s := parse(t, room, onCPU)
	if r := got(s.Evacuate(t.Context())); r.Evacuated != 9 || r.Jam != "" || r.Seconds < 1 || r.Exits[0].People != 9 || len(got(s.Agents())) != 0 {
		t.Errorf("got %+v", r)
	}
	s = parse(t, room, onCPU)
	testkit.OK(t, s.Place([]throng.Agent{{X: 1.5, Y: 2}, {X: 5, Y: 2}}))
	testkit.OK(t, s.Paint("wall", throng.Stroke{From: [3]float64{3, -1}, To: [3]float64{3, 5}, Radius: 0.2}))
	if r := got(s.Evacuate(t.Context())); r.People != 2 || r.Evacuated != 1 || r.Jam == "" || got(s.Agents())[0].ID != 1 {
		t.Errorf("behind a wall, got %+v", r)
	}
}

func TestEvacuateReportsEachDepartureAndLine(t *testing.T) {
	s := parse(t, `model = "crowd"
world.size = [10, 3]
species = [{ agents = 3 }]
source = [{ at = [1, 1.5], size = [0.1, 0.1], rate = 0.5 }]
exit = [{ at = [10, 1.5], size = [2, 3] }]
line = [{ points = [[5, 0], [5, 3]] }]`, onCPU)
	r := got(s.Evacuate(t.Context()))
	if last := r.Departures[2]; last.ID != 2 || last.Exit != r.Exits[0].Number || math.Abs(last.Entered-4) > 0.05 || math.Abs(last.Left-4-8/1.2) > 0.1 || r.Lines[0].People != 3 || math.Abs(r.Lines[0].Flow-0.5) > 0.01 {
		t.Errorf("got %+v", r)
	}
}

func TestMeasuresAreThoseOfTheModel(t *testing.T) {
	birds := parse(t, flock, onCPU)
	testkit.OK(t, errors.Join(birds.Place([]throng.Agent{{X: 10, Y: 9, VX: 1}, {X: 13, Y: 9, Z: 4, VX: 1}}), birds.Set("measure.link", "4")))
	if m := got(birds.Measures()); m != (throng.Measures{Polarisation: 1, NearestNeighbour: 5, Groups: 2}) {
		t.Errorf("a pair has %+v", m)
	}
	mould, people := parse(t, slime, onCPU), parse(t, room, onCPU)
	testkit.OK(t, errors.Join(mould.Set("measure.species", "2"), mould.Step(9), people.Step(1)))
	var total float64
	for _, cell := range got(mould.Trail(2)).Cells {
		total += float64(cell)
	}
	if m := got(mould.Measures()); m.TotalTrail != total || m.Coverage == 0 || m.NetworkLength == 0 || m.Polarisation != 0 {
		t.Errorf("slime whose trail is %g has %+v", total, m)
	}
	if m := got(people.Measures()); m.Inside+m.Evacuated != 9 || m.PeakDensity == 0 {
		t.Errorf("a crowd has %+v", m)
	}
}

func TestPresetsAreListed(t *testing.T) {
	if presets := throng.Presets(); presets[0].Name != "veins" || !slices.ContainsFunc(presets, func(p throng.Preset) bool { return p.Name == "room" && p.Summary != "" }) {
		t.Errorf("got %v", presets)
	}
}
