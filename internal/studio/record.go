package studio

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/internal/video"
)

// Reel says how much to record.
type Reel struct {
	// Frames is the length. If it is zero, the film ends with the frame that shows LastStep.
	Frames   int
	LastStep int64
	// Loop dissolves the end into the start.
	Loop bool
}

// frameClock says how many steps lie between frames. It counts in integers, so that at a steady
// pace frame k shows step ⌊k × steps_per_second / fps⌋ exactly.
type frameClock struct {
	rate video.Rate
	owed int64
}

func (c *frameClock) next(stepsPerSecond float64) int64 {
	const parts = 1_000_000
	c.owed += int64(math.Round(stepsPerSecond*parts)) * c.rate.Seconds
	steps := c.owed / (parts * c.rate.Frames)
	c.owed %= parts * c.rate.Frames
	return steps
}

// Record renders every frame of a film, however long each takes. It returns the number written.
func (s *Studio) Record(ctx context.Context, spec video.Spec, reel Reel) (frames int, err error) {
	clock, last := frameClock{rate: spec.Rate}, int64(math.MaxInt64)
	if reel.Frames == 0 {
		if reel.Frames = s.framesUntil(reel.LastStep, spec.Rate); !reel.Loop {
			last = reel.LastStep
		}
	}
	film, err := s.StartFilm(spec)
	if err != nil {
		return 0, err
	}
	overlap := 0
	if reel.Loop {
		overlap = min(reel.Frames/2, int(2*spec.Rate.PerSecond()))
		loop := &loop{frames: reel.Frames, overlap: overlap}
		defer loop.close()
		film.edit = loop.edit
	}

	advance := func() {}
	if s.Progress != nil {
		advance = s.Progress("recording", int64(reel.Frames+overlap))
	}
	for film.Frames < reel.Frames+overlap && err == nil {
		if film.Frames > 0 {
			err = s.Run(ctx, "", min(clock.next(s.Scene().StepsPerSecond), last-s.Step()))
		}
		if err == nil && ctx.Err() != nil {
			err = ErrInterrupted
		} else if err == nil {
			err = film.Add()
		}
		advance()
	}
	frames = max(film.Frames-overlap, 0)
	if failure := film.End()(); failure != nil {
		return frames, failure
	}
	if name, found := spec.Leftover(frames); found {
		s.Options.Warn(name + " and the frames after it are from an earlier recording; delete them before you join the sequence")
	}
	if errors.Is(err, ErrInterrupted) && frames > 0 {
		err = fmt.Errorf("%w; %s has the first %d of %d frames", ErrInterrupted, spec.Path, frames, reel.Frames)
	}
	return frames, err
}

// framesUntil counts the frames from now to the one that shows a step, at the pace that the events set.
func (s *Studio) framesUntil(last int64, rate video.Rate) int {
	clock, sceneAt, frames := frameClock{rate: rate}, s.Forecast(), 1
	for step := s.Step(); step < last; frames++ {
		step += clock.next(sceneAt(step).StepsPerSecond)
	}
	return frames
}
