package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
)

// Sweep is one share of a plan, and what to make of it.
type Sweep struct {
	*Plan
	Part part.Part
	// Sheet and Plot may be empty. Plotted names the measures in the plot, unless that has them all.
	Table, Sheet, Plot string
	Plotted            []string
	Force              bool

	CPU bool
	// Open opens the device, whenever one is needed.
	Open     func() (*device.Device, error)
	Say      func(format string, args ...any)
	Progress func(runs int) (advance func())

	device *device.Device
	warned []string
}

// Run does the runs that the table lacks, and then draws. If it is cut short, even by a kill, the table has every run that ended.
func (s *Sweep) Run(ctx context.Context) error {
	defer s.closeDevice()
	t, err := s.findTable()
	if err == nil {
		err = s.checkDrawings(t.isNew)
	}
	if err != nil {
		return err
	}
	first, end := s.Part.Share(s.runs)
	if !t.isNew {
		s.Say("%s has %s of its %s already", t.Name, msg.Count(t.next-first), msg.Many(end-first, "run"))
	}
	if t.isNew || t.next < end {
		if err := t.open(s.Plan, end); err != nil {
			return err
		}
		err = cmp.Or(s.fill(ctx, t, end), output.WriteError(t.Name, output.Close(t.file)))
		if err != nil && t.next == first {
			t.discard()
			return err
		} else if err != nil {
			return fmt.Errorf("%w; %s has %s of %s, and the same command does the rest", err, t.Name, msg.Count(t.next-first), msg.Many(end-first, "run"))
		}
		defer s.Say("wrote %s: %s", s.Table, msg.Many(end-first, "run"))
	}
	if err := t.finish(); err != nil {
		return err
	}
	if err = errors.Join(s.drawPlot(), s.drawSheet(ctx)); err == nil && t.refused > 0 {
		return msg.Inputf("the scene refused %s of %d, whose rows have no state_hash; throng render with the same keys says why", msg.Many(t.refused, "run"), end-first)
	}
	return err
}

// fill does a table's runs in turn. Each is measured, and its row written, while the next goes on.
func (s *Sweep) fill(ctx context.Context, t *table, end int) (err error) {
	pipeline, advance := host.NewPipeline(), s.Progress(end-t.next)
	for run := t.next; run < end && err == nil; run++ {
		r, drawn := row{run: run, values: measure.None()}, s.Sheet != "" && s.hasTile(run)
		if err = s.readyDevice(drawn); err != nil {
			break
		}
		finish := func() error {
			defer advance()
			return t.add(s.Plan, r)
		}
		switch moment, failure := s.play(ctx, run, drawn); {
		case failure == nil:
			err = pipeline.Add(moment.Bytes(), func() error {
				moment.Seal()
				r.hash, r.values = moment.Mark.Hash, measure.Of(moment.Scene, moment.Rules, moment.State)
				return s.saveTile(run, moment)
			}, finish)
		case msg.IsInput(failure) && !errors.Is(failure, msg.ErrNoRoom): // every machine would refuse it
			s.warn(failure.Error())
			err = pipeline.Add(0, func() error { return nil }, finish)
		default:
			err = failure
		}
	}
	return cmp.Or(err, pipeline.Wait())
}

// play returns the last moment of a run, whose device is ready.
func (s *Sweep) play(ctx context.Context, run int, drawn bool) (moment *files.Snapshot, err error) {
	if err := runner.Interruption(ctx); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = cmp.Or(runner.Interruption(ctx), fmt.Errorf("with %s: %w", strings.Join(s.terms(run), ", "), err))
		}
	}()
	show, err := s.show(run)
	if err != nil {
		return nil, err
	}
	for _, warning := range show.Script.Warnings {
		s.warn(warning)
	}
	r, err := runner.New(show, runner.Options{Device: s.device, CPU: s.CPU, Warn: s.warn})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := r.Seek(ctx); err != nil {
		return nil, err
	}
	if err := r.Run(ctx, "", s.steps); err != nil {
		return nil, err
	}
	if !drawn {
		return r.Snapshot(runner.Print{})
	}
	if moment, err = r.Snapshot(runner.Print{Size: r.PictureSize()}, files.FormatOf(".png")); err != nil {
		return nil, err
	}
	moment.Seal()
	script, err := files.Carrying(moment.Script)() // which may be in a file of the runner's
	moment.Origin = func() ([]byte, error) { return script, nil }
	return moment, err
}

// readyDevice opens the device if a run needs it. Sizes are compiled into shaders, and a device keeps them all,
// so one that has many is opened afresh.
func (s *Sweep) readyDevice(drawn bool) (err error) {
	const mostPrograms = 64
	if s.device != nil && s.device.Programs() > mostPrograms {
		s.closeDevice()
	}
	if s.device == nil && (drawn || !s.CPU) {
		s.device, err = s.Open()
	}
	return err
}

func (s *Sweep) closeDevice() {
	if s.device != nil {
		s.device.Close()
		s.device = nil
	}
}

// warn gives each warning once, and only the first few.
func (s *Sweep) warn(message string) {
	const few = 10
	if len(s.warned) < few && !slices.Contains(s.warned, message) {
		s.warned = append(s.warned, message)
		s.Say("warning: %s", message)
	}
}
