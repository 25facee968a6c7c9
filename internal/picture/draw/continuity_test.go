package draw_test

import (
	"image"
	"math"
	"testing"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func TestInterruptedDissolveGoesOnFromWhatIsOnScreen(t *testing.T) {
	d := gputest.Device(t)
	const styles = `
a = { step = 10, set = "look.style", to = "ink", over = 20 }
b = { step = 18, set = "look.style", to = "glow", over = 20 }
c = { step = 22, set = "look.style", to = "ink", over = 20 }`
	const palettes = `
a = { step = 10, set = "look.colours", to = ["#fff", "#000"], over = 20 }
b = { step = 18, set = "look.colours", to = ["#000", "#f00", "#fff"], over = 20 }
c = { step = 22, set = "look.colours", to = ["#fff", "#00f"], over = 20 }`
	for _, source := range []string{
		"model = 'physarum'\nworld.size = [64, 36]\n[[species]]\nagents = 300\ndeposit = 0\n[events]" + styles,
		"model = 'boids'\nworld.size = [640, 360]\n[[species]]\nagents = 20\n[events]" + styles,
		"model = 'crowd'\nworld.size = [16, 9]\n[[species]]\nagents = 5\n[[exit]]\nat = [1, 1]\nradius = 0.6\n[events]" + palettes,
	} {
		s := gputest.Start(t, d, testkit.Script(t, source), 9)
		first := picture(t, s, 64, 36)
		last, fastest := first, 0.0
		for range 36 {
			testkit.OK(t, s.Run(t.Context(), "", 1))
			next := picture(t, s, 64, 36)
			_, change := gputest.Difference(t, last, next)
			last, fastest = next, max(fastest, change)
		}
		// A smooth step of 20 moves by at most 7.5% in one of them.
		if _, whole := gputest.Difference(t, first, last); whole < 100 || fastest > 0.1*whole {
			t.Errorf("%s changes by %.0f in all, and by %.0f in one step", s.Scene().Model, whole, fastest)
		}
	}
}

func TestPictureDependsOnTheStateAlone(t *testing.T) {
	d := gputest.Device(t)
	for _, settings := range [][]string{
		{"flock", "world.size=160x100", "species.agents=400"},
		{"school", "species.agents=300"},
		{"thirteen"},
		{"room", "species.agents=200", "look.heat=true"},
	} {
		s := gputest.Start(t, d, testkit.Script(t, settings[0], settings[1:]...), 12)
		straight := picture(t, s, 480, 270)
		state, err := s.Sim().State()
		testkit.OK(t, err)
		s.Sim().Load(state)
		if largest, _ := gputest.Difference(t, straight, picture(t, s, 480, 270)); largest > 0 {
			t.Errorf("%s differs by %d once its state is loaded again", settings[0], largest)
		}
	}
}

// unevenness is the range of the brightness round a circle in the middle of a picture.
func unevenness(p *image.NRGBA, radius float64) int {
	least, most, middle := 255, 0, float64(p.Rect.Dx())/2
	for degree := range 360 {
		sin, cos := math.Sincos(float64(degree) * math.Pi / 180)
		level := int(p.NRGBAAt(int(middle+radius*cos), int(middle+radius*sin)).G)
		least, most = min(least, level), max(most, level)
	}
	return most - least
}

func TestSlimeMeetsARoundWallWithoutAFringe(t *testing.T) {
	d := gputest.Device(t)
	// The trail is at its cap everywhere but in the wall, so any pattern beside the wall is the drawing's.
	const source = "model = 'physarum'\nworld.size = [48, 48]\ntrail = { keep = 1, cap = 4 }\nlook = { bloom = 0, detail = 0, black = 0, colours = ['#000', '#fff'] }\n" +
		"[[species]]\nagents = 40000\n[[wall]]\nat = [24, 24]\nradius = 15"
	for _, style := range []string{"relief", "glow"} {
		for _, scenery := range []string{"1", "0"} {
			p := picture(t, gputest.Start(t, d, testkit.Script(t, source, "look.style="+style, "look.scenery="+scenery), 10), 384, 384)
			if level, uneven := p.NRGBAAt(4, 4).G, unevenness(p, 8*15.4); level < 100 || uneven > 12 {
				t.Errorf("%s with scenery %s: slime of %d varies by %d beside the wall", style, scenery, level, uneven)
			}
		}
	}
}
