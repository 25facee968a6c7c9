package compat

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

// reopen plays a file to its step, from its checkpoint if it has one, and returns what it had to say of itself.
func reopen(t *testing.T, path string) (run testkit.Run, warnings []string) {
	t.Helper()
	source, err := files.Open(path)
	testkit.OK(t, err)
	testkit.OK(t, player.Resolve(source.Script, scene.FullHD, files.Load))
	end, _ := source.Script.End()
	run = testkit.Resume(t, source.Script, source.Checkpoint)
	return run.Steps(int(end - run.Step())), source.Script.Warnings
}

// The player itself must not warn, as it would of a hash that differs.
func TestCrowdOfTheFirstReleaseSaysOnceThatItWasCorrected(t *testing.T) {
	for name, want := range map[string]string{
		"v1-picture.png":  "8bd8eab0d57acc4692e3b5a1628ecf81",
		"v1-crowd.throng": "361f2faf3d25326d14e4e580a3c6080f",
	} {
		run, warnings := reopen(t, "testdata/"+name)
		if len(warnings) != 1 || !strings.Contains(warnings[0], "before the crowd model was corrected") {
			t.Errorf("%s warns %q", name, warnings)
		}
		if got := run.Steps(20).State().Hash(); got != want {
			t.Errorf("%s reaches %s, want %s", name, got, want)
		}
	}
}

// v1-crowd.csv is what the first release wrote of the same state.
func TestCheckpointOfTheFirstReleaseHasEveryoneWhereTheyWere(t *testing.T) {
	run, _ := reopen(t, "testdata/v1-crowd.throng")
	want, err := os.ReadFile("testdata/v1-crowd.csv")
	testkit.OK(t, err)
	var got bytes.Buffer
	testkit.OK(t, files.FormatOf(".csv").Write(&got, &files.Snapshot{Script: run.Take(), Rules: run.Rules(), State: run.State()}))
	if !bytes.Equal(got.Bytes(), want) {
		t.Errorf("the people are\n%s", &got)
	}
	for id, p := range rules.ReadPeople(nil, run.State().Agents) {
		if isOut := id == 0 || id == 2 || id == 3; p.IsOut() != isOut || isOut && (p.Left == 0 || p.Left > 300) {
			t.Errorf("person %d is %+v", id, p)
		}
	}
}

func TestRunThatGoesOnFromSuchACheckpointReplays(t *testing.T) {
	run, _ := reopen(t, "testdata/v1-crowd.throng")
	take, path := run.Steps(30).Take(), filepath.Join(t.TempDir(), "later.throng")
	testkit.OK(t, output.Save(path, false, func(w io.Writer) error {
		return files.FormatOf(path).Write(w, &files.Snapshot{Script: take, State: run.State()})
	}))
	resumed, warnings := reopen(t, path)
	want := run.Steps(10).State().Hash()
	if len(warnings) > 0 || resumed.Steps(10).State().Hash() != want || testkit.PlayScript(t, take).Steps(340).State().Hash() != want {
		t.Errorf("the checkpoint or its take goes on to another state, and warns %q", warnings)
	}
}
