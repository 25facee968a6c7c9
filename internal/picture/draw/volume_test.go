package draw_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// balls has a red ball of slime, and a green one right behind it.
const balls = `model = "physarum"
world.size = [24, 24, 36]
trail.blur = "none"
look = { colours = ["#000", "#fff"], detail = 0, bloom = 0, scenery = 0, haze = 0, shadow = 0, opacity = 20 }
view = { yaw = 0, pitch = 0, zoom = 2 }
species = [
	{ agents = 3000, speed = 0, colour = "#f00", spawn = "disc", spawn_radius = 0.22, spawn_centre = [0.5, 0.5, 0.25] },
	{ agents = 3000, speed = 0, colour = "#0f0", spawn = "disc", spawn_radius = 0.22, spawn_centre = [0.5, 0.5, 0.75] },
]`

func TestVolumeShowsWhatIsInFrontAndWithinTheCut(t *testing.T) {
	d := gputest.Device(t)
	seen := func(settings ...string) *image.NRGBA {
		return picture(t, gputest.Start(t, d, testkit.Script(t, balls, settings...), 8), 48, 48)
	}
	for _, c := range []struct {
		settings   []string
		red, green bool
	}{
		{nil, true, false},
		{[]string{"view.yaw=180"}, false, true},
		{[]string{"look.opacity=0"}, true, true},
		{[]string{"view.clip_from=[0, 0, 0.5]"}, false, true},
		{[]string{"view.slice=0.05", "view.slice_at=0.68"}, false, true},
		{[]string{"view.clip_from=[0, 0, 0.75]", "view.clip_to=[1, 1, 0.75]"}, false, true},
		{[]string{"view.slice=0.02"}, false, false},
	} {
		if middle := seen(c.settings...).NRGBAAt(24, 24); (middle.R > 150) != c.red || (middle.G > 150) != c.green {
			t.Errorf("with %v, the middle is %v", c.settings, middle)
		}
	}
	if lit := seen("look.shadow=0.3"); int(lit.NRGBAAt(19, 19).R) < int(lit.NRGBAAt(28, 28).R)+20 {
		t.Errorf("the side toward the lamp is %v, and the other %v", lit.NRGBAAt(19, 19), lit.NRGBAAt(28, 28))
	}
	layer, composed := seen("look.transparent=true"), image.NewRGBA(image.Rect(0, 0, 48, 48))
	draw.Draw(composed, composed.Rect, image.NewUniform(color.Black), image.Point{}, draw.Src)
	draw.Draw(composed, composed.Rect, layer, image.Point{}, draw.Over)
	if largest, _ := gputest.Difference(t, composed, seen()); largest > 2 || layer.NRGBAAt(1, 1).A > 0 {
		t.Errorf("the transparent picture differs by %d, or has a background", largest)
	}
	// A device whose textures are too small draws the same at a coarser grain.
	whole := seen()
	d.Limits.TextureSide = 64
	if _, mean := gputest.Difference(t, whole, seen()); mean == 0 || mean > 8 {
		t.Errorf("at a coarser grain it differs by %.2f on average", mean)
	}
}

func TestVolumeKeepsItsLightAtTheEndsOfItsSettings(t *testing.T) {
	d := gputest.Device(t)
	middle := func(side int, source string, settings ...string) color.NRGBA {
		return picture(t, gputest.Start(t, d, testkit.Script(t, source, settings...), 8), side, side).NRGBAAt(side/2, side/2)
	}
	if got := middle(48, balls, "look.white=20", "look.floor=10"); got.R < 150 {
		t.Errorf("with a floor at half of white, the red ball is %v", got)
	}
	const dark = "model = 'physarum'\nworld.size = [24, 24, 24]\nlook.colours = ['#fff', '#46c', '#000']\n[[species]]\nagents = 9000"
	if got := middle(48, dark); got.R < 250 {
		t.Errorf("slime that is darker than the background makes a white one %v", got)
	}
	// Each of so many agents brings a pixel less than the plate's unit.
	few, many := middle(4, balls, "look.detail=1"), middle(4, balls, "look.detail=1", "species.agents=100000")
	if few.R < 30 || many.R < few.R-few.R/5 {
		t.Errorf("the streaks of a few agents are %v, and of many %v", few, many)
	}
}
