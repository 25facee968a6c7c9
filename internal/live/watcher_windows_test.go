package live

import (
	"os"
	"testing"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/testkit"
)

func TestSavedFileReloadsInAnotherLetterCase(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.OK(t, os.WriteFile("Scene.toml", nil, 0o666))
	w := newWatcher(Options{Watch: "SCENE.TOML", Reload: func(string) (*runner.Show, error) { return nil, nil }}, nil)
	for _, saved := range []bool{false, true} {
		if saved {
			testkit.OK(t, os.WriteFile("Scene.toml", []byte("#"), 0o666))
		}
		w.look()
		w.look()
		if _, reloads := w.poll(); reloads != saved {
			t.Errorf("saved: %t, but reloads: %t", saved, reloads)
		}
	}
}
