package evacuate_test

import (
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/testkit"
)

func warnedOf(t *testing.T, r trial, says ...string) {
	t.Helper()
	for _, part := range says {
		if !strings.Contains(r.warnings, part) {
			t.Errorf("the warnings %q lack %q", r.warnings, part)
		}
	}
	if len(says) == 0 && r.warnings != "" {
		t.Errorf("it warns %q", r.warnings)
	}
}

func TestThinGreyLineIsAWallAndADoubtfulOneIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		grey      uint8
		lightness string
		isWall    bool
		warning   []string
	}{
		{60, "0", true, nil},
		{128, "0", true, []string{"greys that could be wall or floor", "160 of them are read as wall"}},
		{205, "0", false, []string{"and 160 as floor", "world.wall_lightness"}},
		{205, "0.85", true, nil},
		{128, "0.4", false, nil},
		{240, "0", false, nil},
	} {
		line := patch{color.NRGBA{c.grey, c.grey, c.grey, 255}, 79, 0, 81, 80}
		r := allOut(t, 1, painted(t, patch{white, 0, 0, 160, 100}, patch{blue, 5, 5, 41, 31}, patch{green, 150, 5, 160, 31}, line), "species.agents=3", "world.wall_lightness="+c.lightness)
		if warnedOf(t, r, c.warning...); r.Seconds > 8 != c.isWall { // the straight way is under 7.5 m
			t.Errorf("%+v took %g s", c, r.Seconds)
		}
	}
}

func TestNobodyStartsBehindACrack(t *testing.T) {
	room := []patch{{black, 0, 0, 160, 100}, {white, 4, 4, 156, 96}, {green, 156, 40, 160, 60}}
	withStore := func(side int) string {
		return painted(t, append(room, patch{black, 4, 4, side + 2, side + 2}, patch{white, 4, 4, side, side}, patch{white, 15, side, 16, side + 2})...)
	}
	warnedOf(t, allOut(t, 3, withStore(30), "species.agents=40"))
	warnedOf(t, allOut(t, 3, withStore(70), "species.agents=40"), "nobody starts on 9.0 m²", "no way out of it is wide enough")
}

func TestSpeckInADoorwayIsLeftOut(t *testing.T) {
	source := painted(t, patch{white, 0, 0, 160, 100}, patch{black, 100, 0, 104, 43}, patch{black, 100, 57, 104, 100}, patch{black, 101, 49, 103, 51},
		patch{blue, 10, 10, 60, 90}, patch{green, 150, 0, 160, 100})
	warnedOf(t, allOut(t, 1, source, "species.agents=5"), "has 1 speck of wall, left out as dirt, as at (5.1, 2.5) m")
	_, err := start(t, source, "species.agents=5", "world.speck=0")
	testkit.Refused(t, err, "narrower than a person")
}

func TestPeopleStartIndoorsOrAWarningSaysNot(t *testing.T) {
	const building = "model = 'crowd'\nworld.size = [10, 8]\nspecies = [{ agents = 20 }]\n"
	indoors := staysOnTheFloor(func(x, y float64) bool { return x > 3 && x < 7 && y > 2 && y < 6 })
	r := watched(t, 1, indoors, building+"wall = [{ points = [[3, 2], [7, 2], [7, 6], [3, 6], [3, 2]], width = 0.1 }]\nexit = [{ at = [6.8, 4], size = [0.7, 1] }]")
	if warnedOf(t, r, "people start indoors", "add a [[nest]]"); r.Evacuated != 20 {
		t.Error(r.Jams)
	}
	r = allOut(t, 1, building+"wall = [{ points = [[7, 3], [7, 2], [3, 2], [3, 6], [7, 6], [7, 4]], width = 0.1 }]\nexit = [{ at = [10, 4], size = [0.5, 1] }]")
	warnedOf(t, r, "% of the people start outside the building")
}

func TestPeopleListedOnOneSpotAreWarnedOf(t *testing.T) {
	warnedOf(t, allOut(t, 1, testkit.WithAgents(t, "x,y\n2,2\n2.1,2\n2,2.1\n2,2\n4,4", withDoor(2))), "3 of the people overlap another", "person 1 does at (2.1, 2.0) m")
	warnedOf(t, allOut(t, 1, testkit.WithAgents(t, "x,y\n2,2\n2.4,2", withDoor(2))))
}

func TestFaultyPlansSayWhere(t *testing.T) {
	room := testkit.Check(t, "imo-4")
	for setting, want := range map[string][]string{
		"exit.active=false":    {"there is no exit"},
		"wall.size=[0.2, 3.2]": {"the start area at (", "is sealed off"},
		"wall.size=[0.2, 2.7]": {"the door at (8.", "2.5) m is narrower than a person"},
		"species.agents=400":   {"the start area around (", "is too small", "of 400 people fit"},
	} {
		_, err := start(t, room, setting)
		testkit.Refused(t, err, want...)
	}
}

func TestPaintedJPEGPlanIsUnderstood(t *testing.T) {
	sheet := canvas.New(400, 240, 1)
	sheet.Box(canvas.Rect{W: 400, H: 240}, 0, color.NRGBA{255, 255, 255, 255})
	sheet.Box(canvas.Rect{X: 30, Y: 30, W: 90, H: 180}, 20, color.NRGBA{63, 72, 204, 255})
	sheet.Box(canvas.Rect{X: 370, Y: 160, W: 20, H: 50}, 4, color.NRGBA{34, 177, 76, 255})
	sheet.Box(canvas.Rect{X: 140, Y: 180, W: 30, H: 30}, 0, color.NRGBA{195, 195, 195, 255})
	for _, l := range [][4]float64{{10, 10, 390, 10}, {390, 10, 390, 230}, {390, 230, 10, 230}, {10, 230, 10, 10}, {180, 230, 230, 60}, {290, 10, 300, 170}} {
		sheet.Line(l[0], l[1], l[2], l[3], 2.5, color.NRGBA{A: 255})
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "plan.jpg"))
	testkit.OK(t, err)
	defer file.Close()
	testkit.OK(t, jpeg.Encode(file, image.Image(sheet.RGBA), &jpeg.Options{Quality: 60}))

	// The way from the far corner is about 24 m, round both inner walls.
	r := allOut(t, 1, "model = 'crowd'", "world.plan="+file.Name(), "world.metres_per_pixel=0.05", "species.agents=30")
	if len(r.Exits) != 1 || r.Exits[0].X < 18 || r.Seconds < 19 || r.Seconds > 40 {
		t.Errorf("got %+v", r.Report)
	}
}

// The room is 10 × 6 m, far from the origin of a map's coordinates. A block stands between its south end and the exit in its north.
func TestOutlineKeepsItsOwnCoordinates(t *testing.T) {
	const (
		room   = "[[500000,5600000],[500010,5600000],[500010,5600006],[500000,5600006],[500000,5600000]]"
		block  = "[[500001,5600002],[500009,5600002],[500009,5600003],[500001,5600003],[500001,5600002]]"
		places = "exit = [{ at = [500005, 5600006], size = [1, 0.4] }]\nline = [{ points = [[500000, 5600002.5], [500001, 5600002.5]] }]"
	)
	wkt := strings.NewReplacer("[[", "(", "]]", ")", "],[", ", ", ",", " ")
	var times []float64
	for name, content := range map[string]string{
		"plan.wkt":     "POLYGON (" + wkt.Replace(room) + ", " + wkt.Replace(block) + ")",
		"plan.geojson": `{"type": "Polygon", "coordinates": [` + room + "," + block + "]}",
	} {
		r := allOut(t, 1, testkit.WithAgents(t, "x,y\n500004,5600001", withPlan(t, name, content)+places))
		if f := r.Fates[0]; math.Abs(f.X-500004.6) > 0.3 || math.Abs(f.Y-5600005.8) > 0.1 || r.Lines[0].People != 1 || !within(r.Seconds*1.2, 9.6, 0.1) {
			t.Errorf("%s: got %+v", name, r.Report)
		}
		times = append(times, r.Seconds)
	}
	if times[0] != times[1] {
		t.Errorf("the two formats give %v", times)
	}
}

func TestHallIsNotTakenForTheGroundsOfItsStairwell(t *testing.T) {
	for _, c := range []struct {
		left, top float64
		people    string
	}{{0, 0, "20"}, {8, 4, "100"}} {
		r := allOut(t, 1, fmt.Sprintf(`model = "crowd"
world.size = [20, 12]
wall = [{ shape = "ring", at = [%g, %g], radius = 3, width = 0.2 }]
exit = [{ at = [%g, %g], radius = 0.8 }]`, c.left, c.top, c.left+2.1, c.top+2.1), "species.agents="+c.people)
		if strings.Contains(r.warnings, "people start indoors") || r.Seconds < 10 {
			t.Errorf("%v: they took %g s, with the warnings %q", c, r.Seconds, r.warnings)
		}
	}
}

func TestYardBesideABuildingIsWarnedOf(t *testing.T) {
	source := painted(t, patch{white, 0, 0, 200, 100}, patch{black, 0, 0, 100, 100}, patch{white, 6, 6, 94, 94}, patch{green, 94, 40, 100, 60})
	warnedOf(t, allOut(t, 1, source, "species.agents=10"), "some people start around (", "may be outside the building")
}

func TestShadedRoomIsFloorAndARefusalTellsOfGreys(t *testing.T) {
	shaded := func(grey uint8) string {
		return painted(t, patch{white, 0, 0, 160, 60}, patch{color.NRGBA{grey, grey, grey, 255}, 60, 0, 100, 60}, patch{blue, 5, 5, 40, 55}, patch{green, 150, 0, 160, 60})
	}
	warnedOf(t, allOut(t, 1, shaded(180), "species.agents=3"), "0 of them are read as wall")
	_, err := start(t, shaded(140), "species.agents=3")
	testkit.Refused(t, err, "sealed off", "has greys that could be wall or floor")
}

func TestStartsThatAreOverriddenAreWarnedOf(t *testing.T) {
	warnedOf(t, allOut(t, 1, "nest = [{ at = [6, 2], radius = 1 }]\n"+entrance, "species.agents=2"), "nobody starts in nest.1")
	warnedOf(t, allOut(t, 1, testkit.WithAgents(t, "x,y\n5,2", entrance)), "nobody comes in by a [[source]]")
}
