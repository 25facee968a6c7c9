package files

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
)

// SaveScene writes a scene to a new file as tidy TOML, with the strokes that were painted on it.
func SaveScene(path string, s *scene.Scene, strokes []*scene.Paint) error {
	text, err := SceneText(&scene.Script{Scene: s, Events: Painting(strokes)}, filepath.Dir(path))
	if err != nil {
		return err
	}
	return output.Save(path, false, output.Bytes([]byte(text)))
}

// Painting returns the events that paint some strokes at the start.
func Painting(strokes []*scene.Paint) (events []scene.Event) {
	for _, stroke := range strokes {
		events = append(events, scene.Event{Action: stroke})
	}
	return events
}

// Defining returns the events that carry a scene's grids.
func Defining(s *scene.Scene) (events []scene.Event) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(s.GridNames()))) {
		events = append(events, scene.Event{Action: &scene.Define{Name: name, Grid: s.Grids[name]}})
	}
	return events
}

// SceneText returns a resolved script as tidy TOML, for a file in a folder. It names the files that the scene came with.
// It carries their grids if any is gone, if the timeline knows them by their old names, or if a browser is to save it far from them.
func SceneText(script *scene.Script, dir string) (string, error) {
	s, carries := script.Scene.Clone(), host.InBrowser || timelineNamesFiles(script)
	if !carries {
		if err := relocate(s, dir); err != nil {
			return "", err
		}
	}
	var events []scene.Event
	if carries || slices.ContainsFunc(Named(s), func(file string) bool { _, err := os.Stat(file); return err != nil }) {
		events = Defining(s)
	}
	return (&scene.Script{Scene: s, Events: append(events, script.Events...)}).Commented(), nil
}

func timelineNamesFiles(script *scene.Script) bool {
	sources := script.Scene.Sources()
	return slices.ContainsFunc(script.Events, func(e scene.Event) bool {
		switch a := e.Action.(type) {
		case *scene.Define, *scene.Morph:
			return true
		case *scene.Set:
			return slices.ContainsFunc(sources, func(s scene.Source) bool { return s.Path != nil && *s.Path == a.To.Text })
		}
		return false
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
