package runner

import (
	"math"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

// longestSetback is the most seconds that a clock is set back by within one song.
const longestSetback = 1

// timed is a run, or a forecast of one.
type timed interface {
	Step() int64
	Scene() *scene.Scene
	Clock() scene.Sync
}

// frameClock says which step each frame of a film shows. It counts in integers, so that at a steady pace
// frame k shows step ⌊k × steps_per_second / fps⌋ exactly. With music, a frame shows the step that is nearest on the
// music's clock instead, so a set that a slow machine played stays in step with its song.
type frameClock struct {
	rate       video.Rate
	step, owed int64

	withMusic     bool
	began, second float64 // the first frame's, and the last step's
	frames        int
}

func (r *Runner) newFrameClock(rate video.Rate) frameClock {
	return frameClock{rate: rate, step: r.Step(), withMusic: r.Song != nil || r.show.Script.FollowsMusic(), began: r.Clock().Second, second: r.Clock().Second}
}

// next moves on to the next frame.
func (c *frameClock) next(run timed) {
	const parts = 1_000_000
	c.owed += int64(math.Round(run.Scene().StepsPerSecond*parts)) * c.rate.Seconds
	c.step += c.owed / (parts * c.rate.Frames)
	c.owed %= parts * c.rate.Frames
	c.frames++
}

// isAhead reports whether a run needs another step to reach the frame.
func (c *frameClock) isAhead(run timed) bool {
	if !c.withMusic {
		return run.Step() < c.step
	}
	// A clock that is set back, or on by more than any pause, has begun another song.
	now := run.Clock().Second
	if jump := now - c.second; jump < -longestSetback || jump > 3600 {
		c.began += jump
	}
	c.second = now
	return now+0.5/run.Scene().StepsPerSecond < c.began+float64(c.frames)/c.rate.PerSecond()
}

// framesUntil counts the frames from now to the one that shows a step, at the pace that the events set.
func (c frameClock) framesUntil(run *player.Forecast, last int64) int {
	for run.Step() < last {
		for c.next(run); run.Step() < last && c.isAhead(run); {
			run.Advance()
		}
	}
	return c.frames + 1
}
