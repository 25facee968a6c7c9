package main

import (
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"slices"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// ffmpeg forgives more in a GIF than other readers do.
func TestJoinedGIFHasTheFramesAndDelaysOfTheWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	const film = "throng record ink --output-size 48x48 --frames 8 --fps 30 -o "
	run(t, film+"whole.gif")
	for i := 1; i <= 2; i++ {
		run(t, fmt.Sprintf("%s%d.gif --part %[2]d/2", film, i))
	}
	run(t, "throng join 1.gif 2.gif -o joined.gif")
	read := func(name string) (delays []int, frames []*image.RGBA) {
		file, err := os.Open(name)
		testkit.OK(t, err)
		defer file.Close()
		g, err := gif.DecodeAll(file)
		testkit.OK(t, err)
		for i, changes := range g.Image {
			frames = append(frames, image.NewRGBA(image.Rect(0, 0, 48, 48)))
			copy(frames[i].Pix, frames[max(i-1, 0)].Pix)
			draw.Draw(frames[i], changes.Rect, changes, changes.Rect.Min, draw.Over)
		}
		return g.Delay, frames
	}
	wantDelays, want := read("whole.gif")
	delays, got := read("joined.gif")
	if len(got) != 8 || !slices.Equal(delays[:7], wantDelays[:7]) || !slices.EqualFunc(got, want, func(a, b *image.RGBA) bool { return slices.Equal(a.Pix, b.Pix) }) {
		t.Errorf("it has the delays %v and not %v, or other pixels", delays, wantDelays)
	}
}
