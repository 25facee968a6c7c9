package player

import (
	"cmp"
	"math"

	"github.com/throng/throng/internal/scene"
)

// clock is a show's time in seconds and beats. It runs in a straight line from its last change,
// so it reads the same whether a run steps there or skips there.
type clock struct {
	from        scene.Moment
	pace, tempo float64
	// heard is the tempo of the music that it was last set to, or zero.
	heard float64
	// was and now are where cues were judged from, at the last step and at this one. They never go back by a little, or a cue would fire twice.
	was, now scene.Moment
}

var longAgo = scene.Moment{math.Inf(-1), math.Inf(-1), math.Inf(-1)}

func newClock(s *scene.Scene) clock {
	c := clock{pace: s.StepsPerSecond, tempo: s.Tempo, was: longAgo}
	c.now = c.reach(0)
	return c
}

func (c *clock) at(step float64) scene.Moment {
	seconds := (step - c.from[scene.Steps]) / c.pace
	return scene.Moment{step, c.from[scene.Seconds] + seconds, c.from[scene.Beats] + seconds*c.tempo/60}
}

// reach is half a step on, so that a time falls on the step that is nearest to it.
func (c *clock) reach(step int64) scene.Moment { return c.at(float64(step) + 0.5) }

// stride is the length of a step.
func (c *clock) stride() scene.Moment { return scene.Moment{1, 1 / c.pace, c.tempo / 60 / c.pace} }

// follow takes up a scene's pace and tempo from a step on.
func (c *clock) follow(s *scene.Scene, step int64) {
	if tempo := cmp.Or(c.heard, s.Tempo); s.StepsPerSecond != c.pace || tempo != c.tempo {
		c.from, c.pace, c.tempo = c.at(float64(step)), s.StepsPerSecond, tempo
	}
}

func (c *clock) arrive(step int64) {
	c.was = c.now
	for unit, count := range c.reach(step) {
		c.now[unit] = max(count, c.was[unit])
	}
}

func (c *clock) set(to *scene.Sync, s *scene.Scene, step int64) {
	c.heard = to.Tempo
	c.follow(s, step)
	c.from = scene.Moment{float64(step), to.Second, to.Beat}
	for unit, count := range c.reach(step) {
		if step == 0 || count < c.now[unit]-1 {
			c.now[unit] = count
		}
	}
}

// stepOf foresees the first step, from a given one on, at which a time has come.
func (c *clock) stepOf(t scene.Time, step int64) int64 {
	t.Count -= c.reach(step)[t.Unit]
	return step + int64(max(0, min(math.Ceil(t.In(c.stride())), 1<<40)))
}
