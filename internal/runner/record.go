package runner

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/throng/throng/internal/files/video"
)

// Length says how much to record.
type Length struct {
	// Frames is the length. If it is zero, the film ends with the frame that shows LastStep.
	Frames   int
	LastStep int64
	// Loop leads the end into the start.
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
func (r *Runner) Record(ctx context.Context, spec video.Spec, length Length) (frames int, err error) {
	clock, last := frameClock{rate: spec.Rate}, int64(math.MaxInt64)
	if length.Frames == 0 {
		if length.Frames = r.framesUntil(length.LastStep, spec.Rate); !length.Loop {
			last = length.LastStep
		}
	}
	film, err := r.StartFilm(spec)
	if err != nil {
		return 0, err
	}
	film.Length = length.Frames
	add, total := func(context.Context, int) error { return film.Add() }, length.Frames
	if length.Loop {
		overlap := min(length.Frames*3/4, max(1, int(overlapSeconds*spec.Rate.PerSecond())))
		var join loop
		if join, err = r.newLoop(film, overlap); err == nil {
			defer join.close()
			add, total = join.add, total+overlap
		}
	}

	advance := r.StartProgress("recording", int64(total))
	for n := 0; n < total && err == nil; n++ {
		if n > 0 {
			err = r.Run(ctx, "", min(clock.next(r.Scene().StepsPerSecond), last-r.Step()))
		}
		if err = cmp.Or(err, Interruption(ctx)); err == nil {
			err = add(ctx, n)
		}
		advance()
	}
	if errors.As(err, new(interruption)) {
		err = Interruption(ctx) // the frames say how far it got
	}
	if frames, err = film.End(err)(); err != nil {
		return frames, err
	}
	if name, found := spec.Leftover(frames); found {
		r.Warn(name + " and the frames after it are from an earlier recording; delete them before you join the sequence")
	}
	return frames, nil
}

// framesUntil counts the frames from now to the one that shows a step, at the pace that the events set.
func (r *Runner) framesUntil(last int64, rate video.Rate) int {
	clock, sceneAt, frames := frameClock{rate: rate}, r.Forecast(), 1
	for step := r.Step(); step < last; frames++ {
		step += clock.next(sceneAt(step).StepsPerSecond)
	}
	return frames
}
