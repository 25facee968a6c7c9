package main

import (
	"fmt"
	"testing"

	"github.com/throng/throng/internal/scene"
)

func FuzzCount(f *testing.F) {
	for _, seed := range []string{"250k", "1.5M", "1_000_000", "-1", "1e400", "9223372036854775807M", "NaN", "0x10"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, again := count{least: 1}, count{}
		if first.Set(text) == nil && (first.n < 1 || again.Set(first.String()) != nil || again.n != first.n) {
			t.Errorf("%q is %d, and %d when read back", text, first.n, again.n)
		}
	})
}

func FuzzSize(f *testing.F) {
	for _, seed := range []string{"3840x2160", "640×480", "0x0", "1x2x3", "16385X1", "-1x-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var first, again pictureSize
		if first.Set(text) == nil && (again.Set(fmt.Sprint(first.Width, "x", first.Height)) != nil || again != first) {
			t.Errorf("%q is the picture %v, and %v when read back", text, first.Screen, again.Screen)
		}
		if s := scene.New(scene.Boids); s.Set("world.size", text) == nil {
			for _, side := range s.World.Size {
				if !(side > 0 && side <= scene.MaxSide) {
					t.Errorf("%q is the world %v", text, s.World.Size)
				}
			}
		}
	})
}

func FuzzFrameRate(f *testing.F) {
	for _, seed := range []string{"60", "29.97", "30000/1001", "1/0", "1e-9", "Inf"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var rate frameRate
		if rate.Set(text) == nil && (rate.Frames < 1 || rate.Seconds < 1) {
			t.Errorf("%q is %v", text, rate.Rate)
		}
	})
}
