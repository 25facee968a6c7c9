package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Layer is what a region is made of.
type Layer string

// The layers.
const (
	Food  Layer = "food"
	Light Layer = "light"
	Wall  Layer = "wall"
	Nest  Layer = "nest"
	Exit  Layer = "exit"
	Zone  Layer = "zone"
	Flow  Layer = "flow"
	Slow  Layer = "slow"
	Inlet Layer = "source"
	Gauge Layer = "line"
)

// IsArea reports whether each region of the layer acts by itself, where those of any other are drawn together on the ground.
func (l Layer) IsArea() bool { return l == Zone || l == Flow || l == Inlet || l == Gauge }

// Shape is a region's outline.
type Shape string

// The shapes.
const (
	Disc  Shape = "disc"
	Ring  Shape = "ring"
	Box   Shape = "box"
	Line  Shape = "line"
	Dots  Shape = "dots"
	Maze  Shape = "maze"
	Text  Shape = "text"
	Image Shape = "image"
	// Polygon is the inside of some rings. A point that returns to the first of its ring ends it, and a ring within another is a hole.
	Polygon Shape = "polygon"
	// Opening is a wall right across the x axis, with a round hole in it.
	Opening    Shape = "opening"
	Everywhere Shape = "everywhere"
	// Table is the weighted points in a file, and Galaxies are made up.
	Table    Shape = "table"
	Galaxies Shape = "galaxies"
)

var shapes = []Shape{Disc, Ring, Box, Line, Dots, Polygon, Maze, Opening, Text, Image, Table, Galaxies, Everywhere}

// Region is a part of the environment. Its lengths are in the world's units.
type Region struct {
	Layer        Layer
	Shape        Shape
	At           []float64
	Size         []float64
	Radius       float64
	Width        float64
	Points       []float64 // x and y in turn
	Rooms        []float64
	Loops        int64
	Text         string
	Font         string
	Image        string
	Table        string
	Count, Voids int64 // of galaxies
	Read         Reading
	Soft         float64
	Blur         float64
	Strength     float64
	Invert       bool
	Active       bool
	Only         []float64 // species, counted from 1

	Blend   Blend   // of a zone
	Hue     float64 // of a zone
	Current Current // of a flow
	Speed   float64 // of a slow area
	Rate    float64 // of a source
}

// HasPoints reports whether the shape is made from a list of points.
func (s Shape) HasPoints() bool { return s == Line || s == Dots || s == Polygon }

// IsCloud reports whether the shape is weighted points, each of which lies in one cell.
func (s Shape) IsCloud() bool { return s == Table || s == Galaxies }

// Applies reports whether the region is for a species, counted from 0.
func (r *Region) Applies(species int) bool {
	return len(r.Only) == 0 || slices.Contains(r.Only, float64(species+1))
}

// params lists the keys that the region's shape and layer use.
func (r *Region) params(s *Scene) []Param {
	const far = 2 * MaxSide
	farthest := float64(far)
	if s != nil && s.spec().inMetres {
		farthest = MaxCoordinate
	}
	at := list("at", &r.At, 2, 3, -farthest, farthest).scales(1).
		help("The centre, in cells or the world's other units, and not as a share. Empty is the middle of the world.")
	size := list("size", &r.Size, 2, 3, 0, far).scales(1).
		help("The sides. Text and images keep their proportions inside them. Empty is the world, or most of it for text.")
	radius := number("radius", &r.Radius, 10, 0, far).scales(1).
		help("The radius.")
	width := number("width", &r.Width, 4, 0, far).scales(1).
		help("The thickness of the stroke.")
	through := points("points", &r.Points, -farthest, farthest).scales(1).
		help("The points, such as [[0, 0], [10, 5]].")
	soft := number("soft", &r.Soft, 0, 0, far).scales(1).
		help("How far beyond its edge it fades out.")
	blur := number("blur", &r.Blur, 0, 0, 1000).scales(1).
		help("How far a text or an image is blurred.")
	active := toggle("active", &r.Active, true).
		help("Whether it is there at all. Set it on the timeline to open or close something.")
	only := list("only", &r.Only, 1, MaxSpecies, 1, MaxSpecies).layout().
		help("The species that it applies to, such as [2]. Empty is all. A wall or an exit has no such key.")
	if r.Layer == Gauge {
		return []Param{through, only}
	}
	slides := r.Layer == Zone || r.Layer == Flow
	if slides { // the others take too long to draw for a slider
		radius, width, soft, blur = radius.slider(0, 800), width.slider(0, 400), soft.slider(0, 600), blur.slider(0, 100)
		at.otherwise = func() []float64 { return []float64{s.World.Size[0] / 2, s.World.Size[1] / 2} }
	}

	params := []Param{choice("shape", &r.Shape, shapes...).layout().
		help("The outline. A region with `text`, `image`, `table`, `points` or `size` need not name it. In 3D, `disc` is a sphere.")}
	switch r.Shape {
	case Disc:
		params = append(params, at, radius, soft)
	case Ring, Opening:
		params = append(params, at, radius, width, soft)
	case Box:
		params = append(params, at, size, soft)
	case Line:
		params = append(params, through, width, soft)
	case Dots:
		params = append(params, through, radius, soft)
	case Polygon:
		params = append(params, through, soft)
	case Maze:
		params = append(params, at, size, width, soft, list("rooms", &r.Rooms, 2, 2, 1, 256, 8, 5).layout().
			help("The rooms across and down. The seed decides the doors."),
			integer("loops", &r.Loops, 0, 0, 1<<16).layout().
				help("Doors beyond those that give one way between any two rooms."))
	case Table:
		params = append(params, path("table", &r.Table).
			help("A CSV file of points in any units: x, y, and optionally z and weight."))
	case Galaxies:
		params = append(params,
			integer("count", &r.Count, 20_000, 1, 200_000).scales(2).layout().
				help("How many galaxies there are. The seed decides where."),
			integer("voids", &r.Voids, 200, 4, 2000).layout().
				help("How many empty bubbles they lie between."))
	case Everywhere:
		params = append(params, at)
	case Text:
		params = append(params, at, size, blur,
			text("text", &r.Text).
				help(`The words, in any script. "\n" starts a new line.`),
			path("font", &r.Font).
				help("A TTF, OTF or TTC file. What it lacks is set in Go Bold, or else in a font of the system's."))
	case Image:
		params = append(params, at, size, blur,
			path("image", &r.Image).
				help("A PNG, JPEG, WebP, TIFF, BMP, GIF, PGM, PBM or PPM file."),
			choice("read", &r.Read, ReadAuto, ReadDark, ReadBright, ReadAlpha).
				help("Which parts count. `auto` takes the opaque parts if some are clear; else the dark parts for a wall, and what differs from the border otherwise."))
	}
	strength := number("strength", &r.Strength, 1, 0, 1).
		help("How strong it is. A wall stands from 0.5 up.")
	if slides {
		strength = strength.slider(0, 1)
	}
	params = append(params, strength,
		toggle("invert", &r.Invert, false).
			help("Covers everything but the shape."),
		active,
	)
	if r.Layer != Wall && r.Layer != Exit {
		params = append(params, only)
	}
	switch r.Layer {
	case Zone:
		params = append(params, angle("hue", &r.Hue, 0, -180, 180).slider(-180, 180).picture().
			help("Turns the picture's hue here."))
		return append(params, r.Blend.params(s, noPreset)...)
	case Flow:
		return append(params, r.Current.params()...)
	case Slow:
		return append(params, number("speed", &r.Speed, 0.6, 0.05, 2.5).in("m/s").
			help("The speed here of someone whose desired speed is their species' mean. Others keep their share of it, and nobody speeds up."))
	case Inlet:
		return append(params, number("rate", &r.Rate, 1, 0, 50).in("/s").slider(0, 10).
			help("The people a second, of each species that it applies to, who come in while there is room."))
	}
	return params
}

// guessShape picks the shape that a key implies, for a region that names none.
func guessShape(name string) (Shape, bool) {
	switch name {
	case "radius":
		return Disc, true
	case "text":
		return Text, true
	case "image":
		return Image, true
	case "table":
		return Table, true
	case "points":
		return Line, true
	case "size":
		return Box, true
	}
	return "", false
}

func (r *Region) check(s *Scene) error {
	species := len(s.Species)
	for _, n := range r.Only {
		if n > float64(species) || n != math.Trunc(n) {
			return fmt.Errorf("a [[%s]] is only for species %g, but this scene's are numbered from 1 to %d", r.Layer, n, species)
		}
	}
	var missing string
	switch {
	case r.Shape == Text && r.Text == "":
		missing = "text"
	case r.Shape == Image && r.Image == "":
		missing = "image"
	case r.Shape.IsCloud() && (!s.HasTrail() || r.Layer.IsArea() || r.Invert):
		return fmt.Errorf("the shape %q is only for slime's [[food]], [[light]], [[wall]] and [[nest]], and cannot be inverted; choose another", r.Shape)
	case r.Shape == Table && r.Table == "":
		missing = "table"
	case r.Layer == Gauge && len(r.Points) < 4:
		return errors.New("a [[line]] needs the key points, with at least two, such as [[0, 0], [0, 5]]")
	case r.Shape.HasPoints() && len(r.Points) == 0:
		missing = "points"
	case r.Shape == Polygon && len(r.Points) < 6:
		return fmt.Errorf(`a [[%s]] with the shape "polygon" needs at least three points`, r.Layer)
	default:
		return nil
	}
	return fmt.Errorf("a [[%s]] with the shape %q needs the key %s", r.Layer, r.Shape, missing)
}
