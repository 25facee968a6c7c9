package scene

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/throng/throng/internal/mask"
	"github.com/throng/throng/internal/roster"
)

// Grid is an image, a text or a table of agents, decoded to bytes. Stored files carry their
// grids, so they do not depend on the originals, on fonts or on decoders.
type Grid = mask.Grid

// source is something that the scene names, and the way to decode it.
type source struct {
	name string
	path *string // the key that names the file, if there is one
	load func(path string) (*Grid, error)
}

// GridName is the name under which a text or image region's grid is kept.
func (r *Region) GridName() string {
	if r.Shape == Text {
		return "text:" + r.Text
	}
	return fmt.Sprintf("%s:%s", r.reading(), r.Image)
}

func (r *Region) reading() mask.Reading {
	if r.Read == mask.Auto && r.Layer == Wall {
		return mask.Drawn
	}
	return r.Read
}

// Roster returns the agents that the key start names, or nil.
func (s *Scene) Roster() roster.Roster {
	if s.Start == "" {
		return nil
	}
	return s.Grids["start:"+s.Start].Data
}

// Plan returns the floor plan, or nil.
func (s *Scene) Plan() *Grid { return s.Grids["plan:"+s.World.Plan] }

func (s *Scene) sources() []source {
	var sources []source
	if s.Start != "" {
		sources = append(sources, source{"start:" + s.Start, &s.Start, func(path string) (*Grid, error) {
			rows, err := roster.Load(path, MaxAgents)
			return &Grid{Width: roster.RowBytes, Height: rows.Len(), Data: rows}, err
		}})
	}
	if s.World.Plan != "" {
		sources = append(sources, source{"plan:" + s.World.Plan, &s.World.Plan, mask.LoadPlan})
	}
	for i := range s.Regions {
		switch r := &s.Regions[i]; r.Shape {
		case Text:
			sources = append(sources, source{r.GridName(), nil, func(string) (*Grid, error) { return mask.FromText(r.Text) }})
		case Image:
			sources = append(sources, source{r.GridName(), &r.Image, func(path string) (*Grid, error) { return mask.Load(path, r.reading()) }})
		}
	}
	return sources
}

func (s *Scene) locate(path *string) string {
	switch {
	case path == nil:
		return ""
	case filepath.IsAbs(*path):
		return *path
	}
	return filepath.Join(s.Dir, filepath.FromSlash(*path))
}

// GridNames lists the grids that the scene uses.
func (s *Scene) GridNames() []string {
	var names []string
	for _, src := range s.sources() {
		names = append(names, src.name)
	}
	return names
}

// Files lists the files that the scene names.
func (s *Scene) Files() []string {
	var files []string
	for _, src := range s.sources() {
		if src.path != nil {
			files = append(files, s.locate(src.path))
		}
	}
	return files
}

// Resolve decodes whatever the scene names and does not yet hold, and settles the scene.
func (s *Scene) Resolve() error {
	for _, src := range s.sources() {
		if s.Grids[src.name] == nil {
			grid, err := src.load(s.locate(src.path))
			if err != nil {
				return err
			}
			s.Grids[src.name] = grid
		}
	}
	if s.Start != "" {
		counts, err := s.Roster().Census(len(s.Species))
		if err != nil {
			return fmt.Errorf("%s: %w", s.Start, err)
		}
		for i, count := range counts {
			s.Species[i].Agents = count
		}
	}
	return s.Settle()
}

// Relocate rewrites the scene's paths so that they hold from another folder.
func (s *Scene) Relocate(dir string) error {
	from, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	before := s.sources()
	for _, src := range before {
		if src.path == nil || filepath.IsAbs(*src.path) {
			continue
		}
		moved, err := filepath.Abs(s.locate(src.path))
		if err != nil {
			return err
		}
		if relative, err := filepath.Rel(from, moved); err == nil {
			moved = relative
		}
		*src.path = filepath.ToSlash(moved)
	}
	grids := map[string]*Grid{}
	for i, src := range s.sources() {
		grids[src.name] = s.Grids[before[i].name]
	}
	s.Dir, s.Grids = dir, grids
	return nil
}

// SameGround reports whether two scenes have the same world, regions and grids.
func (s *Scene) SameGround(other *Scene) bool {
	sameGrid := func(name string) bool { return s.Grids[name] == other.Grids[name] }
	hasMaze := slices.ContainsFunc(s.Regions, func(r Region) bool { return r.Shape == Maze })
	names := s.GridNames()
	return s.Model == other.Model && slices.Equal(s.World.Size, other.World.Size) && (!hasMaze || s.Seed == other.Seed) &&
		reflect.DeepEqual(s.Regions, other.Regions) && slices.Equal(names, other.GridNames()) &&
		!slices.ContainsFunc(names, func(name string) bool { return !sameGrid(name) })
}
