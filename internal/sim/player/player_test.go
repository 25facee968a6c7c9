package player_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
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

func TestAnotherCrowdOrFileOfAgentsStartsAfresh(t *testing.T) {
	crowd := testkit.Play(t, "room", "species.agents=9").Steps(30)
	testkit.OK(t, crowd.Apply(&scene.Set{Key: "species.agents", To: toml.Number(12)}))
	if crowd.Steps(150).Tick() != 150 || crowd.State().Hash() != testkit.Play(t, "room", "species.agents=12").Steps(150).State().Hash() {
		t.Errorf("at tick %d the new crowd is not as it would be alone", crowd.Tick())
	}

	listed := testkit.Script(t, testkit.WithAgents(t, "x,y,heading\n5,6,90", "model = 'boids'\nworld.size = [64, 48]")).Scene
	flock := testkit.Play(t, "flock", "species.agents=1", "world.size=64x48").Steps(5)
	testkit.OK(t, flock.Apply(&scene.Set{Key: "start", To: toml.String(listed.Start)}))
	if got := flock.Agents()[0]; !slices.Equal(got[:4], []float64{1, 5, 6, 0}) || got[4] != flock.Scene().Species[0].Boid.MaxSpeed {
		t.Errorf("the boid is %v", got)
	}
	testkit.OK(t, flock.Steps(3).Apply(&scene.Set{Key: "species.cohesion", To: toml.Number(2)}))
	if flock.Tick() != 3 {
		t.Error("another key has restarted it")
	}
}

func TestExclusionCountsTheRowsOfAFile(t *testing.T) {
	const source = "model = 'physarum'\nworld = { size = [2, 1], exclusive = true }"
	if agents := testkit.Play(t, testkit.WithAgents(t, "x,y\n0,0\n0,0", source)).Agents(); len(agents) != 2 {
		t.Errorf("the agents are %v", agents)
	}
	_, err := player.New(testkit.Script(t, testkit.WithAgents(t, "x,y\n0,0\n0,0\n1,0", source)), player.Options{Backend: cpuref.New})
	testkit.Refused(t, err, "there are 3 agents and 2 cells")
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
	testkit.Refused(t, run.Apply(&scene.Set{Key: "trail.keep", To: toml.Number(7)}), "from 0 to 1")
	if run.History.Len() != 0 || run.Steps(5).State().Hash() != testkit.Play(t, small).Steps(10).State().Hash() {
		t.Error("the run has changed")
	}
}

func TestBadEventIsReportedBeforeTheRun(t *testing.T) {
	script, err := scene.ReadScript(strings.NewReader(small+"late = { step = 99999, set = 'trail.kep', to = 1 }\n"), "a.toml", "")
	testkit.OK(t, err)
	testkit.Refused(t, player.Resolve(script, scene.FullHD, nil), "a.toml:6:", `did you mean "keep"`)
}

func TestReplayThatReachesAnotherHashSaysSo(t *testing.T) {
	var warnings []string
	p, err := player.New(testkit.Script(t, small+"1 = { step = 1, hash = 'abc' }"), player.Options{
		Backend: cpuref.New, Warn: func(w string) { warnings = append(warnings, w) },
	})
	testkit.OK(t, err)
	if testkit.OK(t, p.Advance()); len(warnings) != 1 || !strings.Contains(warnings[0], "recorded the state abc at step 1") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestFlatWorldIgnoresThePointersDepth(t *testing.T) {
	const flock = "model = 'boids'\n[[species]]\nagents = 10\n[events]\n2 = { step = 2, set = 'world.size', to = [48, 48] }\n"
	for _, gesture := range []string{"scatter", "attract"} {
		pointed := func(to, size string) testkit.Run {
			return testkit.Play(t, flock+"1 = { step = 1, pointer = '"+gesture+"', to = "+to+" }", "world.size="+size).Steps(30)
		}
		if pointed("[21, 20, 5]", "48x48").State().Hash() != pointed("[21, 20]", "48x48").State().Hash() {
			t.Errorf("%s acts on the third number", gesture)
		}
		if flattened := pointed("[21, 20, 5]", "48x48x48"); flattened.Rules().Check(flattened.State()) != nil {
			t.Errorf("%s takes boids out of a world that was 3D", gesture)
		}
	}
}
