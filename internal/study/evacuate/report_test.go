package evacuate_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
	"github.com/throng/throng/internal/testkit"
)

func TestJamEndsWithAReport(t *testing.T) {
	r := repeated(t, 1, twoDoors+"1 = { step = 100, set = 'exit.active', to = false }")
	if r.Evacuated != 0 || len(r.Jams) != 1 || !strings.Contains(r.Jams[0], "10 still inside made no progress for 30 s; all are sealed off") ||
		!strings.HasPrefix(r.Text(), "test: jammed, with 0 of 10 people out") {
		t.Errorf("got %+v", r.Report)
	}
	r = repeated(t, 1, twoDoors+"1 = { step = 100, set = 'species.desired_speed', to = 0.001 }")
	if len(r.Jams) != 1 || !strings.Contains(r.Jams[0], "the foremost is at (") {
		t.Errorf("got %+v", r.Report)
	}
	r = repeated(t, 1, twoDoors+"1 = { time = '0s', every = '1s', restart = true }\n2 = { time = '0s', every = '20s', paint = 'wall', to = [1, 1], radius = 0.1 }")
	if len(r.Jams) != 1 || !strings.Contains(r.Jams[0], "nobody has left for 600 s") {
		t.Errorf("got %+v", r.Report)
	}
}

func TestJammedRunsStayOutOfTheMean(t *testing.T) {
	s, err := start(t, "room")
	testkit.OK(t, err)
	r := evacuate.Summarise("", s.Rules().(*rules.Crowd), []evacuate.Run{{Seconds: 10}, {Seconds: 90, Jam: "stuck"}, {Seconds: 20}})
	if r.Seconds != 15 || r.P95 != 20 || len(r.Jams) != 1 || len(r.Each) != 3 {
		t.Errorf("%+v", r)
	}
}

// file is three people who walk 100 units a step along a corridor, 3 m apart.
func file(t *testing.T) string {
	t.Helper()
	return testkit.WithAgents(t, "x,y\n7,2\n4,2\n1,2", `model = "crowd"
world.size = [12, 4]
species = [{ desired_speed = 0.9765625 }]
exit = [{ at = [11, 2], size = [2, 4] }]
line = [{ points = [[8, 0], [8, 4]] }, { points = [[5, 4], [5, 3], [5, 1]] }, { points = [[6, 0], [6, 1]] }]`)
}

func TestLinesTimeThoseWhoCrossThem(t *testing.T) {
	const speed = 0.9765625
	r := allOut(t, 1, file(t))
	for i, metres := range [][]float64{{1, 4, 7}, {1, 4}, {}} {
		if got := r.runs[0].Crossings[i]; !slices.EqualFunc(got, metres, func(seconds, metres float64) bool { return math.Abs(seconds*speed-metres) < 0.002 }) {
			t.Errorf("line %d is crossed at %v", i+1, got)
		}
	}
	if l := r.Lines; l[0].People != 3 || !within(l[0].Flow, speed/3, 0.001) || l[1].Length != 3 || l[2] != (evacuate.Line{Length: 1}) {
		t.Errorf("the lines are %+v", l)
	}
}

func TestTablesHaveTheirForms(t *testing.T) {
	var csv, pedPy, people strings.Builder
	watched(t, 1, evacuate.Trajectories(&csv, 1), file(t))
	testkit.OK(t, evacuate.WritePeople(&people, watched(t, 1, evacuate.PedPyTrajectories(&pedPy), file(t)).Report))
	for got, want := range map[string]string{
		csv.String():    "run,seconds,id,species,x,y\n1,0.00,0,1,7.0000,2.0000\n1,0.00,1,1,4.0000,2.0000\n1,0.00,2,1,1.0000,2.0000\n1,0.10,0,1,7.0977,2.0000\n",
		pedPy.String():  "# framerate: 10\n# id frame x/m y/m\n0 0 7.0000 2.0000\n1 0 4.0000 2.0000\n2 0 1.0000 2.0000\n0 1 7.0977 2.0000\n",
		people.String(): "run,id,species,entered,left,exit,x,y\n1,0,1,0.00,3.08,1,10.0078,2.0000\n1,1,1,0.00,6.15,1,10.0059,2.0000\n",
	} {
		if !strings.HasPrefix(got, want) {
			t.Errorf("got\n%.200s\nwant\n%s", got, want)
		}
	}
}

func TestLineAcrossAGreenDoorwayCountsAll(t *testing.T) {
	source := withDoor(1) + "line = [{ points = [[6.1, 2], [6.1, 3]] }, { points = [[7, 0], [7, 5]] }]"
	if r := allOut(t, 1, source, "species.agents=30", "exit.at=[6, 2.5]", "exit.size=[0.2, 1]"); r.Lines[0].People != 30 || r.Lines[1].People != 0 || !within(r.Lines[0].Flow, r.Exits[0].Flow, 0.05) {
		t.Errorf("got %+v", r.Report)
	}
}

// The exits stay in reading order, which is what a script written for the first release expects of them.
func TestExitsHaveTheNumbersThatTheSceneGivesThem(t *testing.T) {
	source := painted(t, patch{white, 0, 0, 200, 100}, patch{green, 90, 0, 110, 5}) + "exit = [{ at = [10, 4], size = [1, 1] }, { at = [0, 2], size = [1, 1] }]"
	r := allOut(t, 1, source, "species.agents=5", "species.exits=[1]")
	if e := r.Exits; e[0].Number != 3 || e[1].Number != 2 || e[2].Number != 1 || e[2].People != 5 || r.Fates[0].Exit != 1 || !strings.Contains(r.Text(), "people/s\n1     9.5,") {
		t.Errorf("got %+v\n%s", r.Report, r.Text())
	}
}

func TestVerySlowWalkerIsNoJam(t *testing.T) {
	allOut(t, 1, testkit.WithAgents(t, "x,y\n6.5,2.5", withDoor(1)), "species.desired_speed=0.02")
}
