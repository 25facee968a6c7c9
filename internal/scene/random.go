package scene

import (
	"math"

	"github.com/throng/throng/internal/scene/palette"
	"github.com/throng/throng/internal/sim/fixed"
)

// chooser makes the choices behind a random scene.
type chooser struct{ fixed.Dice }

// between returns a number from low to high, to two decimal places.
func (w *chooser) between(low, high float64) float64 {
	first, last := math.Round(low*100), math.Round(high*100)
	return (first + float64(w.Below(int32(last-first)+1))) / 100
}

func (w *chooser) oneIn(n int32) bool { return w.Below(n) == 0 }

func pick[T any](w *chooser, choices ...T) T { return choices[w.Below(int32(len(choices)))] }

// Random makes up a scene from a seed.
func Random(model Model, seed int64) *Scene {
	s := New(model)
	w := &chooser{fixed.NewDice(seed, (1<<31)|1)}
	s.Seed, s.Look.Palette = seed, pick(w, palette.Names()...)
	s.spec().invent(s, w)
	_ = s.Settle() // it only fills in: what invent makes is valid
	return s
}
