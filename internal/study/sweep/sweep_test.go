package sweep

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

const birds = "model = 'boids'\nseed = 7\nworld.size = [60, 60]\n[[species]]\nagents = 12\n[events]\nturn = { step = 2, set = 'species.cohesion', to = 3 }"

func TestListsAndRanges(t *testing.T) {
	s := testkit.Script(t, "word").Scene
	for text, want := range map[string]string{
		"trail.keep=0:0.4:0.1":                     "0|0.1|0.2|0.3|0.4",
		" Trail.Keep = 0.90 , 0.5:0.2:0.15":        "0.9|0.5|0.35|0.2",
		"trail.keep=0.5:0.2:-0.2":                  "0.5|0.3",
		"species.agents=1:3,10k:20k:5k,1M":         "1|2|3|10000|15000|20000|1000000",
		"trail.cap=2e4":                            "20000",
		"world.size=64x32,[128, 64]":               "[64, 32]|[128, 64]",
		"world.edge=wrap,BOUNCE":                   "wrap|bounce",
		`food.text=it's,"a, b",'12:30',=1+1,10:15`: "it's|a, b|12:30|=1+1|10:15",
	} {
		a, err := parseAxis(text, s)
		if got := strings.Join(a.values, "|"); err != nil || got != want {
			t.Errorf("%s gives %s and %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"trail.keep":             "KEY=A,B,C",
		"trail.kep=1":            `did you mean "keep"`,
		"trail.keep=0.5,2":       "must be from 0 to 1",
		"trail.keep=0.5,,0.6":    "a value is missing",
		"trail.keep=0,5,0,6":     "must be from 0 to 1",
		"trail.keep=0.5,0.50":    "0.5 twice",
		"trail.keep=0:0.1:1":     "has a step of 1, ",
		"trail.keep=0:1:0":       "more than 0",
		"trail.keep=0..1":        "FROM:TO:STEP",
		"trail.keep=0:inf:1":     "is no range",
		"trail.keep=0:1:1e-300":  "at most 10,000 values",
		"species.agents=1:2:0.5": "whole number",
	} {
		_, err := parseAxis(text, s)
		testkit.Refused(t, err, want)
	}
}

// trial is a sweep on the CPU, in a folder of its own, that counts its runs.
type trial struct {
	*Sweep
	done int
	said strings.Builder
}

func newTrial(t *testing.T, source string, changes runner.Changes, seeds int, varied ...string) *trial {
	t.Helper()
	script, err := scene.ReadScript(strings.NewReader(source), "test.toml", "")
	testkit.OK(t, err)
	plan, err := NewPlan(&files.Source{Script: script}, changes, varied, seeds, 5)
	testkit.OK(t, err)
	s := new(trial)
	s.Sweep = &Sweep{
		Plan: plan, Part: part.Whole, Table: filepath.Join(t.TempDir(), "t.csv"), CPU: true,
		Say:      func(format string, args ...any) { fmt.Fprintf(&s.said, format+"\n", args...) },
		Progress: func(int) func() { return func() { s.done++ } },
	}
	return s
}

func (s *trial) table(t *testing.T) []byte {
	t.Helper()
	text, err := os.ReadFile(s.Table)
	testkit.OK(t, err)
	return text
}

func TestEachRowIsThatOfItsOwnRun(t *testing.T) {
	s := newTrial(t, birds, runner.Changes{Scale: 2}, 2, "species.alignment=0,2", "world.edge=wrap,bounce")
	testkit.OK(t, s.Run(t.Context()))
	want := "species.alignment,world.edge,seed,state_hash,polarisation,milling,nearest_neighbour,groups\n"
	for run := range 8 {
		alignment, edge, seed := fmt.Sprint(run/4*2), []string{"wrap", "bounce"}[run/2%2], fmt.Sprint(7+run%2)
		alone := testkit.Play(t, birds, "species.alignment="+alignment, "world.edge="+edge, "seed="+seed, "world.size=120x120", "species.agents=48").Steps(5)
		values := measure.Of(alone.Scene(), alone.Rules(), alone.State())
		want += strings.Join(append([]string{alignment, edge, seed, alone.State().Hash()}, values.Cells(s.measures)...), ",") + "\n"
	}
	if got := string(s.table(t)); got != want {
		t.Errorf("it has\n%s\nand not\n%s", got, want)
	}
}

func TestTableCutAnywhereIsFinishedWithNoRunLostOrRepeated(t *testing.T) {
	s := newTrial(t, birds, runner.Changes{}, 2, "world.size=[60, 60],[70, 50]")
	testkit.OK(t, s.Run(t.Context()))
	whole := s.table(t)
	for cut := 0; cut <= len(whole); cut++ {
		if cut%9 != 0 && cut < len(whole) && !bytes.ContainsAny(whole[cut-1:cut+1], "\n\"") {
			continue
		}
		s.done = 0
		testkit.OK(t, os.WriteFile(s.Table, append(slices.Clone(whole[:cut]), make([]byte, cut%2*30)...), 0o666))
		testkit.OK(t, s.Run(t.Context()))
		if had := max(0, bytes.Count(whole[:cut], []byte("\n"))-1); !bytes.Equal(s.table(t), whole) || s.done != 4-had {
			t.Fatalf("with %d bytes and %d rows, it does %d runs, and leaves\n%s", cut, had, s.done, s.table(t))
		}
	}
	s.done = 0
	half := whole[:bytes.LastIndexByte(whole[:len(whole)-1], '\n')+1]
	testkit.OK(t, os.WriteFile(s.Table, append([]byte("\ufeff"), bytes.ReplaceAll(half, []byte("\n"), []byte("\r\n"))...), 0o666))
	if testkit.OK(t, s.Run(t.Context())); !bytes.Equal(s.table(t), whole) || s.done != 1 {
		t.Errorf("saved on Windows, it takes %d runs to make\n%s", s.done, s.table(t))
	}
}

func TestOtherTableIsReplacedOnlyByAWholeOne(t *testing.T) {
	first, second := newTrial(t, birds, runner.Changes{}, 2), newTrial(t, birds, runner.Changes{}, 300)
	testkit.OK(t, first.Run(t.Context()))
	second.Table = first.Table
	old := first.table(t)
	testkit.Refused(t, second.Run(t.Context()), "is of another sweep: it has --seeds 2 in place of --seeds 300")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	count := second.Progress
	second.Force, second.Progress = true, func(int) func() { return interrupt }
	if testkit.Refused(t, second.Run(ctx), "interrupted; ", "t.partial.csv has ", "the same command does the rest"); !bytes.Equal(first.table(t), old) {
		t.Error("the old table has changed")
	}
	second.Progress = count
	testkit.OK(t, second.Run(t.Context()))
	left, _ := filepath.Glob(filepath.Dir(first.Table) + "/*")
	if rows := bytes.Count(second.table(t), []byte("\n")) - 1; rows != 300 || second.done >= 300 || len(left) != 2 {
		t.Errorf("it has %d rows after %d more runs, and leaves %v", rows, second.done, left)
	}

	second.Force = false
	whole := second.table(t)
	for _, edit := range [][2]string{{string(whole), "my notes"}, {"\n8,", "\n9,"}, {"\n", ",mine\n"}, {",0.", ",0.1"}} {
		edited := bytes.Replace(whole, []byte(edit[0]), []byte(edit[1]), 1)
		testkit.OK(t, os.WriteFile(second.Table, edited, 0o666))
		if testkit.Refused(t, second.Run(t.Context()), "is not as this sweep wrote it"); !bytes.Equal(second.table(t), edited) {
			t.Error("the edit is lost")
		}
	}
	testkit.OK(t, os.WriteFile(second.Table, bytes.Replace(whole[:len(whole)-1], []byte(",0."), []byte(",0.1"), 1), 0o666))
	testkit.Refused(t, second.Run(t.Context()), "is not as this sweep wrote it")
}

func TestRefusedRunHasARowAndTheRestGoOn(t *testing.T) {
	s := newTrial(t, "model = 'crowd'\nworld.size = [4, 4]\nexit = [{ at = [0, 0], radius = 1 }]", runner.Changes{}, 1, "species.agents=2,900,3")
	s.Plot = filepath.Join(t.TempDir(), "p.svg")
	testkit.Refused(t, s.Run(t.Context()), "refused 1 run of 3")
	if rows := strings.Split(string(s.table(t)), "\n"); rows[2] != "900,1,,NaN,NaN,NaN,NaN,NaN" || len(rows[3]) < 40 || !strings.Contains(s.said.String(), "with species.agents = 900, seed = 1: ") {
		t.Errorf("it has %q, and says %s", rows, &s.said)
	}
	if plot, _ := os.ReadFile(s.Plot); !bytes.Contains(plot, []byte(">peak_density<")) || bytes.Contains(plot, []byte("NaN")) {
		t.Errorf("its plot is\n%s", plot)
	}
}

func TestSweepHoldsItsFilesAndKnowsThemByContent(t *testing.T) {
	t.Chdir(t.TempDir())
	const source = "model = 'boids'\nstart = 'a.csv'"
	var trials []*trial
	for _, agents := range []string{"x,y\n1,2\n", "x,y\n1,3\n"} {
		testkit.OK(t, os.WriteFile("a.csv", []byte(agents), 0o666))
		trials = append(trials, newTrial(t, source, runner.Changes{}, 2))
	}
	testkit.OK(t, os.Remove("a.csv"))
	testkit.OK(t, trials[0].Run(t.Context()))
	trials[1].Table = trials[0].Table
	testkit.Refused(t, trials[1].Run(t.Context()), "is of another sweep: it has the scene ")
}

func TestVariedFileThatChangesStopsTheSweep(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, x string) { testkit.OK(t, os.WriteFile(name, []byte("x,y\n1,"+x), 0o666)) }
	write("a.csv", "1")
	write("b.csv", "2")
	changed, gone := newTrial(t, "model = 'boids'", runner.Changes{}, 1, "start=a.csv,b.csv"), newTrial(t, "model = 'boids'", runner.Changes{}, 1, "start=a.csv,b.csv")
	write("b.csv", "3")
	testkit.Refused(t, changed.Run(t.Context()), "b.csv has changed since the sweep began", "has 1 of 2 runs")
	testkit.OK(t, os.Remove("b.csv"))
	testkit.Refused(t, gone.Run(t.Context()), "cannot read the agents in b.csv", "has 1 of 2 runs")
}

func TestTableThatAnotherStartHasTakenIsNotCalledWhole(t *testing.T) {
	s := newTrial(t, birds, runner.Changes{}, 3)
	s.Progress = func(int) func() {
		testkit.OK(t, output.Save(s.Table, true, output.Bytes(s.table(t))))
		return func() {}
	}
	testkit.Refused(t, s.Run(t.Context()), "appeared during the run", "t-2.csv")
}

func TestCrowdRunsUntilItIsOut(t *testing.T) {
	t.Chdir(t.TempDir())
	script := testkit.Script(t, testkit.WithAgents(t, "x,y\n2,2\n", "model = 'crowd'\nworld.size = [13, 4]\nexit = [{ at = [12.5, 2], size = [1, 4] }]\nspecies = [{ desired_speed_spread = 0 }]"))
	s := newTrial(t, birds, runner.Changes{}, 1)
	var err error
	s.Plan, err = NewPlan(&files.Source{Script: script}, runner.Changes{}, []string{"species.desired_speed=0.5,1"}, 1, -1)
	testkit.OK(t, err)
	testkit.OK(t, s.Run(t.Context()))
	testkit.OK(t, s.eachRow(s.Table, 0, 2, func(r row) error {
		speed, v := 0.5*float64(1+r.run), r.values
		if v[measure.Evacuated] != 1 || math.Abs(v[measure.LastOut]*speed-10) > 0.3 || math.Abs(v[measure.MeanSpeed]/speed-1) > 0.03 || math.Abs(v[measure.PeakDensity]-0.663) > 0.001 {
			t.Errorf("at %g m/s it has %v", speed, v.Cells(s.measures))
		}
		return nil
	}))
}

func TestSweepWarnsOfWhatItsTableHides(t *testing.T) {
	for want, s := range map[string]*trial{
		"--scale changes species.agents too":       newTrial(t, birds, runner.Changes{Scale: 2}, 1, "species.agents=4,5"),
		"the timeline sets species.1.cohesion too": newTrial(t, birds, runner.Changes{}, 1, "species.1.cohesion=1,2"),
		"two values of species.chase end in the":   newTrial(t, birds, runner.Changes{}, 2, "species.chase=1,2"),
		"two seeds end in the same state":          newTrial(t, testkit.WithAgents(t, "x,y,vx,vy\n1,1,1,0\n", "model = 'boids'"), runner.Changes{}, 2),
		"":                                         newTrial(t, birds, runner.Changes{}, 2, "species.alignment=1,2", "measure.link=1,2"),
	} {
		testkit.OK(t, s.Run(t.Context()))
		if said := s.said.String(); !strings.Contains(said, want) || strings.Contains(said, "warning") != (want != "") {
			t.Errorf("it should warn %q, and says %s", want, said)
		}
	}
}

func FuzzVary(f *testing.F) {
	s := testkit.Script(f, "ink").Scene
	f.Add("trail.keep=0:1:0.5,0.7")
	f.Add(`world.size=[1,2],"3x4"`)
	f.Fuzz(func(t *testing.T, text string) {
		if a, err := parseAxis(text, s); err == nil && (len(a.values) == 0 || len(a.values) != len(a.typed)) {
			t.Errorf("%q has the values %q", a.typed, a.values)
		}
	})
}
