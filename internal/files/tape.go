package files

import (
	"slices"

	"github.com/throng/throng/internal/scene"
)

// tapeSteps is the most steps of signals that one line of a file holds.
const tapeSteps = 1024

// tape gathers the signals of many steps into one event, so that a level takes under three bytes of a file.
type tape struct {
	since int64
	names []string
	rows  [][]scene.Level
}

// add takes the signals of one step, which is at most tapeSteps after the first.
func (t *tape) add(step int64, signals *scene.Signals) {
	if t.names == nil {
		t.since = step
	}
	for from, name := range signals.Names {
		i := slices.Index(t.names, name)
		if i < 0 {
			i, t.names, t.rows = len(t.names), append(t.names, name), append(t.rows, nil)
		}
		for int64(len(t.rows[i])) <= step-t.since {
			t.rows[i] = append(t.rows[i], scene.NoNews)
		}
		t.rows[i][step-t.since] = signals.At(from, 0)
	}
}

// cut returns what it holds as an event, if it holds anything, and starts again.
func (t *tape) cut() (e scene.Event, ok bool) {
	if ok = t.names != nil; ok {
		e, *t = scene.Event{Step: t.since, Action: scene.NewSignals(t.names, t.rows...)}, tape{}
	}
	return e, ok
}
