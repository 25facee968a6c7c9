package output_test

import (
	"os"
	"testing"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/testkit"
)

func TestResultIsKeptWhenItsTargetIsOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a.png", "earlier")
	viewer, err := os.Open("a.png")
	testkit.OK(t, err)
	defer viewer.Close()
	testkit.Refused(t, output.Save("a.png", true, text("new")), "open in another program", "the new one is a-2.png")
	folderHas(t, map[string]string{"a.png": "earlier", "a-2.png": "new"})
}
