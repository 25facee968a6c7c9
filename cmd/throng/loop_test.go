package main

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/testkit/gputest"
)

// pictureOf returns a frame's contrast, its sharpness, and how much it differs from the one before. Each is a root mean square.
func pictureOf(frame, before *image.RGBA) (measures [3]float64) {
	var sum, n float64
	for i := 4; i < len(frame.Pix); i += 4 {
		red := float64(frame.Pix[i])
		sum, n = sum+red, n+1
		for m, from := range []float64{0, float64(frame.Pix[i-4]), float64(before.Pix[i])} {
			measures[m] += (red - from) * (red - from)
		}
	}
	measures[0] -= sum * sum / n
	for m := range measures {
		measures[m] = math.Sqrt(measures[m] / n)
	}
	return measures
}

// A cross-fade takes a fifth or more off each measure, and a cut multiplies the last.
func TestNoFrameOfALoopStandsOut(t *testing.T) {
	const frames = 40
	t.Chdir(t.TempDir())
	run(t, fmt.Sprintf("throng record war --scale 0.125 --warmup 150 --fps 15 --loop --frames %d -o %%d.png", frames))
	frame := func(n int) *image.RGBA { return readPNG(t, fmt.Sprint(n%frames, ".png")).(*image.RGBA) }
	var series [3][]float64
	for n := range frames {
		for m, value := range pictureOf(frame(n+1), frame(n)) {
			series[m] = append(series[m], value)
		}
	}
	for m, name := range []string{"contrast", "sharpness", "change"} {
		slices.Sort(series[m])
		usual := series[m][frames/2]
		least, most := series[m][0]/usual, series[m][frames-1]/usual
		if t.Logf("%s: %.2f to %.2f of the usual", name, least, most); least < 0.9 || most > 1.1 {
			t.Errorf("the %s of a frame stands out", name)
		}
	}
}

// The film's last frame must lead into its first as any frame does into the next, though the camera orbits, the rays drift and the tails beat.
func TestFlockLoopsWithNoJump(t *testing.T) {
	const frames = 120
	for _, flock := range []string{"flock --size 480x270 --agents 100", "mill --agents 100 --set view.orbit=0.5 --set species.1.length=30", "thirteen --backend cpu"} {
		t.Chdir(t.TempDir())
		run(t, fmt.Sprintf("throng record %s --output-size 160x90 --warmup 200 --loop --frames %d -o %%d.png", flock, frames))
		change := func(to int) float64 {
			_, mean := gputest.Difference(t, readPNG(t, fmt.Sprint((to+frames-1)%frames, ".png")), readPNG(t, fmt.Sprint(to, ".png")))
			return mean
		}
		// The join starts at frame 30, and ends with the film. Each end is held against the three frames next to it, outside the join.
		for _, at := range [][2]int{{30, 27}, {0, 1}} {
			ratio := 3 * change(at[0]) / (change(at[1]) + change(at[1]+1) + change(at[1]+2))
			if t.Logf("%s: frame %d changes %.2f times as much as its neighbours", flock, at[0], ratio); ratio < 0.8 || ratio > 1.25 {
				t.Errorf("the loop of %s jumps at frame %d", flock, at[0])
			}
		}
	}
}
