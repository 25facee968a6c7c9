package store

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// SaveScene writes a scene as tidy TOML, with the strokes that were painted on it.
// It names the files that the scene came with or, if any is gone, carries their grids.
func SaveScene(path string, s *scene.Scene, strokes []*scene.Paint) error {
	s = s.Clone()
	if err := s.Relocate(filepath.Dir(path)); err != nil {
		return err
	}
	var events []scene.Event
	if slices.ContainsFunc(s.Files(), func(file string) bool { _, err := os.Stat(file); return err != nil }) {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(s.GridNames()))) {
			events = append(events, scene.Event{Action: &scene.Define{Name: name, Grid: s.Grids[name]}})
		}
	}
	for _, stroke := range strokes {
		events = append(events, scene.Event{Action: stroke})
	}
	return Save(path, func(w io.Writer) error {
		_, err := io.WriteString(w, (&scene.Script{Scene: s, Events: events}).Commented())
		return err
	})
}
