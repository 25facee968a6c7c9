// Package series saves and measures a run every so many steps, while the run goes on.
package series

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
)

// defaultRows is about how many rows the measures have, unless the user says.
const defaultRows = 100

// Series is what to keep of a run.
type Series struct {
	// Every is the steps from one moment to the next. Zero chooses, and has the last step too.
	Steps, Every int64
	// Sequences have a file for each moment, and Tables, which each end in one of TableExtensions, a row.
	Sequences []*output.Sequence
	Tables    []string
	Print     runner.Print
	Force     bool
}

// Run does the steps. If it is cut short, it keeps what it has, replaces nothing, and says where that is.
func (s Series) Run(ctx context.Context, r *runner.Runner) error {
	w, err := s.begin(r)
	every, advance := cmp.Or(s.Every, (s.Steps+defaultRows-1)/defaultRows, 1), r.StartProgress("simulating", s.Steps)
	for step := int64(0); err == nil; step++ {
		if step%every == 0 || s.Every == 0 && step == s.Steps {
			err = w.take()
		}
		if err != nil || step == s.Steps {
			break
		}
		err = r.Run(ctx, "", 1)
		advance()
	}
	return w.end(err)
}

// writer is a series in progress. Only the pipeline's jobs use its tables and its count, until that has been waited for.
type writer struct {
	Series
	run      *runner.Runner
	pipeline *host.Pipeline
	formats  []files.Format  // of each sequence
	origins  []*files.Frames // of each that is of pictures
	tables   []table
	// taken is the moments so far, and saved those of them that are on the disk.
	taken, saved int
}

func (s Series) begin(r *runner.Runner) (*writer, error) {
	w := &writer{Series: s, run: r, pipeline: host.NewPipeline()}
	for _, q := range s.Sequences {
		format := files.FormatOf(q.String())
		var origins *files.Frames
		if q.Begin(); format.NeedsPicture {
			origins = &files.Frames{History: r.History, Pending: r.Pending(), Dir: filepath.Dir(q.String())}
		}
		w.formats, w.origins = append(w.formats, format), append(w.origins, origins)
	}
	for _, path := range s.Tables {
		t, err := openTable(path, s.Force, r.Show().Script)
		if err != nil {
			return w, err
		}
		w.tables = append(w.tables, t)
	}
	return w, nil
}

// take copies the present moment, and leaves the rest to the pipeline.
func (w *writer) take() error {
	moment, err := w.run.Snapshot(w.Print, w.formats...)
	if err != nil {
		return err
	}
	moment.InSequence = true
	origins := make([]video.Origin, len(w.origins))
	for i, frames := range w.origins {
		if frames != nil {
			if origins[i], err = frames.Next(moment.Step, moment.Mark.Picture, moment.Seal); err != nil {
				return err
			}
		}
	}
	var values measure.Values
	number := w.taken
	w.taken++
	return w.pipeline.Add(moment.Bytes(), func() error {
		for i, q := range w.Sequences {
			if moment.Origin = origins[i]; w.formats[i].HoldsScript() {
				moment.Seal()
			}
			if err := q.Save(number, func(to io.Writer) error { return w.formats[i].Write(to, moment) }); err != nil {
				return err
			}
		}
		if len(w.tables) > 0 {
			values = measure.Of(moment.Scene, moment.Rules, moment.State)
		}
		return nil
	}, func() error {
		for _, t := range w.tables {
			if err := t.add(moment.Step, values); err != nil {
				return err
			}
		}
		w.saved++
		return nil
	})
}

func (w *writer) end(cause error) error {
	cause = cmp.Or(cause, w.pipeline.Wait())
	for _, frames := range w.origins {
		if frames != nil {
			cause = cmp.Or(cause, frames.Close())
		}
	}
	var failures error // one file's failure is no reason to lose the others
	whole := cause == nil
	tell := func(d output.Draft, noun string) {
		if !whole && w.saved > 0 {
			cause = fmt.Errorf("%w; %s has the first %s%s", cause, d.Name, msg.Many(w.saved, noun), d.Spared())
		}
	}
	for _, q := range w.Sequences {
		if tell(q.Draft(), "file"); whole {
			failures = errors.Join(failures, q.Finish(w.saved))
			if warning := q.Leftover(w.saved); warning != "" {
				w.run.Warn(warning)
			}
		}
	}
	for _, t := range w.tables {
		switch d, err := t.close(); {
		case err != nil:
			failures = errors.Join(failures, err)
		case whole:
			failures = errors.Join(failures, d.Finish())
		case w.saved == 0:
			d.Discard()
		default:
			tell(d, "row")
		}
	}
	return errors.Join(cause, failures)
}
