package files

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/scene"
)

// SaveScene writes a scene to a new file as tidy TOML, with the strokes that were painted on it.
// It names the files that the scene came with or, if any is gone, carries their grids.
func SaveScene(path string, s *scene.Scene, strokes []*scene.Paint) error {
	s = s.Clone()
	if err := relocate(s, filepath.Dir(path)); err != nil {
		return err
	}
	var events []scene.Event
	if slices.ContainsFunc(Named(s), func(file string) bool { _, err := os.Stat(file); return err != nil }) {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(s.GridNames()))) {
			events = append(events, scene.Event{Action: &scene.Define{Name: name, Grid: s.Grids[name]}})
		}
	}
	for _, stroke := range strokes {
		events = append(events, scene.Event{Action: stroke})
	}
	return output.Save(path, false, func(w io.Writer) error {
		_, err := io.WriteString(w, (&scene.Script{Scene: s, Events: events}).Commented())
		return err
	})
}

// relocate rewrites a scene's paths so that they hold from another folder.
func relocate(s *scene.Scene, dir string) error {
	from, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	before := s.Sources()
	for _, source := range before {
		if source.Path == nil || filepath.IsAbs(*source.Path) {
			continue
		}
		moved, err := filepath.Abs(locate(source, s.Dir))
		if err != nil {
			return err
		}
		if relative, err := filepath.Rel(from, moved); err == nil {
			moved = relative
		}
		*source.Path = filepath.ToSlash(moved)
	}
	grids := map[string]*scene.Grid{}
	for i, source := range s.Sources() {
		grids[source.Name] = s.Grids[before[i].Name]
	}
	s.Dir, s.Grids = dir, grids
	return nil
}
