package output_test

import (
	"errors"
	"io"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/testkit"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func put(t *testing.T, name, s string) {
	t.Helper()
	testkit.OK(t, os.WriteFile(name, []byte(s), 0o666))
}

// folder returns what each file here holds.
func folder(t *testing.T) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(".")
	testkit.OK(t, err)
	held := map[string]string{}
	for _, entry := range entries {
		if s, err := os.ReadFile(entry.Name()); err == nil {
			held[entry.Name()] = string(s)
		}
	}
	return held
}

func folderHas(t *testing.T, want map[string]string) {
	t.Helper()
	if got := folder(t); !maps.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

func TestFailedSaveLeavesTheEarlierFile(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "state.throng", "earlier")
	testkit.Refused(t, output.Save("state.throng", true, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		if folder(t)["state.throng"] != "earlier" {
			t.Error("the earlier file changed while the new one was being written")
		}
		return errors.New("no space left")
	}), "state.throng: no space left")
	folderHas(t, map[string]string{"state.throng": "earlier"})
}

func TestFileThatAppearsDuringARunIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.OK(t, output.Check("a.csv", false))
	put(t, "a.csv", "theirs")
	testkit.Refused(t, output.Save("a.csv", false, text("ours")), "another a.csv appeared", "the new one is a-2.csv")
	folderHas(t, map[string]string{"a.csv": "theirs", "a-2.csv": "ours"})
}

func TestRunsToOneNameLoseNoResult(t *testing.T) {
	t.Chdir(t.TempDir())
	const results = "abcdefgh"
	var runs sync.WaitGroup
	for _, result := range results {
		runs.Go(func() { _ = output.Save("a.csv", false, text(string(result))) })
	}
	runs.Wait()
	left := results
	for _, result := range folder(t) {
		left = strings.Replace(left, result, "", 1)
	}
	if left != "" || len(folder(t)) != len(results) {
		t.Errorf("%q are lost from %q", left, folder(t))
	}
}

func TestRecordingsToOneNameGrowApart(t *testing.T) {
	t.Chdir(t.TempDir())
	first, a, err := output.Record("a.y4m", false)
	testkit.OK(t, err)
	second, b, err := output.Record("a.y4m", false)
	testkit.OK(t, errors.Join(err, second.Fill(b, text("second")), first.Fill(a, text("first")), first.Finish()))
	testkit.Refused(t, second.Finish(), "the new one is a-2.y4m")
	folderHas(t, map[string]string{"a.y4m": "first", "a-2.y4m": "second"})
}
