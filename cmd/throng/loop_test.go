package main

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"
)

// measure returns a frame's contrast, its sharpness, and how much it differs from the one before. Each is a root mean square.
func measure(frame, before *image.RGBA) (measures [3]float64) {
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
		for m, value := range measure(frame(n+1), frame(n)) {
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
