package draw_test

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// goldens are the pictures in testdata. Each is a preset with some settings, after some steps.
var goldens = []struct {
	name, preset string
	steps        int64
	settings     []string
}{
	{"physarum-glow", "veins", 120, []string{"world.size=256x144", "species.agents=30k"}},
	{"physarum-ink", "leaf", 120, []string{"world.size=256x144", "species.agents=30k"}},
	{"physarum-relief", "sponge", 120, []string{
		"world.size=256x144", "species.agents=30k", "look.style=relief", "look.contrast=1", "look.black=0.1", "look.detail=0.05", "look.bloom=0.1", "look.shading=0",
	}},
	{"physarum-count", "gills", 120, []string{"world.size=256x144", "species.agents=70k", "look.hue_heading=40", "look.hue_growth=30"}},
	{"physarum-stipple", "gills", 120, []string{"world.size=256x144", "species.agents=70k", "look.style=stipple", "look.shutter=4", "view.zoom=2"}},
	{"physarum-species", "marble", 120, []string{"world.size=256x144", "species.agents=8k"}},
	{"physarum-regions", "maze", 60, []string{"species.agents=20k"}},
	{"volume-glow", "orb", 60, []string{"world.size=64x48x56", "species.agents=9k", "nest.radius=17", "view.zoom=2"}},
	{"volume-stars", "cosmos", 40, []string{"world.size=64x40x52", "species.agents=9k", "food.count=400", "nest.count=400", "food.voids=20", "nest.voids=20"}},
	{"volume-ink", ballInABox, 60, nil},
	{"boids-glow", "hunt", 80, []string{"species.1.agents=900", "world.size=640x360"}},
	{"boids-ink", "murmuration", 80, []string{"species.agents=3k", "world.size=640x360"}},
	{"boids-density", "murmuration", 40, []string{"species.agents=20k", "world.size=2560x1440"}},
	{"boids-zoomed", "flock", 80, []string{"view.zoom=3"}},
	{"boids-3d", "school", 80, plainly("species.agents=600", "look.trails=0.25", "view.zoom=1.45")},
	{"boids-fish", "school", 80, []string{"species.agents=600", "species.length=20", "look.body=fish", "look.trails=0.05"}},
	{"boids-sheets", "starlings", 60, []string{"species.agents=4k", "species.length=5"}},
	{"strands", "thirteen", 150, plainly("look.palette=glacier", "look.exposure=2", "look.bloom=0.3", "look.veil=0", "look.strands=0.5", "view.zoom=2.1")},
	{"strands-split", "opening", 60, plainly("species.agents=40", "look.split=true", "look.scenery=1", "look.strands=0.5", "view.zoom=1.4")},
	{"strands-veil", "thirteen", 150, nil},
	{"crowd", "room", 300, []string{"species.agents=60"}},
	{"crowd-heat", "room", 300, []string{"species.agents=60", "look.heat=true"}},
	{"crowd-streams", "station", 1500, []string{"species.agents=40"}},
}

const ballInABox = `model = "physarum"
world.size = [48, 32, 40]
species = [{ agents = 6000, sensor_distance = 5 }]
wall = [{ radius = 10 }]
look = { style = "ink", palette = "indigo" }
view = { clip_to = [1, 1, 0.6], zoom = 1.2 }`

// plainly shows a 3D flock as a scene does that asks for no framing and no shading.
func plainly(settings ...string) []string {
	return append([]string{"view.follow=0", "look.body=cone", "look.exposure=1", "look.shadow=0", "look.haze=0.8", "look.motes=0", "look.rays=0"}, settings...)
}

// tolerance bounds the mean difference between two pictures, out of 255, and the pixels that differ by more than far.
type tolerance struct {
	mean      float64
	farPixels int
	cure      string
}

const far = 24

// The state is exact, but a picture is made with floats. So drivers may differ a little everywhere, and more on a few edges.
var amongDrivers = tolerance{0.5, 40, "if it is better, run this test with -update"}

func TestPicturesMatchTheGoldenOnes(t *testing.T) {
	d := gputest.Device(t)
	for _, d.Shape = range gputest.Shapes {
		for _, g := range goldens {
			got := picture(t, gputest.Start(t, d, testkit.Script(t, g.preset, g.settings...), g.steps), 256, 144)
			path := filepath.Join("testdata", g.name+".png")
			if testkit.Updating() {
				save(t, path, got)
			}
			amongDrivers.check(t, g.name+"-"+string(d.Shape), got, load(t, path))
		}
	}
}

func load(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	testkit.OK(t, err)
	picture, err := png.Decode(file)
	testkit.OK(t, errors.Join(err, file.Close()))
	return picture
}

// check fails on a picture that is too far from another, and saves it under a name.
func (most tolerance) check(t *testing.T, name string, got *image.NRGBA, want image.Image) {
	t.Helper()
	_, mean := gputest.Difference(t, got, want)
	if marks, count := farPixels(got, want); mean > most.mean || count > most.farPixels {
		name = filepath.Join("testdata", "failed", name)
		save(t, name+".png", got)
		save(t, name+"-difference.png", marks)
		t.Errorf("%s.png differs by %.2f on average, and much in %d pixels; %s", name, mean, count, most.cure)
	}
}

// farPixels marks and counts the pixels in which two pictures differ much.
func farPixels(a *image.NRGBA, b image.Image) (marks *image.Gray, count int) {
	marks = image.NewGray(a.Rect)
	for i := range marks.Pix {
		c := color.NRGBAModel.Convert(b.At(i%marks.Stride, i/marks.Stride)).(color.NRGBA)
		for channel, value := range []uint8{c.R, c.G, c.B} {
			if own := a.Pix[4*i+channel]; max(own, value)-min(own, value) > far {
				marks.Pix[i] = 255
			}
		}
		count += int(marks.Pix[i] / 255)
	}
	return marks, count
}

func save(t *testing.T, path string, picture image.Image) {
	t.Helper()
	testkit.OK(t, os.MkdirAll(filepath.Dir(path), 0o777))
	testkit.OK(t, output.Save(path, true, func(w io.Writer) error { return png.Encode(w, picture) }))
}

func TestEveryModelAndStyleHasAGoldenPicture(t *testing.T) {
	var shown []string
	for _, g := range goldens {
		s := testkit.Script(t, g.preset, g.settings...).Scene
		shown = append(shown, string(s.Model), string(s.Model)+" in "+string(s.Look.Style))
	}
	for _, model := range scene.Models() {
		wanted := []string{string(model)}
		if style, err := scene.New(model).Find("look.style"); err == nil {
			for _, choice := range style[0].Choices {
				wanted = append(wanted, string(model)+" in "+choice)
			}
		}
		for _, want := range wanted {
			if !slices.Contains(shown, want) {
				t.Errorf("no golden picture shows %s", want)
			}
		}
	}
}
