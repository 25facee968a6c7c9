package runner

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
)

// Length says how much to record.
type Length struct {
	// Frames is the length. If it is zero, the film ends with the frame that shows LastStep.
	Frames   int
	LastStep int64
	// Loop leads the end into the start.
	Loop bool
}

// Record renders every frame of a film, however long each takes. It returns the number written.
func (r *Runner) Record(ctx context.Context, spec video.Spec, length Length) (frames int, err error) {
	clock, last := r.newFrameClock(spec.Rate), int64(math.MaxInt64)
	if length.Frames == 0 {
		if length.Frames = clock.framesUntil(r.Forecast(), length.LastStep); !length.Loop {
			last = length.LastStep
		}
	}
	if r.Song != nil {
		lead, _ := r.SongLead()
		if spec.Sound = r.Song.PCM(r.Clock().Second - lead); length.Loop {
			return 0, msg.Inputf("a loop cannot follow a song, since its end is made of its start; leave out one of the two")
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
			for clock.next(r); err == nil && r.Step() < last && clock.isAhead(r); {
				err = r.Run(ctx, "", 1)
			}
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
	if pattern, ok := spec.Numbered(); ok && pattern.Leftover(frames) != "" {
		r.Warn(pattern.Leftover(frames))
	}
	return frames, nil
}
