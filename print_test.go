package throng_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func printed(t *testing.T, s *throng.Simulation, p throng.Print) (image.Image, []byte) {
	t.Helper()
	testkit.OK(t, s.SavePrint("print.png", p))
	file := got(os.ReadFile("print.png"))
	return got(png.Decode(bytes.NewReader(file))), file
}

func TestPrintHasSixteenTrueBits(t *testing.T) {
	gputest.Need(t)
	t.Chdir(t.TempDir())
	s := parse(t, "model = 'physarum'\nworld.size = [64, 36]\n[[species]]\nagents = 2000", throng.Options{})
	testkit.OK(t, s.Step(20))
	deep, file := printed(t, s, throng.Print{Width: 161, Height: 91, Depth: 16, DPI: 300})
	if largest, _ := gputest.Difference(t, deep, got(s.Image(161, 91))); largest > 2 {
		t.Errorf("it differs from the 8-bit picture by %d", largest)
	}
	// 300 to the inch is 11,811 to the metre.
	if !bytes.Contains(file, []byte("pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01")) {
		t.Error("it does not record 300 dpi")
	}
	again := got(throng.Open("print.png", throng.Options{CPU: true}))
	defer again.Close()
	if got(again.Hash()) != got(s.Hash()) {
		t.Error("it opens on another state")
	}

	testkit.OK(t, s.Set("look.transparent", "true"))
	deep, file = printed(t, s, throng.Print{Width: 161, Height: 91, Depth: 16})
	reds, alphas := map[uint16]bool{}, map[uint16]bool{}
	for i := range 161 * 91 {
		c := deep.At(i%161, i/161).(color.NRGBA64)
		reds[c.R], alphas[c.A] = true, true
	}
	if len(reds) < 2000 || len(alphas) < 2000 || bytes.Contains(file, []byte("pHYs")) {
		t.Errorf("it has %d reds and %d alphas, or a resolution that was not asked for", len(reds), len(alphas))
	}

	// The background beside the world goes to linear light and back, so it shows any dither, and any error in the curve.
	testkit.OK(t, errors.Join(s.Set("look.transparent", "false"), s.Set("look.bloom", "0"), s.Set("world.edge", "bounce"), s.Set("look.colours", `["#0f4080", "#ffffff"]`)))
	deep, _ = printed(t, s, throng.Print{Width: 64, Height: 9, Depth: 16})
	for i := range 16 * 9 {
		r, g, b, _ := deep.At(i%16, i/16).RGBA()
		if max(math.Abs(float64(r)-0x0f0f), math.Abs(float64(g)-0x4040), math.Abs(float64(b)-0x8080)) > 3 {
			t.Fatalf("the background is %04x %04x %04x", r, g, b)
		}
	}
}

func TestBadPrintIsRefused(t *testing.T) {
	s := parse(t, slime, throng.Options{CPU: true})
	for want, err := range map[string]error{
		"end a.csv in .png":           s.SavePrint("a.csv", throng.Print{}),
		"Print.Depth must be 8 or 16": s.SavePrint("a.png", throng.Print{Depth: 12}),
		"Print.DPI must be from 1":    s.SavePrint("a.png", throng.Print{DPI: math.NaN()}),
	} {
		if testkit.Refused(t, err, want); !errors.Is(err, throng.ErrInput) {
			t.Errorf("%v is not an ErrInput", err)
		}
	}
}
