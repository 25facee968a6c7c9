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
	// Passing, if set, is called at the moment of each frame, by its number in the whole film.
	Passing func(frame int) error
}

// Frames returns the length of a film that starts now.
func (r *Runner) Frames(rate video.Rate, length Length) int {
	if length.Frames > 0 {
		return length.Frames
	}
	return r.newFrameClock(rate).framesUntil(r.Forecast(), length.LastStep)
}

// SongSecond is where in its song a film that starts now does.
func (r *Runner) SongSecond() float64 {
	lead, _ := r.SongLead()
	return r.Clock().Second - lead
}

// Record renders every frame of a film, however long each takes. It returns the number written.
// If the spec is of one part, it steps through the frames before that without drawing them, and leaves the sound for the whole.
func (r *Runner) Record(ctx context.Context, spec video.Spec, length Length) (frames int, err error) {
	clock, last := r.newFrameClock(spec.Rate), int64(math.MaxInt64)
	if length.Frames == 0 && !length.Loop {
		last = length.LastStep
	}
	whole := r.Frames(spec.Rate, length)
	if r.Song != nil && length.Loop {
		return 0, msg.Inputf("a loop cannot follow a song, since its end is made of its start; leave out one of the two")
	} else if r.Song != nil && spec.End == 0 {
		spec.Sound = r.Song.PCM(r.SongSecond())
	}
	film, err := r.StartFilm(spec)
	if err != nil {
		return 0, err
	}
	var reel reel = straight{film}
	end, overlap := cmp.Or(spec.End, whole), 0
	if film.Length = end - spec.First; length.Loop {
		overlap = min(whole*3/4, max(1, int(overlapSeconds*spec.Rate.PerSecond())))
		if reel, err = r.newLoop(film, whole, overlap); err == nil {
			defer reel.close()
		}
	}

	advance := r.StartProgress("recording", int64(overlap+end))
	for n := 0; n < overlap+end && err == nil; n++ {
		if n > 0 {
			for clock.next(r); err == nil && r.Step() < last && clock.isAhead(r); {
				err = r.Run(ctx, "", 1)
			}
		}
		if err = cmp.Or(err, Interruption(ctx)); err == nil && length.Passing != nil && n >= overlap {
			err = length.Passing(n - overlap)
		}
		if err == nil {
			err = reel.add(ctx, n, n >= overlap+spec.First)
		}
		advance()
	}
	if errors.As(err, new(interruption)) {
		err = Interruption(ctx) // the frames say how far it got
	}
	if frames, err = film.End(err)(); err != nil {
		return frames, err
	}
	if pattern, ok := spec.Numbered(); ok && end == whole && pattern.Leftover(whole) != "" {
		r.Warn(pattern.Leftover(whole))
	}
	return frames, nil
}

// reel makes a film's frames of a run's moments.
type reel interface {
	// add takes the present moment, which is the nth. Unless it is shown, no frame of the film comes of it now.
	add(ctx context.Context, n int, shown bool) error
	close()
}

// straight has a frame for each moment.
type straight struct{ film *Film }

func (s straight) add(_ context.Context, _ int, shown bool) error {
	if !shown {
		return nil
	}
	return s.film.Add()
}

func (straight) close() {}
