package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// Sweep is one share of a plan, and what to make of it.
type Sweep struct {
	*Plan
	Part part.Part
	// Sheet and Plot may be empty. Plotted names the measures in the plot, unless that has them all.
	Table, Sheet, Plot string
	Plotted            []string
	Force              bool
	// Command is how the user asked for it, for the receipt.
	Command string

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
	for _, doubt := range s.doubts {
		s.warn(doubt)
	}
	first, end := s.Part.Share(s.runs)
	if !t.isNew {
		s.Say("%s has %s of its %s already", t.Name, msg.Count(t.next-first), msg.Many(end-first, "run"))
	}
	if t.isNew || t.next < end {
		if err := t.open(s.Plan, end); err != nil {
			return err
		}
		err = cmp.Or(s.fill(ctx, t, end), t.End(t.file))
		if err != nil && t.next == first {
			t.discard()
			return err
		} else if err != nil {
			return fmt.Errorf("%w; %s has %s of %s, and the same command does the rest", err, t.Name, msg.Count(t.next-first), msg.Many(end-first, "run"))
		}
	}
	if err := t.finish(); err != nil {
		return err
	} else if t.file != nil {
		s.Say("wrote %s: %s", s.Table, msg.Many(end-first, "run"))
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
	var before, firstSeed row
	return s.do(ctx, runs, end-from, func(r row) error {
		if r.run%s.seeds == 0 {
			before, firstSeed = firstSeed, r
		}
		s.doubtTwins(before, r)
		before = r
		return t.add(s.Plan, r)
	})
}

// doubtTwins warns of two runs that end alike, though they differ in more than their pictures and measures.
func (s *Sweep) doubtTwins(a, b row) {
	if a.hash == "" || a.hash != b.hash {
		return
	}
	if s.seed(a.run) != s.seed(b.run) {
		s.warn("two seeds end in the same state, so they are no replicates: nothing is left to chance after a checkpoint, or a timeline has its own seed")
	}
	for i, choice := range s.choices(a.run) {
		if axis := s.axes[i]; choice != s.choices(b.run)[i] && axis.params[0].Effect != scene.OnPicture {
			s.warn(fmt.Sprintf("two values of %s end in the same state, so it may have no effect here", axis.key))
		}
	}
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
