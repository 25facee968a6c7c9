package draw

import "math"

// Cycle is a frame's place in a film that loops. Whatever repeats in the picture then goes round a whole number of times in the film.
type Cycle struct {
	// Start is the tick at which Share is 0, and Steps the film's length. It is zero if there is no loop.
	Start        int64
	Steps, Share float64
}

// turns is how far round something has gone that makes some share of a turn in each step, from −1 to 1.
func (f *Frame) turns(rate float64) float64 {
	if c := f.Cycle; c.Steps > 0 {
		return math.Mod(rate*float64(c.Start)+math.Round(rate*c.Steps)*c.Share, 1)
	}
	return math.Mod(rate*float64(f.Tick), 1)
}

func (f *Frame) phase(rate float64) float32 { return float32(f.turns(rate)) }
