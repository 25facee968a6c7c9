package live

import (
	"math"
	"slices"
	"time"
)

// This file says what follows from how long a machine takes over a show. It reads no clock.

// shares are the levels of resolution, each as a share of the window's sides.
var shares = [...]float64{1, 3.0 / 4, 1.0 / 2, 1.0 / 3, 1.0 / 4}

const (
	// lateFrame is longer than a frame of any display, even at 24 Hz.
	lateFrame = 45 * time.Millisecond
	// goodFrame is what a slow show aims for. It leaves the window system some of a 30th of a second.
	goodFrame = 28 * time.Millisecond
)

// isLate reports whether a frame that took so long has held back a show of some steps a second.
func isLate(frame time.Duration, pace float64) bool {
	return frame > lateFrame && frame.Seconds()*pace > 1.4
}

// costs are how long a machine takes over a show.
type costs struct {
	pace float64 // steps a second
	step time.Duration
	draw [len(shares)]time.Duration // at each level
}

// load is the share of the time that the steps need, to keep the pace.
func (c *costs) load() float64 { return c.step.Seconds() * c.pace }

// period is the time from one good frame to the next.
func (c *costs) period() time.Duration {
	return max(goodFrame, time.Duration(0.85*float64(time.Second)/c.pace))
}

// stepping is how long the steps of such a frame take, as far as the clock lets them.
func (c *costs) stepping() time.Duration {
	return max(c.step, min(time.Duration(c.load()*float64(c.period())), slowestFrame))
}

// level returns the sharpest of the first few levels that is quick enough or, failing that, about as quick as any.
// It is 0 unless that saves a fifth of a frame. The level in use is favoured, so that a near thing does not go to and fro.
func (c *costs) level(inUse, levels int) int {
	draw := c.draw
	draw[inUse] -= draw[inUse] / 8
	enough := max(c.period()-c.stepping(), c.period()/2, slices.Min(draw[:levels])*5/4)
	level := slices.IndexFunc(draw[:levels], func(d time.Duration) bool { return d <= enough })
	if 5*(c.stepping()+draw[level]) > 4*(c.stepping()+draw[0]) {
		return 0
	}
	return level
}

// affordable is the share of its work that a step may keep, if the show is to keep up beside some drawing. It is 1 if the step is not at fault.
func (c *costs) affordable(draw time.Duration) float64 {
	const margin = 0.7 // for the window system, and for a pattern that grows dearer
	room := 1 - float64(draw)/float64(max(c.period(), min(2*draw, slowestWith(draw))))
	if c.load() <= max(room, 0.5) || c.load() < 1 && !isLate(time.Duration(float64(draw)/(1-c.load())), c.pace) {
		return 1
	}
	return margin * room / c.load()
}

// roundScale returns the largest round figure that is not above a scale.
func roundScale(scale float64) float64 {
	unit := math.Pow10(1 - int(math.Floor(math.Log10(scale)))) // which brings it to two digits
	for _, figure := range []float64{80, 70, 60, 50, 40, 30, 25, 20, 15, 12} {
		if figure/unit <= scale {
			return figure / unit
		}
	}
	return 10 / unit
}
