package files

import (
	"path/filepath"

	"github.com/throng/throng/internal/files/csv"
	"github.com/throng/throng/internal/files/images"
	"github.com/throng/throng/internal/files/outline"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

const roomToLoad = 1 << 30

// Load is the scene.Loader that reads from the disk.
func Load(source scene.Source, dir string) (*scene.Grid, error) {
	// Each file is within its own limit, but a link may name thousands.
	if host.InBrowser && host.FreeMemory() < roomToLoad {
		return nil, msg.Inputf("its images and texts need more memory than a page has; use fewer or smaller ones, or the desktop program")
	}
	switch source.Kind {
	case scene.AgentsSource:
		rows, err := csv.Load(locate(source, dir), csv.Options{Most: scene.MaxAgents, InMetres: source.InMetres, Anchor: source.Anchor})
		return rows.Grid(), err
	case scene.PointsSource:
		points, err := csv.LoadPoints(locate(source, dir), source.Axes)
		return points.Grid(), err
	case scene.PlanSource:
		return images.LoadPlan(locate(source, dir), source.WallLightness)
	case scene.OutlineSource:
		return outline.Load(locate(source, dir))
	case scene.ColourSource:
		return images.LoadColours(locate(source, dir))
	case scene.ImageSource:
		return images.Load(locate(source, dir), source.Reading)
	}
	if source.Path == nil {
		return images.FromText(source.Text, "")
	}
	return images.FromText(source.Text, locate(source, dir))
}

// Named lists the files that a scene names.
func Named(s *scene.Scene) (paths []string) {
	for _, source := range s.Sources() {
		if source.Path != nil {
			paths = append(paths, locate(source, s.Dir))
		}
	}
	return paths
}

func locate(source scene.Source, dir string) string {
	if filepath.IsAbs(*source.Path) {
		return *source.Path
	}
	return filepath.Join(dir, filepath.FromSlash(*source.Path))
}
