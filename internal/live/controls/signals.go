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
	// level is where it is, and peak the highest that it has been since a step took it.
	level, peak float64
	taken       float64 // by that step
}

// Set gives a signal a level from 0 to 1. If there are too many, the one that has rested longest is forgotten.
func (s *Signals) Set(name string, level float64) {
	signal := heard{name: name}
	if i := s.index(name); i >= 0 {
		signal = s.heard[i]
		s.heard = slices.Delete(s.heard, i, i+1)
	}
	signal.level = max(0, min(level, 1))
	signal.peak = max(signal.peak, signal.level)
	s.heard = slices.Insert(s.heard[:min(len(s.heard), scene.MaxSignals-1)], 0, signal)
}

func (s *Signals) index(name string) int {
	return slices.IndexFunc(s.heard, func(h heard) bool { return h.name == name })
}

// Take returns a signal's level for a step. A note that came and went since the last step lasts for this one.
func (s *Signals) Take(name string) scene.Level {
	i := s.index(name)
	if i < 0 {
		return scene.NoNews
	}
	h := &s.heard[i]
	if h.taken == 0 && h.level == 0 {
		h.taken = h.peak
	} else {
		h.taken = h.level
	}
	h.peak = 0
	return scene.LevelOf(h.taken)
}

// Latest yields each signal and its level, from the one that moved last.
func (s *Signals) Latest(yield func(name string, level float64) bool) {
	for _, h := range s.heard {
		if !yield(h.name, h.level) {
			return
		}
	}
}
