package controls

import (
	"slices"

	"github.com/throng/throng/internal/scene"
)

// Signals holds the latest level of each MIDI and OSC signal. The zero value is ready to use.
type Signals struct {
	// heard is in order, the latest first.
	heard []heard
}

type heard struct {
	name string
	// level is where it is, and held what the present step has of it.
	level, held float64
	// Since that step began, it has been as high as peak, and has or has not been let go.
	peak     float64
	released bool
}

// Set gives a signal a level from 0 to 1. If there are too many, the one that has rested longest is forgotten.
func (s *Signals) Set(name string, level float64) {
	signal := heard{name: name}
	if i := s.index(name); i >= 0 {
		signal = s.heard[i]
		s.heard = slices.Delete(s.heard, i, i+1)
	}
	if signal.level = max(0, min(level, 1)); signal.level == 0 && signal.held > 0 && !signal.released {
		signal.peak, signal.released = 0, true
	}
	signal.peak = max(signal.peak, signal.level)
	s.heard = slices.Insert(s.heard[:min(len(s.heard), scene.MaxSignals-1)], 0, signal)
}

func (s *Signals) index(name string) int {
	return slices.IndexFunc(s.heard, func(h heard) bool { return h.name == name })
}

// Step begins a step. A note that came and went since the last one lasts for this one, and so does the gap in one that was played again.
func (s *Signals) Step() {
	for i := range s.heard {
		switch h := &s.heard[i]; {
		case h.released:
			h.held, h.released = 0, false
		case h.held == 0 && h.level == 0:
			h.held, h.peak = h.peak, 0
		default:
			h.held, h.peak = h.level, 0
		}
	}
}

// Level returns a signal's level in that step.
func (s *Signals) Level(name string) scene.Level {
	if i := s.index(name); i >= 0 {
		return scene.LevelOf(s.heard[i].held)
	}
	return scene.NoNews
}

// Latest yields each signal and its level, from the one that moved last.
func (s *Signals) Latest(yield func(name string, level float64) bool) {
	for _, h := range s.heard {
		if !yield(h.name, h.level) {
			return
		}
	}
}
