package design

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/testkit"
)

func TestNoticesAreOfAllThatIsLinkedAndNoneMayLackOne(t *testing.T) {
	script, err := filepath.Abs("../../scripts/notices")
	testkit.OK(t, err)
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod":               "module program\ngo 1.26\nrequire some.test/lib v1.0.0\nreplace some.test/lib => ./lib",
		"main.go":              "package main\nimport _ \"some.test/lib/used\"\nfunc main() {}",
		"lib/go.mod":           "module some.test/lib\ngo 1.26",
		"lib/LICENSE":          "the module's terms",
		"lib/PATENTS":          "a grant",
		"lib/used/used.go":     "package used\nimport \"C\"",
		"lib/used/c/COPYING":   "the C code's terms",
		"lib/unused/LICENSE":   "idle terms",
		"lib/unused/unused.go": "package unused",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text + "\n")}
	}
	notices := func() (string, error) {
		command := exec.Command(script, ".")
		command.Dir, command.Env = t.TempDir(), append(os.Environ(), "CGO_ENABLED=1", "GOWORK=off")
		testkit.OK(t, os.CopyFS(command.Dir, files))
		out, err := command.CombinedOutput()
		return string(out), err
	}

	out, err := notices()
	for text, wanted := range map[string]bool{"The Go Authors": true, "the module's terms": true, "a grant": true, "the C code's terms": true, "idle terms": false} {
		if err != nil || strings.Contains(out, text) != wanted {
			t.Fatalf("%q is wanted: %t, but it ends with %v, and prints:\n%s", text, wanted, err, out)
		}
	}

	files["font.go"] = &fstest.MapFile{Data: []byte("package main\nimport _ \"embed\"\n//go:embed a.ttf\nvar font []byte\n")}
	files["a.ttf"] = &fstest.MapFile{}
	refused := func(part string) {
		if out, err := notices(); err == nil || !strings.Contains(out, part+" has no licence notice") {
			t.Errorf("with no licence for %s, it ends with %v, and prints:\n%s", part, err, out)
		}
	}
	delete(files, "lib/used/c/COPYING") // which is below the program's folder too
	delete(files, "lib/unused/LICENSE")
	delete(files, "lib/LICENSE")
	refused("program")
	delete(files, "font.go")
	refused("some.test/lib/used")
}
