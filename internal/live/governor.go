package live

import (
	"slices"
	"time"
)

const (
	// longestLag is how long a show may be held back before the machine counts as too slow. It outlasts a morph.
	longestLag = 3 * time.Second
	// A slow show rests between timings, for a time that doubles after each round of trials.
	shortestWait, longestWait = longestLag, 30 * time.Second
)

// task is what a governor needs done in the next frame.
type task int

const (
	// watching needs only the time between frames, so it is all that a show which keeps up ever does.
	watching task = iota
	// timing needs the frame's steps and its picture timed, which waits for the device.
	timing
	// trying needs a picture timed at the level onTrial, where nobody sees it.
	trying
)

// governor decides when a show is to be timed, and from those times its resolution and how much less its step must do. It reads no clock.
type governor struct {
	// levels is how many of the shares may be used, and level is the one that is.
	levels, level int
	// affordable is the share of its work that the step may keep. It is zero until the show has been found slow, and tried.
	affordable float64

	task    task
	onTrial int
	costs   costs // as the last trials found them

	pace         float64
	late         time.Duration // grows over late frames, and shrinks over the rest
	rested, wait time.Duration
	steps, draws [3]time.Duration // of the frames that have been timed
	timed        int
}

// restart forgets the times, since the show or its window has changed. What came of them stays, if it may, until more is known.
func (g *governor) restart(levels int) {
	*g = governor{levels: levels, level: min(g.level, levels-1), affordable: g.affordable, wait: shortestWait}
}

// watch takes the time since the last frame. A show is timed if it is late, if it may have room for more pixels, or if it seems to need no offer after all.
func (g *governor) watch(frame time.Duration, pace float64) {
	counted := min(frame, longestLag/3) // one stall is no sign of a slow machine
	if g.rested += counted; isLate(frame, pace) {
		g.late = min(g.late+counted, longestLag)
	} else {
		g.late = max(0, g.late-counted)
	}
	if g.rested >= g.wait && (g.late >= longestLag || g.level > 0) || g.offers() && g.late == 0 && g.rested >= shortestWait {
		g.task, g.timed, g.pace = timing, 0, pace
	}
}

// offers reports whether the step has been found at fault.
func (g *governor) offers() bool { return g.affordable > 0 && g.affordable < 1 }

// time takes how long a step and the picture took. Trials follow only if the show costs much more or less than it did after the last.
func (g *governor) time(step, draw time.Duration) {
	g.steps[g.timed], g.draws[g.timed] = step, draw
	if g.timed++; g.timed < len(g.steps) {
		return
	}
	now := costs{pace: g.pace, step: median(g.steps)}
	if g.affordable == 0 || differ(median(g.draws).Seconds(), g.drawing().Seconds()) || differ(max(now.load(), 0.25), max(g.costs.load(), 0.25)) {
		g.task, g.onTrial, g.costs = trying, 0, now
	} else {
		g.rest()
	}
}

// try takes how long the picture took at the level onTrial.
func (g *governor) try(draw time.Duration) {
	g.costs.draw[g.onTrial] = draw
	if g.onTrial++; g.onTrial < g.levels {
		return
	}
	g.level, g.wait = g.costs.level(g.level, g.levels), min(2*g.wait, longestWait)
	// An offer that the user may have read stands, unless it is far out.
	if now := g.costs.affordable(g.drawing()); !g.offers() || now == 1 || max(now, g.affordable) > 2*min(now, g.affordable) {
		g.affordable = now
	}
	g.rest()
}

// drawing is how long the picture was found to take, or zero.
func (g *governor) drawing() time.Duration { return g.costs.draw[g.level] }

func (g *governor) rest() { g.task, g.late, g.rested = watching, 0, 0 }

func differ(a, b float64) bool { return max(a, b) > 1.4*min(a, b) }

func median(times [3]time.Duration) time.Duration {
	slices.Sort(times[:])
	return times[1]
}
