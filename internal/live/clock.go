package live

import (
	"math"
	"time"

	"github.com/throng/throng/internal/scene"
)

// clock says how many steps each frame does, so that the pace is the scene's at any refresh rate.
type clock struct {
	last   time.Time
	owed   float64
	paused bool
	single int     // steps asked for while paused
	budget float64 // the most steps to a frame that the machine has kept up with
	done   int     // in the last frame
	// lag grows while the machine cannot keep the pace, and shrinks while it can.
	lag time.Duration
	// drawing is how long a frame takes without its steps, if the machine is slow enough to have been timed.
	drawing time.Duration
}

// slowestFrame is as long as the steps of one frame may take. A machine that needs longer runs slow, but still answers.
const slowestFrame = time.Second / 15

// slowestWith is slowestFrame for a picture that takes so long. Where that is most of it, fewer steps would not make a frame quick.
func slowestWith(drawing time.Duration) time.Duration {
	return max(slowestFrame, drawing+min(drawing, time.Second/4))
}

func (c *clock) due(now time.Time, stepsPerSecond float64) (steps int) {
	elapsed := now.Sub(c.last)
	c.last = now
	if c.paused {
		steps, c.single = c.single, 0
		return steps
	}
	if slowest := slowestWith(c.drawing); elapsed > slowest {
		c.budget = float64(c.done) * float64(slowest) / float64(elapsed)
	} else if c.done > 0 {
		c.budget = min(1.25*c.budget+1, 10_000)
	}
	// Rounding to the nearest keeps a pace that equals the refresh rate at one step a frame, despite jitter.
	c.owed += elapsed.Seconds() * stepsPerSecond
	wanted := math.Floor(c.owed + 0.5)
	c.owed -= wanted
	c.done = int(min(wanted, max(1, c.budget)))
	if float64(c.done) < 0.75*wanted {
		c.lag += min(elapsed, time.Second/2) // one stall, or a hidden window, is no sign of a slow machine
	} else {
		c.lag = max(0, c.lag-elapsed)
	}
	return c.done
}

func (c *clock) untilStep(stepsPerSecond float64) time.Duration {
	if c.paused {
		return time.Hour
	}
	return time.Duration((0.5-c.owed)/stepsPerSecond*float64(time.Second)) - time.Since(c.last)
}

func (c *clock) togglePause() { c.paused = !c.paused }

func (c *clock) stepOnce() { c.paused, c.single = true, c.single+1 }

// stepsIn is the length of a transition between two scenes that should take some seconds. While paused, there is none.
// The pace eases too, and over a smooth ease its average in time is about the geometric mean of its ends.
func (c *clock) stepsIn(seconds float64, from, to *scene.Scene) int64 {
	if c.paused {
		return 0
	}
	return int64(seconds * math.Sqrt(from.StepsPerSecond*to.StepsPerSecond))
}
