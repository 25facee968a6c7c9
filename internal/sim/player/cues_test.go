package player_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/testkit"
)

// firings lists the steps at which a run's take has a blackout.
func firings(run testkit.Run) string {
	var steps []int64
	for _, e := range run.Take().Events {
		if _, ok := e.Action.(*scene.Blackout); ok {
			steps = append(steps, e.Step)
		}
	}
	return fmt.Sprint(steps)
}

func TestCuesFireOnTheNearestStep(t *testing.T) {
	const slower = "\nslower = { time = '1s', set = 'steps_per_second', to = 30 }"
	const faster = "\nfaster = { time = '2b', set = 'tempo', to = 240 }"
	for _, c := range []struct {
		when, more, want string
		length           int64
	}{
		{"time = '2.5s'", "", "[150]", 150},
		{"time = '0:02.51'", "", "[151]", 151},
		{"time = '250ms'", "", "[15]", 15},
		{"time = '3/2b'", "", "[45]", 45},
		{"time = 0", "", "[0]", 0},
		{"time = '2s'", slower, "[90]", 90},
		{"time = '4b'", faster, "[90]", 90},
		{"every = '2b'", "", "[0 60 120 180]", 0},
		{"step = 70, every = '2b'", "", "[120 180]", 0},
		{"time = '1b', every = '2b', until = '2.5s'", "", "[30 90]", 150},
		{"every = '1b', turn = [2, 3]", "", "[30 120]", 0},
		{"every = '0.71s'", "", "[0 43 85 128 170]", 0},
		{"every = '2b'", faster, "[0 60 90 120 150 180]", 60},
	} {
		script := testkit.Script(t, small+"a = { "+c.when+", blackout = true }"+c.more)
		if got := firings(testkit.PlayScript(t, script).Steps(200)); got != c.want || script.Length() != c.length {
			t.Errorf("%s%s fires at %s in a length of %d; want %s in %d", c.when, c.more, got, script.Length(), c.want, c.length)
		}
	}
}

func TestLengthForeseesAnEaseOfThePace(t *testing.T) {
	script := testkit.Script(t, small+"a = { step = 5, set = 'steps_per_second', to = 200, over = '1s' }\nb = { time = '2s', blackout = true }")
	if got := firings(testkit.PlayScript(t, script).Steps(400)); got != fmt.Sprint([]int64{script.Length()}) {
		t.Errorf("it fires at %s, and the length is %d", got, script.Length())
	}
}

func TestSignalsFireCuesAsTheyRise(t *testing.T) {
	levels := []float64{0, 0.1, 0.6, 0.9, 0.4, 0.5, 0, 1, 0, 1, 0, 1}
	for when, want := range map[string]string{
		"on = 'audio.onset'": "[3 6 8 10 12]", "on = 'midi.note.36'": "[2 8 10 12]", "on = 'osc./a', turn = [1, 2]": "[3 8 12]",
		"on = 'osc./a', time = '7 steps', until = '11 steps'": "[8 10]",
	} {
		run := testkit.Play(t, small+"a = { "+when+", blackout = true }")
		run.Input = input{level: func(string) scene.Level { return scene.LevelOf(levels[run.Step()]) }}
		if got := firings(run.Steps(len(levels))); got != want {
			t.Errorf("%s fires at %s, want %s", when, got, want)
		}
	}
}

func TestClockThatIsNudgedBackFiresNoBeatTwice(t *testing.T) {
	run := testkit.Play(t, small+"a = { every = '1b', blackout = true }\nb = { step = 32, beat = 0.8, second = 0.5, tempo = 60 }")
	if got := firings(run.Steps(170)); got != "[0 30 104 164]" {
		t.Errorf("it fires at %s", got)
	}
}

func TestFlashAndPourLastTheirTime(t *testing.T) {
	run := testkit.Play(t, small+`a = { step = 10, set = 'look.exposure', from = 5, to = 1, over = '1b', ease = 'linear' }
b = { step = 10, pointer = 'pour', to = [3, 3], over = '0.25s' }`)
	for _, at := range []struct {
		steps    int
		exposure float64
		gesture  scene.Gesture
	}{{9, 1, scene.Idle}, {1, 5, scene.Pour}, {14, 5 - 4*14.0/30, scene.Pour}, {1, 3, scene.Idle}, {15, 1, scene.Idle}} {
		if near(t, "the exposure", run.Steps(at.steps).Scene().Look.Exposure, at.exposure, 1e-3); run.Pointer().Gesture != at.gesture {
			t.Errorf("at step %d the pointer does %s", run.Step(), run.Pointer().Gesture)
		}
	}
}

func TestFreezeHoldsTheAgentsAndNothingElse(t *testing.T) {
	run := testkit.Play(t, small+"a = { step = 10, freeze = true }\nb = { step = 40, freeze = false }\nc = { step = 20, set = 'look.bloom', to = 1 }")
	if run.Steps(50).State().Hash() != testkit.Play(t, small).Steps(20).State().Hash() || run.Scene().Look.Bloom != 1 {
		t.Error("50 steps, 30 of them frozen, are not 20")
	}
}

func TestMorphCanKeepTheShapeAndAlwaysKeepsTheTempo(t *testing.T) {
	const other = `model = "physarum"\nworld.size = [128, 72]\nspecies = [{ agents = 400, speed = 2 }]\nfood = [{ at = [74, 36], radius = 8 }]`
	run := testkit.Play(t, small+`a = { time = "1b", scene = "`+strings.ReplaceAll(other, `"`, `'`)+`", keep_shape = true }`, "world.size=36x64", "tempo=90").Steps(40)
	s := run.Scene()
	if got := fmt.Sprint(s.World.Size, s.Agents(), s.Species[0].Slime.Speed.Base, s.Regions[0].At, s.Regions[0].Radius, s.Tempo); got != "[36 64] 100 1 [23 32] 4 90" {
		t.Errorf("the size, agents, speed, food and tempo are %s", got)
	}
	if testkit.PlayScript(t, run.Take()).Steps(40).State().Hash() != run.State().Hash() {
		t.Error("it replays to another state")
	}
}

func TestNewTimelineStaysOnTheBeat(t *testing.T) {
	run := testkit.Play(t, small).Steps(70)
	testkit.OK(t, run.ReplaceTimeline(testkit.Script(t, small+"a = { time = '1b', every = '2b', blackout = true }\nb = { time = '0.5s', blackout = true }")))
	if got := firings(run.Steps(100)); got != "[90 100 150]" {
		t.Errorf("it fires at %s", got)
	}
}

func TestBadCueIsRefusedBeforeTheRun(t *testing.T) {
	for _, when := range []string{"time = '90s'", "on = 'audio.beat'", "time = '999999999b', every = '1b'"} {
		script, err := scene.ReadScript(strings.NewReader(modulated("key = 'look.bloom', source = 'sine'")+"a = { "+when+", set = 'trail.kep', to = 1 }"), "a.toml", "")
		testkit.OK(t, err)
		testkit.Refused(t, player.Resolve(script, scene.FullHD, files.Load), "a.toml:7", `did you mean "keep"`)
	}
	script := testkit.Script(t, small+"a = { time = '1s', set = 'trail.keep', to = 0.5 }\nb = { on = 'audio.beat', set = 'trail.keep', to = 0.1 }")
	if got := []float64{player.SceneAt(script, 59).Trail.Keep, player.SceneAt(script, 60).Trail.Keep}; !slices.Equal(got, []float64{0.9, 0.5}) {
		t.Errorf("keep is foreseen as %v", got)
	}
}
