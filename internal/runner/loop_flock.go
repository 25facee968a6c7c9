package runner

import (
	"cmp"
	"context"

	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/runner/merge"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

// flockLoop makes a film of a flock end where it starts. It draws none of the first frames. After the end it plays them
// again beside the run, and draws a flock that veers from the one onto the other.
type flockLoop struct {
	run             *Runner
	film            *Film
	frames, overlap int
	// steps are how long after the first frame each of the first frames is.
	steps []int64
	// early is a copy of the run at the first frame, and halfway is the run's path to the middle of the overlap.
	early   *player.Player
	halfway *merge.Path

	merge    *merge.Merge
	from, to *merge.Path
}

// canMerge reports whether the show is of a flock whose two ends differ only in where the agents are.
func (r *Runner) canMerge() bool { return merge.NewPath(r.Rules()) != nil && r.IsSteady() }

func (r *Runner) newFlockLoop(film *Film, frames, overlap int) (l *flockLoop, err error) {
	l = &flockLoop{run: r, film: film, frames: frames, overlap: overlap}
	l.halfway, l.from, l.to = merge.NewPath(r.Rules()), merge.NewPath(r.Rules()), merge.NewPath(r.Rules())
	if l.early, err = r.Fork(); err == nil {
		r.cycle = draw.Cycle{Start: r.Tick(), Steps: float64(l.frames) * r.Scene().StepsPerSecond / film.Spec.Rate.PerSecond()}
	}
	return l, err
}

func (l *flockLoop) add(ctx context.Context, n int, shown bool) (err error) {
	r := l.run
	r.cycle.Share = float64(n) / float64(l.frames)
	switch {
	case n < l.overlap:
		if l.steps = append(l.steps, r.Step()-l.early.Step()); n <= l.overlap/2 {
			return follow(ctx, l.halfway, r.Player, 0)
		}
		return nil
	case n == l.frames:
		err = l.pair(ctx)
	}
	if k := n - l.frames; k >= 0 && err == nil {
		if err = cmp.Or(follow(ctx, l.from, r.Player, 0), follow(ctx, l.to, l.early, l.stepsBefore(k))); err == nil {
			state := l.merge.Blend(l.from, l.to, float64(k+1)/float64(l.overlap+1))
			r.standIn = &state
		}
	}
	if err != nil || !shown {
		return err
	}
	return l.film.Add()
}

func (l *flockLoop) stepsBefore(frame int) int64 { return l.steps[frame] - l.steps[max(frame-1, 0)] }

// pair looks ahead to the middle of the join, where partners must be nearest, and chooses them there.
func (l *flockLoop) pair(ctx context.Context) error {
	scout, err := l.run.Fork()
	if err != nil {
		return err
	}
	defer scout.Close()
	ahead := merge.NewPath(scout.Rules())
	for k := range l.overlap/2 + 1 {
		if err := follow(ctx, ahead, scout, l.stepsBefore(k)); err != nil {
			return err
		}
	}
	stride := 1
	if scout.Scene().Look.Body == scene.Fish {
		stride = draw.Beats
	}
	l.merge, l.halfway = merge.New(ctx, ahead, l.halfway, l.run.cycle.Steps*float64(l.overlap+1)/float64(l.frames), stride), nil
	return Interruption(ctx)
}

// follow has a player do some steps, and takes a path on to where it then is.
func follow(ctx context.Context, path *merge.Path, p *player.Player, steps int64) error {
	for range steps {
		if err := cmp.Or(Interruption(ctx), p.Advance()); err != nil {
			return err
		}
	}
	state, err := p.Sim().State()
	if err == nil {
		path.Follow(state, p.Tick())
	}
	return err
}

func (l *flockLoop) close() {
	l.early.Close()
	l.run.cycle, l.run.standIn = draw.Cycle{}, nil
}
