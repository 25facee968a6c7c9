package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
)

// do does some runs, as many at once as the cores and their sizes allow, and hands over their rows in order.
func (s *Sweep) do(ctx context.Context, runs iter.Seq[int], count int, take func(row) error) (err error) {
	pipeline, lanes, advance := host.NewPipeline(), newLanes(s.Open), s.Progress(count)
	defer lanes.close()
	for run := range runs {
		r := row{run: run, values: measure.None()}
		show, refusal := s.show(run)
		if err = cmp.Or(s.inputs.failure, runner.Interruption(ctx)); err != nil {
			break
		}
		var bytes int64
		if refusal == nil {
			bytes = s.bytesFor(show, run)
		}
		work := func() (err error) {
			if refusal == nil {
				refusal, err = s.measure(ctx, show, lanes, &r)
			}
			return err
		}
		finish := func() error {
			if refusal != nil {
				refusal = fmt.Errorf("with %s: %w", strings.Join(s.terms(run), ", "), refusal)
				// Only what every machine would refuse leaves a row.
				if !msg.IsInput(refusal) || errors.Is(refusal, msg.ErrNoRoom) {
					return cmp.Or(runner.Interruption(ctx), refusal)
				}
				s.warn(refusal.Error())
			}
			defer advance()
			return take(r)
		}
		if pipeline.Add(bytes, work, finish) != nil {
			break
		}
	}
	return cmp.Or(pipeline.Wait(), err)
}

func (s *Sweep) draws(run int) bool { return s.Sheet != "" && s.hasTile(run) }

// bytesFor is a rough guess at the memory that a run takes, from the largest of its scenes.
func (s *Sweep) bytesFor(show *runner.Show, run int) (bytes int64) {
	const forAgent, forGround, forPicture = 64, 6, 64 << 20
	for _, scene := range append(show.Script.Scenes(), show.Opening()) {
		bytes = max(bytes, forAgent*int64(scene.Agents())*(1+scene.World.Masses)+forGround*rules.GroundBytes(scene))
	}
	return bytes + forPicture*int64(rules.Flag(s.draws(run)))
}

// measure fills a row, and saves its tile if it has one. A failure is the run's own, and an error the sweep's.
func (s *Sweep) measure(ctx context.Context, show *runner.Show, l *lanes, r *row) (failure, err error) {
	var (
		moment *files.Snapshot
		crowd  measure.Crowd
	)
	play := func(d *device.Device) { moment, failure = s.play(ctx, show, d, r.run, &crowd) }
	if s.CPU && !s.draws(r.run) {
		play(nil)
	} else {
		err = l.do(play)
	}
	if err != nil || failure != nil {
		return failure, err
	}
	moment.Seal()
	if r.hash = moment.Mark.Hash; s.steps < 0 {
		r.values = crowd.Values()
	} else {
		r.values = measure.Of(moment.Scene, moment.Rules, moment.State)
	}
	return nil, s.saveTile(r.run, moment)
}

// play returns the last moment of a run. A crowd that runs until it is out is measured all the way.
func (s *Sweep) play(ctx context.Context, show *runner.Show, d *device.Device, run int, crowd *measure.Crowd) (*files.Snapshot, error) {
	for _, warning := range show.Script.Warnings {
		s.warn(warning)
	}
	r, err := runner.New(show, runner.Options{Device: d, CPU: s.CPU, Warn: s.warn})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := r.Seek(ctx); err != nil {
		return nil, err
	}
	if s.steps < 0 {
		err = s.untilOut(ctx, r, run, crowd)
	} else {
		err = r.Run(ctx, "", s.steps)
	}
	if err != nil {
		return nil, err
	}
	if !s.draws(run) {
		return r.Snapshot(runner.Print{})
	}
	moment, err := r.Snapshot(runner.Print{Size: r.PictureSize()}, files.FormatOf(".png"))
	if err != nil {
		return nil, err
	}
	moment.Seal()
	script, err := files.Carrying(moment.Script)() // which may be in a file of the runner's
	moment.Origin = func() ([]byte, error) { return script, nil }
	return moment, err
}

func (s *Sweep) untilOut(ctx context.Context, r *runner.Runner, run int, crowd *measure.Crowd) error {
	outcome, err := evacuate.UntilOut(ctx, r, func(now evacuate.Sight) error {
		crowd.Add(r.Scene(), now.Crowd, now.People)
		return nil
	})
	if outcome.Jam != "" {
		s.warn(fmt.Sprintf("with %s: %s", strings.Join(s.terms(run), ", "), outcome.Jam))
	}
	return err
}
