package draw_test

import (
	"image"
	"image/color"
	"math"
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// logo writes an image that is navy on its left and amber on its right, with a clear margin.
func logo(t *testing.T) (path string, left, right color.NRGBA) {
	t.Helper()
	picture, path := image.NewNRGBA(image.Rect(0, 0, 40, 20)), filepath.Join(t.TempDir(), "logo.png")
	left, right = color.NRGBA{20, 30, 110, 255}, color.NRGBA{250, 170, 20, 255}
	for i := range 32 * 12 {
		picture.SetNRGBA(4+i%32, 4+i/32, [...]color.NRGBA{left, right}[i%32/16])
	}
	save(t, path, picture)
	return toml.Quote(path), left, right
}

func differs(a, b color.NRGBA, by float64) bool {
	return max(math.Abs(float64(a.R)-float64(b.R)), math.Abs(float64(a.G)-float64(b.G)), math.Abs(float64(a.B)-float64(b.B))) > by
}

func TestSlimeTakesAnImagesOwnColoursWhereARegionShowsIt(t *testing.T) {
	path, left, right := logo(t)
	source := counted + "spawn = 'nest'\nspeed = 0\n[[nest]]\nat = [26, 20]\nsize = [40, 40]\nimage = " + path + "\n[[nest]]\nat = [90, 20]\nradius = 3"
	for _, style := range []string{"count", "stipple"} {
		s := gputest.Start(t, gputest.Device(t), testkit.Script(t, source, "look.image="+path, "look.style="+style, "look.transparent=true", "look.white=100", "look.scenery=0"), 1)
		p := picture(t, s, 96, 54)
		for at, want := range map[image.Point]color.NRGBA{{11, 20}: left, {24, 20}: left, {27, 20}: right, {90, 20}: right} {
			if got := p.NRGBAAt(at.X, at.Y); differs(got, want, 6) && (at.X < 90 || differs(got, want, 40)) || got.A < 60 || got.A > 250 {
				t.Errorf("in the style %s, %v is %v, and the image has %v", style, at, got, want)
			}
		}
		if empty := p.NRGBAAt(60, 45); empty.A != 0 {
			t.Errorf("in the style %s, an empty cell is %v", style, empty)
		}
	}
}

func TestFlockTakesAnImagesColours(t *testing.T) {
	path, left, right := logo(t)
	for _, size := range []string{"192x108", "60x60x60"} {
		const flock = "model = 'boids'\n[look]\nbloom = 0\nscenery = 0\nexposure = 9\ncolours = ['#000', '#0f0']\ntransparent = true\n[[species]]\nagents = 1500"
		p := picture(t, gputest.Start(t, gputest.Device(t), testkit.Script(t, flock, "world.size="+size, "look.image="+path), 1), 96, 54)
		for x, want := range map[int]color.NRGBA{41: left, 55: right} {
			// Light is as clear as it is dark, so a pixel's own colour is the image's at full brightness.
			full := func(c uint8) uint8 { return uint8(255 * int(c) / int(max(want.R, want.B))) }
			if got := p.NRGBAAt(x, 27); differs(got, color.NRGBA{R: full(want.R), G: full(want.G), B: full(want.B)}, 8) || got.A < 40 {
				t.Errorf("in a world of %s, column %d is %v, and the image has %v", size, x, got, want)
			}
		}
	}
}
