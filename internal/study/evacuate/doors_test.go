package evacuate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

func TestDoorLimitsFlowWhereverItsExitIsDrawn(t *testing.T) {
	room := []patch{{white, 0, 0, 220, 140}, {black, 0, 0, 164, 140}, {white, 4, 4, 160, 136}, {white, 160, 60, 164, 80}, {blue, 8, 8, 151, 132}}
	inDoor, outside := painted(t, append(room, patch{green, 160, 60, 164, 80})...), painted(t, append(room, patch{green, 200, 0, 220, 140})...)
	for _, set := range []string{"usual", "fitted", "corridor"} {
		settings := []string{"species.agents=80", "species.parameters=" + set}
		if a, b := allOut(t, 2, inDoor, settings...).Exits[0].Flow, allOut(t, 2, outside, settings...).Exits[0].Flow; !within(a, b, 0.15) {
			t.Errorf("%s: %.2f people a second with the green in the doorway, and %.2f with it outside", set, a, b)
		}
	}
}

func TestTwoAtASmallExitDoNotBlockEachOther(t *testing.T) {
	pair := testkit.WithAgents(t, "x,y\n1.5,0.3\n4.5,0.3", "model = 'crowd'\nworld.size = [6, 6]\nexit = [{ at = [3, 0.1], size = [0.5, 0.2] }]")
	if r := allOut(t, 5, pair); r.P95 > 4 {
		t.Errorf("they took %g s", r.P95)
	}
}

func TestThreeAtANarrowDoorDoNotShiver(t *testing.T) {
	if r := allOut(t, 5, testkit.WithAgents(t, "x,y\n5.07,2.5\n5.65,2.18\n5.65,2.82", withDoor(0.6))); r.P95 > 7 {
		t.Errorf("they took %g s", r.P95)
	}
}

func TestPlainModelLocksWhereOursGivesWay(t *testing.T) {
	pair := testkit.WithAgents(t, "x,y\n5.5,2.25\n5.5,2.75", withDoor(0.6))
	if plain, ours := repeated(t, 1, pair, "species.fidget=0"), repeated(t, 5, pair); plain.Evacuated != 0 || ours.Evacuated != 2 || ours.P95 > 6 {
		t.Errorf("the plain model gives %+v, and ours %+v", plain.Report, ours.Report)
	}
}

func TestLastTwoDoNotWaitForEachOtherAtADoor(t *testing.T) {
	pair := testkit.WithAgents(t, "x,y\n3.7,2.25\n3.7,1.75", `model = "crowd"
world.size = [6, 4]
species = [{ parameters = "fitted" }]
wall = [{ points = [[4, 0], [4, 1.4]], width = 0.2 }, { points = [[4, 2.6], [4, 4]], width = 0.2 }]
exit = [{ at = [5.75, 2], size = [0.5, 4] }]`)
	if ours := repeated(t, 5, pair); ours.Evacuated != 2 || ours.P95 > 6 {
		t.Errorf("got %+v", ours.Report)
	}
}

func TestOnlyThoseTooWideForADoorGoRound(t *testing.T) {
	const source = `model = "crowd"
world.size = [22, 6]
nest = [{ at = [2.75, 3], size = [2.5, 4] }]
wall = [{ at = [1.1, 1.35], size = [0.2, 2.7] }, { at = [1.1, 4.65], size = [0.2, 2.7] }]
exit = [{ at = [0.15, 3], size = [0.3, 6] }, { at = [21.85, 2.75], size = [0.3, 1.5] }]
`
	exits := allOut(t, 1, source+"species = [{ agents = 10, parameters = 'fitted' }, { agents = 1, parameters = 'fitted', radius = 0.35 }]").Exits
	if exits[0].People != 10 || exits[1].People != 1 {
		t.Errorf("the exits are %v", exits)
	}
	varied := source + "species = [{ agents = 10, radius = 0.28, radius_spread = 0.08 }]"
	crowd, r := testkit.Play(t, varied, "seed=1").Rules().(*rules.Crowd), allOut(t, 1, varied)
	for _, f := range r.Fates {
		if width := 2 * float64(crowd.RadiusOf(uint32(f.ID), 0)) / rules.Metre; width < 0.58 && f.Exit != 1 || width > 0.62 && f.Exit != 2 || r.Exits[1].People == 0 {
			t.Errorf("one who is %.2f m wide left by exit %d of %v", width, f.Exit, r.Exits)
		}
	}
}

func TestLargeEmptyFloorLeavesADoorAsItIs(t *testing.T) {
	source := strings.Replace(withDoor(0.9), "wall = [", "wall = [{ at = [4, 5.05], size = [8.2, 0.1] }, { at = [8.05, 2.5], size = [0.1, 5] }, ", 1)
	source += "species = [{ agents = 40, parameters = 'fitted' }]"
	small := allOut(t, 1, source, "world.size=9x6").runs[0].Departures()
	for _, size := range []string{"44x45", "46x45", "120x90"} {
		if got := allOut(t, 1, source, "world.size="+size).runs[0].Departures(); !slices.Equal(got, small) {
			t.Errorf("on %s m people leave at %v, and otherwise at %v", size, got, small)
		}
	}
}

func TestTightDoorWorksOrIsTrulyRefused(t *testing.T) {
	for _, width := range []float64{0.42, 0.45, 0.5} {
		allOut(t, 2, withDoor(width), "species.agents=12")
	}
	_, err := start(t, withDoor(0.36), "species.agents=12")
	testkit.Refused(t, err, "the door at (", "is narrower than a person: it is 0.3", "they are up to 0.40 m")
}

func TestPeopleWaitForADoorThatOpensLater(t *testing.T) {
	r := allOut(t, 1, withDoor(0)+"[events]\nopen = { step = 4000, set = 'wall.1.active', to = false }", "species.agents=5")
	if left := r.runs[0].Departures(); left[0] < 40 || left[4] > 50 || r.warnings != "" {
		t.Errorf("they left at %v, with the warnings %q", left, r.warnings)
	}
}

func TestClosingAWayReroutesPeople(t *testing.T) {
	for event, farther := range map[string]float64{
		"": 0,
		"1 = { step = 100, set = 'exit.1.active', to = false }":                        10,
		"1 = { step = 50, paint = 'wall', from = [2, 0], to = [2, 6], radius = 0.05 }": 10,
	} {
		if exits := allOut(t, 1, twoDoors+event).Exits; exits[1].People != farther {
			t.Errorf("with %q, the exits are %v", event, exits)
		}
	}
}

func TestExitThatIsJustClearOfAWallIsADoorInIt(t *testing.T) {
	const room = "model = 'crowd'\nworld.size = [10, 4]\nspecies = [{ agents = 10 }]\nexit = [{ at = [10, 2], size = [0.1, 2] }]"
	for _, x := range []string{"9.95", "9.9", "9.85", "9.8", "9.75", "9.7"} {
		allOut(t, 1, room, "exit.at=["+x+", 2]")
	}
	_, err := start(t, room, "exit.at=[10, 4]", "exit.size=[0.3, 0.3]")
	testkit.Refused(t, err, "the exit at (9.9, 3.9) m has room for a body of", "move it clear of the walls")
}

func TestPeopleWaitInASealedRoomOnlyIfItMayOpen(t *testing.T) {
	source := withDoor(0) + "[events]\n"
	for event, waits := range map[string]bool{
		"set = 'wall.1.active', to = false":                 true,
		"paint = 'eraser', to = [6, 2], radius = 1":         true,
		"scene = 'room'":                                    true,
		"set = 'wall.1.active', to = true":                  false,
		"set = 'exit.1.active', to = false":                 false,
		"paint = 'wall', to = [1, 1], radius = 0.1":         false,
		"set = 'species.desired_speed', to = 1, over = 100": false,
	} {
		if _, err := start(t, source+"1 = { step = 100, "+event+" }", "species.agents=5"); waits {
			testkit.OK(t, err)
		} else {
			testkit.Refused(t, err, "sealed off from every exit", `world.sealed = "wait"`)
		}
	}
}
