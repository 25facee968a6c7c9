package player_test

import (
	"slices"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/testkit"
)

// intoWall sweeps a wall over the place where agents are born, and on past it.
const intoWall = `model = "physarum"
world.size = [64, 48]
species = [{ agents = 50, spawn = "point", respawn = 0.1 }]
wall = [{ at = [5, 24], radius = 6 }]
events.move = { step = 1, set = "wall.1.at", to = [59, 24], over = 40 }`

func TestRehearsalFindsWhatTheRunWouldRefuse(t *testing.T) {
	for source, says := range map[string][]string{
		"model = 'strands'\nworld.size = [100, 100, 100]\n[events]\nmore = { step = 20, set = 'species.agents', to = 5000 }": {"test.toml:4: at step 20:", "do not fit"},
		intoWall: {"test.toml:5: at step 19:", "inside walls"},
		"model = 'boids'\nspecies = [{ agents = 900 }, { agents = 1, spawn = 'point' }]\nworld.size = [64, 48]\n[events]\n" +
			"a = { step = 5, paint = 'wall', to = [32, 24], radius = 9 }\nb = { step = 6, restart = true }": {"test.toml:6: at step 6:", "inside walls"},
		small + "a = { step = 5, paint = 'wall', to = [32, 24], radius = 99 }\nb = { step = 9000, restart = true }": {"test.toml:7: at step 9000:", "inside walls"},
	} {
		_, err := player.Rehearse(testkit.Script(t, source))
		testkit.Refused(t, err, says...)
	}
}

func TestRehearsalListsTheLayoutsToCome(t *testing.T) {
	needs, err := player.Rehearse(testkit.Script(t, small+"a = { step = 5, set = 'trail.keep', to = 0.5 }\nb = { step = 9, set = 'species.agents', to = 700 }"))
	if testkit.OK(t, err); len(needs) != 1 || needs[0].Agents != 700 || needs[0].Line != 7 {
		t.Errorf("it needs %+v", needs)
	}
}

func TestRunGoesOnWithoutARefusedEvent(t *testing.T) {
	const before, after = "a = { step = 1, set = 'trail.keep', to = 0.5 }\n", "c = { step = 1, set = 'species.speed', to = 2 }\n"
	run := testkit.Play(t, small+"x = { step = 1, paint = 'wall', to = [32, 24], radius = 99 }\n"+before+"b = { step = 1, restart = true }\n"+after)
	testkit.Refused(t, run.Advance(), "test.toml:8: at step 1:", "inside walls")
	if s := run.Steps(3).Scene(); s.Trail.Keep != 0.5 || s.Species[0].Slime.Speed.Base != 2 {
		t.Error("its neighbours were lost too")
	}
	if testkit.PlayScript(t, run.Take()).Steps(4).State().Hash() != run.State().Hash() {
		t.Error("the take replays to another state")
	}
}

func TestEaseIntoRefusedRulesStopsAndReplays(t *testing.T) {
	run := testkit.Play(t, intoWall)
	var refusals []error
	for range 30 {
		refusals = append(refusals, run.Advance())
	}
	if refusals = slices.DeleteFunc(refusals, func(err error) bool { return err == nil }); len(refusals) != 1 {
		t.Fatalf("it was refused with %v", refusals)
	}
	testkit.Refused(t, refusals[0], "test.toml:5: at step 19:", "inside walls")
	at, err := run.Scene().Find("wall.1.at")
	testkit.OK(t, err)
	if x := at[0].Numbers()[0]; x < 20 || x > 26 {
		t.Errorf("the wall is at %g, and not just short of the spawn", x)
	}
	if testkit.PlayScript(t, run.Take()).Steps(30).State().Hash() != run.State().Hash() {
		t.Error("the take replays to another state")
	}
}

func TestDissolveKeepsFewLooksAndAllTheirWeight(t *testing.T) {
	run := testkit.Play(t, small)
	for i := range 40 {
		testkit.OK(t, run.Apply(&scene.Morph{Scene: testkit.Script(t, small, []string{"look.style=ink", "look.style=glow"}[i%2]).Scene, Over: 30}))
		looks, total := run.Dissolve(nil), 0.0
		for _, look := range looks {
			total += look.Weight
		}
		if run.Steps(5); len(looks) > scene.MaxFaded || total < 0.999 || total > 1.001 {
			t.Fatalf("a dissolve starts from %d looks that weigh %g", len(looks), total)
		}
	}
}
