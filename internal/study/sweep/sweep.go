package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/msg"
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
	// Open opens a device on the thread that calls it, whenever one is needed.
	Open     func() (*device.Device, error)
	Say      func(format string, args ...any)
	Progress func(runs int) (advance func())

	warning sync.Mutex
	warned  []string
}

// Run does the runs that the table lacks, and then draws. If it is cut short, even by a kill, the table has the runs up to there.
func (s *Sweep) Run(ctx context.Context) error {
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

// fill adds the rows that a table lacks.
func (s *Sweep) fill(ctx context.Context, t *table, end int) error {
	from := t.next
	runs := func(yield func(int) bool) {
		for run := from; run < end && yield(run); {
			run++
		}
	}
	return s.do(ctx, runs, end-from, func(r row) error { return t.add(s.Plan, r) })
}

// warn gives each warning once, and only the first few.
func (s *Sweep) warn(message string) {
	const few = 10
	s.warning.Lock()
	defer s.warning.Unlock()
	if len(s.warned) < few && !slices.Contains(s.warned, message) {
		s.warned = append(s.warned, message)
		s.Say("warning: %s", message)
	}
}
