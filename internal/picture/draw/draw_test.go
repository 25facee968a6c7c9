package draw_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func TestMain(m *testing.M) { gputest.Unoptimised(m) }

func picture(t *testing.T, s *runner.Runner, width, height int) *image.NRGBA {
	t.Helper()
	p, err := s.Picture(scene.Screen{Width: width, Height: height})
	testkit.OK(t, err)
	return p
}

func TestEveryPresetDrawsSomethingThatMoves(t *testing.T) {
	d := gputest.Device(t)
	for _, preset := range scene.Presets() {
		show, err := runner.Miniature(preset.Name, runner.Changes{})
		testkit.OK(t, err)
		s := gputest.Start(t, d, show.Script, 20)
		before := picture(t, s, 240, 135)
		testkit.OK(t, s.Run(t.Context(), "", 20))
		if largest, _ := gputest.Difference(t, before, picture(t, s, 240, 135)); largest < 40 {
			t.Errorf("%s changes by at most %d", preset.Name, largest)
		}
	}
}

func TestInkIsAsDarkAsItsTrail(t *testing.T) {
	// One agent that stands still lays one unit in each step. Full ink is 3, and nothing shows under 0.05.
	s := gputest.Start(t, gputest.Device(t), testkit.Script(t, "ink-deposit", "world.size=3x3", "species.agents=1", "species.speed=0",
		"species.spawn=point", "species.deposit=0.04", "look.colours=#000,#fff"), 1)
	for _, at := range []struct{ steps, low, high int }{{0, 254, 255}, {2, 235, 249}, {35, 90, 110}, {40, 0, 14}} {
		testkit.OK(t, s.Run(t.Context(), "", int64(at.steps)))
		if got := int(picture(t, s, 3, 3).NRGBAAt(1, 1).G); got < at.low || got > at.high {
			t.Errorf("at step %d the cell is %d", s.Step(), got)
		}
	}
}

func TestTransparentPictureComposesToTheOpaqueOne(t *testing.T) {
	d := gputest.Device(t)
	for style, ground := range map[string]color.Color{"glow": color.Black, "ink": color.White} {
		drawn := func(transparent string) *image.NRGBA {
			return picture(t, gputest.Start(t, d, testkit.Script(t, "ink", "look.colours=#000,#c52,#fff", "look.style="+style, "look.transparent="+transparent), 100), 90, 90)
		}
		layer, composed := drawn("true"), image.NewRGBA(image.Rect(0, 0, 90, 90))
		draw.Draw(composed, composed.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
		draw.Draw(composed, composed.Rect, layer, image.Point{}, draw.Over)
		if largest, _ := gputest.Difference(t, composed, drawn("false")); largest > 2 || layer.Opaque() {
			t.Errorf("%s differs by %d, or is opaque", style, largest)
		}
	}
}

func TestSmallPictureIsTheAverageOfTheLarge(t *testing.T) {
	s := gputest.Start(t, gputest.Device(t), testkit.Script(t, "leaf", "world.size=320x180", "species.agents=50k"), 80)
	large, averaged := picture(t, s, 320, 180), image.NewRGBA(image.Rect(0, 0, 80, 45))
	for i := range averaged.Pix {
		var light float64
		for tap := range 16 {
			light += math.Pow(float64(large.Pix[large.PixOffset(i/4%80*4+tap%4, i/320*4+tap/4)+i%4]), 2.2) / 16
		}
		averaged.Pix[i] = byte(math.Pow(light, 1/2.2) + 0.5)
	}
	if _, mean := gputest.Difference(t, averaged, picture(t, s, 80, 45)); mean > 1 {
		t.Errorf("they differ by %.2f on average", mean)
	}
}
