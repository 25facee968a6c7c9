//go:build unix

package output_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/testkit"
)

func TestLinkIsWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "real.csv", "earlier")
	testkit.OK(t, errors.Join(os.Mkdir("in", 0o777), os.Symlink("../real.csv", "in/link.csv"), os.Symlink("../new.csv", "in/dangling.csv")))
	testkit.OK(t, errors.Join(output.Save("in/link.csv", true, text("one")), output.Save("in/dangling.csv", false, text("two"))))
	folderHas(t, map[string]string{"real.csv": "one", "new.csv": "two"})
	for _, link := range []string{"in/link.csv", "in/dangling.csv"} {
		_, err := os.Readlink(link)
		testkit.OK(t, err)
	}
}

func TestPrivateFileStaysPrivate(t *testing.T) {
	t.Chdir(t.TempDir())
	private := func(name string) {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is %v: %v", name, info, err)
		}
	}
	testkit.OK(t, os.WriteFile("a.csv", nil, 0o600))
	testkit.OK(t, output.Save("a.csv", true, func(io.Writer) error {
		private("a.partial.csv")
		return nil
	}))
	private("a.csv")
}

func TestLongestNameIsWritten(t *testing.T) {
	for _, name := range []string{strings.Repeat("a", 246) + ".csv", strings.Repeat("a", 251) + ".csv", strings.Repeat("粘", 83) + ".csv"} {
		t.Chdir(t.TempDir())
		testkit.OK(t, errors.Join(output.Check(name, false), output.Save(name, false, text("one")), output.Save(name, true, text("two"))))
		folderHas(t, map[string]string{name: "two"})
	}
	testkit.Refused(t, output.Check(strings.Repeat("a", 300)+".csv", false), "name too long", "choose another name")
}

func TestFileThatWasDeletedIsNotCalledSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	draft, file, err := output.Record("a.y4m", false)
	testkit.OK(t, errors.Join(err, os.Remove("a.y4m"), draft.Fill(file, text("frames"))))
	testkit.Refused(t, draft.Finish(), "a.y4m was moved or deleted")
}

func TestRecordingIsKeptWhenAnotherFileTakesItsPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	ours, file, err := output.Record("a.y4m", false)
	testkit.OK(t, err)
	testkit.OK(t, text("ours")(file))
	testkit.OK(t, output.Save("a.y4m", true, text("theirs")))
	testkit.OK(t, ours.End(file))
	testkit.Refused(t, ours.Finish(), "the new one is a-2.y4m")
	folderHas(t, map[string]string{"a.y4m": "theirs", "a-2.y4m": "ours"})
}
