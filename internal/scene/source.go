package scene

import (
	"fmt"
	"reflect"
	"slices"
)

// Reading is which parts of an image count.
type Reading string

// The readings.
const (
	ReadAuto   Reading = "auto"  // by alpha if parts are clear, else the dark or the bright, whichever the border is not
	ReadDrawn  Reading = "drawn" // by alpha if parts are clear and none is both opaque and bright, else the dark
	ReadDark   Reading = "dark"
	ReadBright Reading = "light"
	ReadAlpha  Reading = "alpha"
)

// SourceKind is what a Source decodes to.
type SourceKind int

// The kinds of source.
const (
	AgentsSource SourceKind = iota
	PlanSource
	ImageSource
	TextSource
	ColourSource
	OutlineSource
	PointsSource
)

// Source is a file or a text that the scene names, and needs as a grid.
type Source struct {
	Kind SourceKind
	Name string // of its grid
	// Path points to the key that names the file, relative to the scene's Dir. A text's file is its font, and Path is nil if it names none.
	Path    *string
	Text    string
	Reading Reading
	// InMetres is set for the agents of a world whose lengths are real ones.
	InMetres bool
	// Anchor is the place that the agents' table is to count from.
	Anchor [2]float64
	// WallLightness is a plan's key of that name.
	WallLightness float64
	// Axes is those of the world, which decide what the columns of a table with no header are.
	Axes int
}

// Loader decodes a source of a scene whose paths are relative to dir.
type Loader func(source Source, dir string) (*Grid, error)

// Sources lists all that the scene needs as grids.
func (s *Scene) Sources() (sources []Source) {
	if w := &s.World; w.Plan != "" {
		sources = append(sources, w.planSource())
	}
	if s.Start != "" {
		sources = append(sources, Source{Kind: AgentsSource, Name: AgentsGridName(s.Start), Path: &s.Start, InMetres: s.spec().inMetres})
	}
	if s.Look.Image != "" {
		sources = append(sources, Source{Kind: ColourSource, Name: colourGridName(s.Look.Image), Path: &s.Look.Image})
	}
	for i := range s.Regions {
		switch r := &s.Regions[i]; r.Shape {
		case Text:
			source := Source{Kind: TextSource, Name: s.GridName(r), Text: r.Text}
			if r.Font != "" {
				source.Path = &r.Font
			}
			sources = append(sources, source)
		case Image:
			sources = append(sources, Source{Kind: ImageSource, Name: s.GridName(r), Path: &r.Image, Reading: r.reading()})
		case Table:
			sources = append(sources, Source{Kind: PointsSource, Name: s.GridName(r), Path: &r.Table, Axes: max(len(s.World.Size), 2)})
		}
	}
	return sources
}

// GridNames lists the grids that the scene uses.
func (s *Scene) GridNames() (names []string) {
	for _, source := range s.Sources() {
		names = append(names, source.Name)
	}
	return names
}

// GridName is the name under which a region's text, image or table is kept.
func (s *Scene) GridName(r *Region) string {
	switch {
	case r.Shape == Table:
		return fmt.Sprintf("points%d:%s", max(len(s.World.Size), 2), r.Table)
	case r.Shape != Text:
		return string(r.reading()) + ":" + r.Image
	case r.Font != "":
		return "font:" + r.Font + "\n" + r.Text // no path has a line break
	}
	return "text:" + r.Text
}

func (r *Region) reading() Reading {
	if r.Read == ReadAuto && r.Layer == Wall {
		return ReadDrawn
	}
	return r.Read
}

// AgentsGridName is the name under which the agents are kept, given the value of the key start.
func AgentsGridName(start string) string { return "start:" + start }

func (f *Floor) planSource() Source {
	source := Source{Kind: PlanSource, Name: f.planGridName(), Path: &f.Plan, WallLightness: f.WallLightness}
	if IsOutline(f.Plan) {
		source.Kind = OutlineSource
	}
	return source
}

// MaxColourSide bounds the image that colours are taken from, since every stored file carries it. A larger one is averaged down.
const MaxColourSide = 2048

func colourGridName(image string) string { return "colours:" + image }

// Colours returns the image that look.image names, or nil. Its grid has three bytes to a pixel: red, green and blue.
func (s *Scene) Colours() *Grid { return s.Grids[colourGridName(s.Look.Image)] }

// AgentTable returns the agents that the key start names, or nil.
func (s *Scene) AgentTable() AgentTable {
	if s.Start == "" {
		return nil
	}
	return s.Grids[AgentsGridName(s.Start)].Data
}

// Resolve has a loader decode whatever the scene names and does not yet hold, and settles the scene.
func (s *Scene) Resolve(load Loader) error {
	for _, source := range s.Sources() {
		if s.Grids[source.Name] == nil {
			if source.Kind == AgentsSource && IsOutline(s.World.Plan) {
				frame, _ := frameOf(s.Outline())
				source.Anchor = frame.Anchor()
			}
			grid, err := load(source, s.Dir)
			if err != nil {
				return err
			}
			s.Grids[source.Name] = grid
		}
		if source.Kind == PointsSource && !Points(s.Grids[source.Name].Data).isWhole() {
			return fmt.Errorf("the grid of %s %w", *source.Path, errDamaged)
		}
	}
	if colours := s.Colours(); colours != nil && (colours.Width%3 != 0 || max(colours.Width/3, colours.Height) > MaxColourSide) {
		return fmt.Errorf("the grid of %s %w", s.Look.Image, errDamaged)
	}
	if s.Start != "" {
		counts, err := s.AgentTable().Census(len(s.Species))
		if err != nil {
			return fmt.Errorf("%s: %w", s.Start, err)
		}
		for i, count := range counts {
			s.Species[i].Agents = count
		}
	}
	return s.Settle()
}

// SameGround reports whether two scenes have the same world, and the same regions and grids on its ground.
// Between copies that an Editor made, it need not read the regions.
func (s *Scene) SameGround(other *Scene) bool {
	differs := func(name string) bool { return s.Grids[name] != other.Grids[name] }
	switch {
	case s.Model != other.Model || !slices.Equal(s.World.Size, other.World.Size) || len(s.Species) != len(other.Species):
		return false
	case s.World.Margin != other.World.Margin || s.World.Upward != other.World.Upward:
		return false
	case s.Start != other.Start || differs(AgentsGridName(s.Start)):
		return false
	case s.Grids[s.World.planGridName()] != other.Grids[other.World.planGridName()] || s.World.Speck != other.World.Speck:
		return false
	case !slices.EqualFunc(s.Species, other.Species, func(a, b Species) bool { return slices.Equal(a.Walker.Exits, b.Walker.Exits) }):
		return false
	case s.Seed != other.Seed && slices.ContainsFunc(s.Regions, func(r Region) bool { return r.Shape == Maze || r.Shape == Galaxies }):
		return false
	}
	return sameArray(s.Regions, other.Regions) || slices.EqualFunc(s.ground(), other.ground(), func(a, b *Region) bool {
		return reflect.DeepEqual(a, b) && !differs(s.GridName(a))
	})
}

func (s *Scene) ground() (regions []*Region) {
	for i := range s.Regions {
		if !s.Regions[i].Layer.IsArea() {
			regions = append(regions, &s.Regions[i])
		}
	}
	return regions
}
