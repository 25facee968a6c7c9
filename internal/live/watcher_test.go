package live

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/testkit"
)

func TestSavedFileReloadsByAnyPath(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	text := ""
	save := func(path string) {
		text += "#"
		testkit.OK(t, os.WriteFile(path, []byte(text), 0o666))
	}
	testkit.OK(t, errors.Join(os.Mkdir("real", 0o777), os.Symlink("real", "alias"), os.Symlink("real/a.toml", "link.toml")))
	save("real/a.toml")
	save("real/b.png")
	save("c.png")
	o := Options{Watch: "link.toml", Reload: func(string) (*runner.Show, error) { return nil, nil }}
	w := newWatcher(o, []string{"real/missing.png", "alias/b.png", filepath.Join(folder, "c.png")})

	for _, c := range []struct {
		what    string
		do      func()
		reloads bool
	}{
		{"nothing", func() {}, false},
		{"another file", func() { save("real/other.toml") }, false},
		{"a linked scene", func() { save("real/a.toml") }, true},
		{"a linked folder", func() { save("real/b.png") }, true},
		{"a folder spelt two ways", func() { save("c.png") }, true},
		{"a new file", func() { save("real/missing.png") }, true},
		{"a file moved aside", func() { testkit.OK(t, os.Rename("real/a.toml", "real/a.toml~")) }, false},
		{"its replacement", func() { save("real/a.toml") }, true},
		{"a link to another scene", func() { testkit.OK(t, errors.Join(os.Remove("link.toml"), os.Symlink("real/other.toml", "link.toml"))) }, true},
	} {
		c.do()
		w.look()
		_, early := w.poll()
		w.look()
		if _, reloads := w.poll(); early || reloads != c.reloads {
			t.Errorf("after %s, it reloads at once: %t, and after a rest: %t", c.what, early, reloads)
		}
	}
	if o.Take = "alias/other.toml"; newWatcher(o, nil) != nil {
		t.Error("it watches its own take")
	}
}
