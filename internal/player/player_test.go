package player_test

import (
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/internal/player"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

const small = "model = 'physarum'\nworld.size = [64, 48]\n[[species]]\nagents = 500\n[events]\n"

func TestEaseRunsSmoothlyFromStartToEnd(t *testing.T) {
	run := testkit.Play(t, small+"1 = { step = 10, set = 'trail.keep', to = 0.5, over = 20 }")
	for _, at := range []struct {
		steps int
		keep  float64
	}{{10, 0.9}, {5, 0.8375}, {5, 0.7}, {10, 0.5}, {10, 0.5}} {
		if got := run.Steps(at.steps).Scene().Trail.Keep; math.Abs(got-at.keep) > 1e-9 {
			t.Errorf("at step %d keep is %g, want %g", run.Step(), got, at.keep)
		}
	}
}

func TestRestartRepeatsTheRun(t *testing.T) {
	run := testkit.Play(t, small+"1 = { step = 30, restart = true }").Steps(20)
	if first, again := run.State().Hash(), run.Steps(30).State().Hash(); first != again {
		t.Error("20 steps after a restart differ from the first 20")
	}
}

func TestMorphTakesTheAgentsAlong(t *testing.T) {
	run := testkit.Play(t, "ink").Steps(50)
	before := run.Agents()
	next := testkit.Script(t, small, "world.size=180x180", "species.agents=1200").Scene
	testkit.OK(t, run.Apply(&scene.Morph{Scene: next, Over: 10}))
	for id, a := range run.Agents() {
		if was := before[id/2]; a[1] != 2*was[1] || a[2] != 2*was[2] {
			t.Fatalf("agent %d is at %v, and came from %v", id, a, was)
		}
	}
	if half, whole := run.Steps(5).Scene().Species[0].Slime.Deposit, run.Steps(5).Scene().Species[0].Slime.Deposit; half != 3 || whole != 5 {
		t.Errorf("the deposit goes from 1 by way of %g to %g", half, whole)
	}
}

func TestRefusedEventLeavesNoTrace(t *testing.T) {
	run := testkit.Play(t, small).Steps(5)
	walled := testkit.Script(t, small+"[[wall]]\nshape = 'box'", "species.agents=9").Scene
	testkit.Refused(t, run.Apply(&scene.Morph{Scene: walled}), "inside walls")
	testkit.Refused(t, run.Apply(&scene.Set{Key: "trail.keep", To: "7"}), "from 0 to 1")
	if len(run.History()) != 0 || run.Steps(5).State().Hash() != testkit.Play(t, small).Steps(10).State().Hash() {
		t.Error("the run has changed")
	}
}

func TestBadEventIsReportedBeforeTheRun(t *testing.T) {
	script, err := scene.ReadScript(strings.NewReader(small+"late = { step = 99999, set = 'trail.kep', to = 1 }\n"), "a.toml", "")
	testkit.OK(t, err)
	testkit.Refused(t, player.Resolve(script, scene.FullHD), "a.toml:6:", `did you mean "keep"`)
}

func TestReplayThatReachesAnotherHashSaysSo(t *testing.T) {
	var warnings []string
	p, err := player.New(testkit.Script(t, small+"1 = { step = 1, hash = 'abc' }"), cpuref.New, nil, func(w string) { warnings = append(warnings, w) })
	testkit.OK(t, err)
	if testkit.OK(t, p.Advance()); len(warnings) != 1 || !strings.Contains(warnings[0], "recorded the state abc at step 1") {
		t.Errorf("the warnings are %q", warnings)
	}
}
