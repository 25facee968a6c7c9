package draw_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// confetti has random colours in every other pair of rows, and squares of the purest in the rest.
func confetti(width, height int) *image.RGBA {
	picture, dice := image.NewRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(1, 2))
	for i := range picture.Pix {
		x, y, channel := i/4%width, i/4/width, i%4
		if picture.Pix[i] = byte(dice.Uint32()); y%4 < 2 {
			picture.Pix[i] = byte(255 * (((x / 2) >> channel) & 1))
		}
	}
	return picture
}

// bt709 is a frame by the standard's own formulas, before it is rounded.
func bt709(picture *image.RGBA, width, height int, interleaved bool) []float64 {
	at := func(x, y int) (luma, blue, red float64) {
		c := picture.RGBAAt(min(x, picture.Rect.Dx()-1), min(y, picture.Rect.Dy()-1))
		r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
		luma = 0.2126*r + 0.7152*g + 0.0722*b
		return 16 + 219*luma, 128 + 224*(b-luma)/1.8556, 128 + 224*(r-luma)/1.5748
	}
	var frame, reds []float64
	for i := range width * height {
		luma, _, _ := at(i%width, i/width)
		frame = append(frame, luma)
	}
	for y := 0; y < height; y += 2 {
		for x := 0; x < width; x += 2 {
			var u, v float64
			for corner := range 4 {
				_, blue, red := at(x+corner%2, y+corner/2)
				u, v = u+blue/4, v+red/4
			}
			if frame = append(frame, u); interleaved {
				frame = append(frame, v)
			} else {
				reds = append(reds, v)
			}
		}
	}
	return append(frame, reds...)
}

func TestYUVIsBT709AtAnySize(t *testing.T) {
	d := gputest.Device(t)
	for _, c := range []struct{ width, height, padding int }{{1, 1, 0}, {1, 1, 1}, {16, 8, 0}, {18, 6, 0}, {20, 10, 0}, {21, 7, 0}, {23, 7, 1}} {
		picture, source := confetti(c.width, c.height), d.NewTarget(c.width, c.height, device.Bytes)
		for _, interleaved := range []bool{false, true} {
			yuv := draw.NewYUV(d, source, c.width+c.padding, c.height+c.padding, interleaved)
			source.Upload(picture)
			yuv.StartRead()
			source.Clear()
			yuv.StartRead() // which must not spoil the frame before it
			want := bt709(picture, c.width+c.padding, c.height+c.padding, interleaved)
			got := make([]byte, len(want))
			yuv.FinishRead(got)
			yuv.Close()
			testkit.OK(t, d.Err())
			for i := range want {
				if math.Abs(float64(got[i])-want[i]) > 0.505 {
					t.Fatalf("%+v, interleaved %t: byte %d is %d, not %.2f", c, interleaved, i, got[i], want[i])
				}
			}
		}
		source.Close()
	}
}

func BenchmarkYUV(b *testing.B) {
	const width, height = 1920, 1080
	d := gputest.Device(b)
	source, frame := d.NewTarget(width, height, device.Bytes), make([]byte, width*height*3/2)
	source.Upload(confetti(width, height))
	yuv := draw.NewYUV(d, source, width, height, false)
	b.ReportAllocs()
	for b.Loop() {
		yuv.StartRead()
		yuv.FinishRead(frame)
	}
}
