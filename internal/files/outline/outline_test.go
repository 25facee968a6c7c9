package outline_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/outline"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
	"github.com/throng/throng/internal/testkit"
)

const (
	room    = "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))"
	polygon = `{"type": "Polygon", "coordinates": [[[0,0],[4,0],[4,3],[0,3],[0,0]]]}`
	pillar  = `{"type": "Polygon", "coordinates": [[[1,1],[2,1],[2,2],[1,2],[1,1]]]}`
)

func written(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	testkit.OK(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func features(geometryAndProperties ...string) string {
	return `{"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": ` + strings.Join(geometryAndProperties, `}, {"type": "Feature", "geometry": `) + "}]}"
}

// floorOf is the square metres of a file that are not wall, once it is a scene's plan.
func floorOf(t *testing.T, path string) (area float64) {
	t.Helper()
	ground := testkit.Play(t, "model = 'crowd'\nspecies = [{ agents = 1 }]\nexit = [{ at = [0, 0], radius = 0.8 }]", "world.plan="+path).Rules().(*rules.Crowd).Floor
	for cell := range ground.Count() {
		area += ground.Area(1) * float64(255-ground.Level(terrain.Wall, cell)) / 255
	}
	return area
}

func TestEveryFormOfAnAreaIsRead(t *testing.T) {
	for _, c := range []struct {
		name, text string
		area       float64
	}{
		{"a.wkt", room, 12},
		{"a.WKT", "\ufeffpolygon((0 0,\r\n4 0,4 3,0 0))\r\n", 6},
		{"a.wkt", "POLYGON Z ((0 0 7, 4 0 7, 4 3 7, 0 3 7, 0 0 7), (1 1 7, 2 1 7, 2 2 7, 1 2 7, 1 1 7))", 11},
		{"a.wkt", "GEOMETRYCOLLECTION (POINT (50 50), " + room + ", MULTIPOLYGON (((3 0, 6 0, 6 1, 3 1, 3 0))))", 14},
		{"a.geojson", polygon, 12},
		{"a.json", `{"type": "Feature", "properties": null, "geometry": ` + polygon + "}", 12},
		{"a.geojson", features(polygon, "null", pillar+`, "properties": {"name": "wallpaper"}`), 12},
		{"a.geojson", features(polygon, pillar+`, "properties": {"indoor": "column"}`), 11},
		{"a.geojson", features(pillar+`, "properties": {"class": "IfcWall"}`, polygon), 11},
		{"a.geojson", features(polygon+`, "properties": []`, pillar+`, "properties": {"Layer": "WALLS"}`), 11},
		{"a.geojson", features(polygon, `{"type": "LineString", "coordinates": [[2,-1],[2,1],[2,1],[2,1.95]]}, "properties": {"indoor": "wall"}`), 11.8},
		{"a.geojson", features(polygon+`, "properties": {"level": 0}`, pillar+`, "properties": {"level": "0;1"}`), 12},
		{"a.wkt", "SRID=25832;" + room, 12},
	} {
		if got := floorOf(t, written(t, c.name, c.text)); math.Abs(got-c.area) > 0.02 {
			t.Errorf("%s has %.2f m² of floor, not %g", c.text, got, c.area)
		}
	}
}

func TestBadOutlinesAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"a.wkt", "", "it is not WKT"},
		{"a.wkt", room[:20], "it is not WKT"},
		{"a.wkt", "LINESTRING (0 0, 5 5)", "no polygon to walk on"},
		{"a.wkt", "POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))", "starts at (0.00, 0.00) is not valid"},
		{"a.wkt", "POLYGON ((6.401 50.901, 6.402 50.901, 6.402 50.902, 6.401 50.901))", "seems to be in degrees"},
		{"a.wkt", "POLYGON ((0 0, 1e30 0, 1e30 1, 0 0))", "must be metres"},
		{"a.geojson", `{"type": "Polygon", "coordinates": [[]]}`, "no polygon to walk on"},
		{"a.geojson", features(polygon+`, "properties": {"level": 0}`, pillar+`, "properties": {"level": "-1"}`), "several levels, such as -1 and 0"},
		{"a.geojson", room, "it is not GeoJSON"},
		{"a.geojson", features(polygon, `{"type": "Circle"}`), "feature 2 is not GeoJSON"},
		{"a.geojson", features(pillar, polygon+`, "properties": {"is": "wall"}`), "walls cover all of its floor"},
	} {
		_, err := outline.Load(written(t, c[0], c[1]))
		testkit.Refused(t, err, c[0], c[2])
	}
	_, err := outline.Load("nowhere.wkt")
	testkit.Refused(t, err, "cannot read the plan nowhere.wkt")
}

func FuzzLoad(f *testing.F) {
	f.Add(room, true)
	f.Add(features(polygon, pillar+`, "properties": {"is": "wall"}`), false)
	f.Fuzz(func(t *testing.T, text string, isWKT bool) {
		if grid, err := outline.Load(written(t, map[bool]string{true: "a.wkt", false: "a.json"}[isWKT], text)); err == nil && grid.Height < 4 {
			t.Errorf("accepted an area of %d points", grid.Height)
		}
	})
}
