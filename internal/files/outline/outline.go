// Package outline reads a walkable area from WKT or GeoJSON.
package outline

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/peterstace/simplefeatures/geom"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/plaintext"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

const maxBytes = 64 << 20

// Load reads a file's polygons, and joins them into one area.
func Load(path string) (*scene.Grid, error) {
	var text []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(plaintext.NewReader(file), maxBytes+1))
	}
	switch {
	case err != nil:
		return nil, msg.Inputf("cannot read the plan %s: %w; a path is relative to the scene file", path, msg.Cause(err))
	case len(text) > maxBytes:
		return nil, msg.Inputf("%s is over %s; export only the one floor", path, msg.Bytes(maxBytes))
	}
	read := readGeoJSON
	if output.Extension(path) == ".wkt" {
		read = readWKT
	}
	var (
		found  parts
		points []float64
	)
	if err = read(&found, text); err == nil {
		points, err = found.rings()
	}
	if err != nil {
		return nil, msg.Inputf("%s: %w", path, err)
	}
	return scene.OutlineGrid(points), nil
}

// parts are the polygons of a file.
type parts struct {
	floors, walls []geom.Geometry
	// levels are the storeys that its floors say they are on.
	levels []string
}

// add takes the polygons of a geometry and, if it is a wall, its lines.
func (p *parts) add(g geom.Geometry, isWall bool) error {
	to := &p.floors
	if isWall {
		to = &p.walls
	}
	for _, part := range g.Force2D().Dump() {
		if isWall && part.IsLineString() {
			p.stroke(part.DumpCoordinates())
		}
		if !part.IsPolygon() || part.DumpCoordinates().Length() == 0 {
			continue
		}
		if err := part.Validate(); err != nil {
			return fmt.Errorf("the polygon that starts at %s is not valid: %w; mend it with a GIS program's Make Valid", start(part), err)
		}
		*to = append(*to, part)
	}
	return nil
}

// stroke makes a wall of a line, 10 cm thick.
func (p *parts) stroke(line geom.Sequence) {
	for i := 1; i < line.Length(); i++ {
		from, to := line.GetXY(i-1), line.GetXY(i)
		along := to.Sub(from).Unit().Scale(0.05)
		from, to = from.Sub(along), to.Add(along)
		x, y := -along.Y, along.X
		corners := geom.NewSequence([]float64{from.X + x, from.Y + y, to.X + x, to.Y + y, to.X - x, to.Y - y, from.X - x, from.Y - y, from.X + x, from.Y + y}, geom.DimXY)
		if box := geom.NewPolygon([]geom.LineString{geom.NewLineString(corners)}); box.Validate() == nil {
			p.walls = append(p.walls, box.AsGeometry())
		}
	}
}

func start(polygon geom.Geometry) string {
	first := polygon.DumpCoordinates().GetXY(0)
	return fmt.Sprintf("(%.2f, %.2f)", first.X, first.Y)
}

// srid is what PostGIS puts before WKT.
var srid = regexp.MustCompile(`(?i)^\s*SRID=\d+;`)

func readWKT(p *parts, text []byte) error {
	g, err := geom.UnmarshalWKT(srid.ReplaceAllString(string(text), ""), geom.NoValidate{})
	if err != nil {
		return fmt.Errorf("it is not WKT: %s; it must hold one POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION", msg.Clip(err.Error()))
	}
	return p.add(g, false)
}

// object is a feature or a collection of them.
type object struct {
	Type       string
	Features   []object
	Geometry   json.RawMessage
	Properties json.RawMessage
}

// wallWord is the value of a property that marks a feature as solid, in IFC's terms or in plain ones.
var wallWord = regexp.MustCompile(`(?i)^"(ifc)?(wall|wallstandardcase|column|obstacle)s?"$`)

func readGeoJSON(p *parts, text []byte) error {
	var top object
	if err := json.Unmarshal(text, &top); err != nil {
		return fmt.Errorf("it is not GeoJSON: %w; export it again", err)
	}
	switch top.Type {
	case "FeatureCollection":
	case "Feature":
		top.Features = []object{top}
	default:
		top.Features = []object{{Geometry: text}}
	}
	for i, feature := range top.Features {
		if feature.Geometry == nil || string(feature.Geometry) == "null" {
			continue
		}
		g, err := geom.UnmarshalGeoJSON(feature.Geometry, geom.NoValidate{})
		if err != nil {
			return fmt.Errorf("feature %d is not GeoJSON: %s; export it again", i+1, msg.Clip(err.Error()))
		}
		var properties map[string]json.RawMessage           // whatever the file's author chose
		_ = json.Unmarshal(feature.Properties, &properties) // anything but an object has none
		isWall, floors := false, len(p.floors)
		for _, value := range properties {
			isWall = isWall || wallWord.Match(value)
		}
		if err := p.add(g, isWall); err != nil {
			return fmt.Errorf("feature %d: %w", i+1, err)
		}
		// Stairs list the levels that they join.
		if level := strings.Trim(string(properties["level"]), `"`); len(p.floors) > floors && level != "" && level != "null" && !strings.Contains(level, ";") {
			p.levels = append(p.levels, level)
		}
	}
	if slices.Sort(p.levels); len(slices.Compact(p.levels)) > 1 {
		return fmt.Errorf(`it has floors on several levels, such as %s and %s; export only one, as with ogr2ogr -where "level='%[1]s'"`, msg.Clip(p.levels[0]), msg.Clip(p.levels[1]))
	}
	return nil
}

// rings returns the floors less the walls, as x and y in turn. Each ring ends on its first point.
func (p *parts) rings() (points []float64, err error) {
	bounds := geom.NewGeometryCollection(p.floors).Envelope()
	if low, high, found := bounds.MinMaxXYs(); !found {
		return nil, errors.New("it has no polygon to walk on; give the walkable area as polygons, with a hole for each obstacle")
	} else if max(bounds.Width(), bounds.Height()) < 0.5 {
		return nil, fmt.Errorf("it is only %.2g across, so it seems to be in degrees; project it to metres, as with ogr2ogr -t_srs and its UTM zone", bounds.Width())
	} else if max(-low.X, -low.Y, high.X, high.Y) > scene.MaxCoordinate {
		return nil, fmt.Errorf("it has a coordinate beyond %s; its coordinates must be metres", msg.Count(int64(scene.MaxCoordinate)))
	}
	area, err := geom.UnionMany(p.floors)
	if len(p.walls) > 0 && err == nil {
		var walls geom.Geometry
		if walls, err = geom.UnionMany(p.walls); err == nil {
			area, err = geom.Difference(area, walls)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("its polygons cannot be joined: %w; dissolve them into one with a GIS program", err)
	}
	for _, ring := range area.Boundary().Dump() {
		corners := ring.DumpCoordinates()
		for i := range corners.Length() {
			points = append(points, corners.GetXY(i).X, corners.GetXY(i).Y)
		}
	}
	if len(points) == 0 {
		return nil, errors.New("its walls cover all of its floor; leave out the features that are not of this floor")
	}
	return points, nil
}
