package cpuref_test

import (
	"slices"
	"testing"

	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

const colony = `model = "physarum"
world = { size = [60, 40], exclusive = true, edge = "bounce" }
growth = { active = true, start = 0.2 }
[[species]]
agents = 900
spawn = "disc"
spawn_radius = 0.1
`

type cell [2]int

func cellsOf(run testkit.Run) map[int]cell {
	cells := map[int]cell{}
	for id, a := range run.State().Rows(run.Rules()) {
		cells[id] = cell{int(a[1]), int(a[2])}
	}
	return cells
}

// Agents that do not move stay in their own cells, so the state before a step is all that the rules read.
func TestGrowthFollowsJonessCounts(t *testing.T) {
	run, births, deaths, parents := testkit.Play(t, colony, "species.speed=0", "species.spawn_radius=0.3", "growth.sparse=30", "growth.crowded=12", "growth.start=0.15"), 0, 0, 0
	for range 8 {
		before := cellsOf(run.Steps(2))
		after := cellsOf(run.Steps(1))
		within := func(c cell, reach int, wanted func(cell) bool) (count int) {
			for _, other := range before {
				count += int(rules.Flag(max(other[0]-c[0], c[0]-other[0], other[1]-c[1], c[1]-other[1]) <= reach && (wanted == nil || wanted(other))))
			}
			return count
		}
		divides := func(c cell) bool { return within(c, 4, nil) <= 30 && within(c, 2, nil) <= 12 }
		taken, firstFree := map[cell]bool{}, 900
		for id := range 900 {
			was, lived := before[id]
			now, lives := after[id]
			switch {
			case lives && taken[now]:
				t.Fatalf("two agents are on %v", now)
			case lived && lives == (within(was, 2, nil) > 12):
				t.Fatalf("agent %d has %d in its 5×5, and lives is %t", id, within(was, 2, nil), lives)
			case lived:
				deaths, parents = deaths+int(rules.Flag(!lives)), parents+int(rules.Flag(divides(was)))
			case !lives:
				firstFree = min(firstFree, id)
			case id > firstFree || within(now, 0, nil) > 0 || within(now, 1, divides) == 0:
				t.Fatalf("agent %d is born on %v, though id %d is free, the cell is taken, or it has no parent", id, now, firstFree)
			default:
				births++
			}
			taken[now] = taken[now] || lives
		}
	}
	if deaths < 20 || births < parents/3 || births > parents {
		t.Errorf("there were %d deaths, and %d births to %d parents", deaths, births, parents)
	}
}

func TestGrowthStopsAtItsLimits(t *testing.T) {
	for want, settings := range map[int][]string{
		300: {"species.agents=300", "growth.sparse=40", "growth.crowded=25"},
		180: {"growth.rate=0", "growth.crowded=25"},
		1:   {"growth.start=0", "growth.sparse=0"},
	} {
		if alive := len(cellsOf(testkit.Play(t, colony, settings...).Steps(90))); alive != want {
			t.Errorf("%v leaves %d alive, want %d", settings, alive, want)
		}
	}
	if alive := len(cellsOf(testkit.Play(t, colony+"[[light]]\nshape = 'everywhere'", "growth.crowded=25").Steps(30))); alive != 180 {
		t.Errorf("in the light, 180 agents become %d", alive)
	}
}

func TestTubesResumeFromEveryStepOfTheirRound(t *testing.T) {
	script := testkit.Script(t, colony+"[[food]]\nshape = 'dots'\npoints = [[30, 20], [20, 14], [41, 25]]\nradius = 2\n[tubes]\nactive = true\nyouth = 10\nmemory = 30\n"+
		"[events]\n1 = { step = 40, set = 'tubes.flux', to = 0.5, over = 20 }")
	run := testkit.PlayScript(t, script).Steps(40)
	var resumed []testkit.Run
	for range 17 {
		resumed = append(resumed, testkit.Resume(t, script, &player.Checkpoint{Step: run.Step(), State: run.State()}))
		run.Steps(1)
	}
	want := run.Steps(40).State()
	if _, _, tubes := run.Rules().Layout().Split(want); slices.Max(tubes[len(tubes)/2:][:len(tubes)/4]) == 0 {
		t.Fatal("no tube has any width")
	}
	for i, other := range resumed {
		if other.Steps(57-i).State().Hash() != want.Hash() {
			t.Errorf("the run differs once it is resumed from step %d", 40+i)
		}
	}
}

func TestColonyLivesThroughAChangeOfItsTrail(t *testing.T) {
	const source = colony + "[tubes]\nactive = true\n[events]\n"
	want := testkit.Play(t, source).Steps(70).State()
	got := testkit.Play(t, source+"1 = { step = 50, set = 'trail.trace', to = true }").Steps(70).State()
	if !slices.Equal(got.Agents, want.Agents) || !slices.Equal(got.Cells[len(got.Cells)-600:], want.Cells[len(want.Cells)-600:]) {
		t.Error("keeping a trace has changed the agents, or their tubes")
	}
}
