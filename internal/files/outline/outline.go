// Package outline reads a walkable area from WKT or GeoJSON.
package outline

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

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
type parts struct{ floors, walls []geom.Geometry }

// add takes the polygons of a geometry, and leaves its points and lines.
func (p *parts) add(g geom.Geometry, isWall bool) error {
	to := &p.floors
	if isWall {
		to = &p.walls
	}
	for _, part := range g.Force2D().Dump() {
		if !part.IsPolygon() || part.IsEmpty() {
			continue
		}
		if err := part.Validate(); err != nil {
			return fmt.Errorf("the polygon that starts at %s is not valid: %w; mend it with a GIS program's Make Valid", start(part), err)
		}
		*to = append(*to, part)
	}
	return nil
}

func start(polygon geom.Geometry) string {
	first := polygon.DumpCoordinates().GetXY(0)
	return fmt.Sprintf("(%.2f, %.2f)", first.X, first.Y)
}

func readWKT(p *parts, text []byte) error {
	g, err := geom.UnmarshalWKT(string(text), geom.NoValidate{})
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
	Properties map[string]json.RawMessage // whatever the file's author chose
}

// wallWord is the value of a property that marks a feature as solid, in IFC's terms or in plain ones.
var wallWord = regexp.MustCompile(`(?i)^"(ifc)?(wall|wallstandardcase|column|obstacle)"$`)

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
		isWall := false
		for _, value := range feature.Properties {
			isWall = isWall || wallWord.Match(value)
		}
		if err := p.add(g, isWall); err != nil {
			return fmt.Errorf("feature %d: %w", i+1, err)
		}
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
