package player

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// Input is the world outside a run: music and controllers. What it says becomes events, so a replay needs none.
type Input interface {
	// Listen is called before each step, with the show's own clock and the step's length in seconds. It returns the music's clock.
	Listen(own scene.Sync, stride float64) scene.Sync
	// Level returns a signal's level in that step, or NoNews.
	Level(signal string) scene.Level
}

// signal is what a timeline knows of one.
type signal struct {
	name  string
	level scene.Level // NoNews until it is heard
	rises int64
	rose  bool // in the last step
	// Its levels from the step since are a row of stored.
	stored *scene.Signals
	row    int
	since  int64
}

func (t *timeline) signal(name string) signal {
	for _, s := range t.signals {
		if s.name == name {
			return s
		}
	}
	return signal{name: name, level: scene.NoNews}
}

// store takes in the levels of the steps to come.
func (t *timeline) store(a *scene.Signals) error {
	t.signals = slices.Clone(t.signals)
	for row, name := range a.Names {
		i := slices.IndexFunc(t.signals, func(s signal) bool { return s.name == name })
		if i < 0 {
			if i = len(t.signals); i == scene.MaxSignals {
				return fmt.Errorf("a run follows at most %d signals", scene.MaxSignals)
			}
			t.signals = append(t.signals, t.signal(name))
		}
		s := &t.signals[i]
		s.stored, s.row, s.since = a, row, t.step
	}
	return nil
}

// hear gives each signal its level for the coming step.
func (t *timeline) hear() {
	t.signals = slices.Clone(t.signals)
	for i := range t.signals {
		s := &t.signals[i]
		level, threshold := s.stored.At(s.row, t.step-s.since), scene.FullLevel/2
		if s.rose = false; level == scene.NoNews {
			continue
		}
		if scene.IsGate(s.name) {
			threshold = 1
		}
		if s.rose = level >= threshold && (s.level < threshold || s.level == scene.NoNews); s.rose {
			s.rises++
		}
		s.level = level
	}
}

// IsReplaying reports whether the script still has a clock and signals of its own, which hold in place of the Input's.
func (p *Player) IsReplaying() bool {
	return p.Step() < p.replayed || slices.ContainsFunc(p.time.signals, func(s signal) bool { return p.Step() < s.since+s.stored.Steps() })
}

// listen stages what the input has to say before a step.
func (p *Player) listen() {
	if p.Input == nil || p.IsReplaying() {
		return
	}
	own := p.Clock()
	if music := p.Input.Listen(own, 1/p.time.clock.pace); strays(own, music) {
		tidy := func(n float64) float64 { return math.Round(n*1e4) / 1e4 }
		p.warnOf(p.stageLive(&scene.Sync{Second: tidy(music.Second), Beat: tidy(music.Beat), Tempo: tidy(music.Tempo)}))
		p.keepRepeating(own.Beat, music.Beat)
	}
	var (
		names []string
		rows  [][]scene.Level
	)
	for name := range p.Signals() {
		if slices.Contains(names, name) {
			continue
		}
		if level := p.Input.Level(name); level != scene.NoNews && level != p.time.signal(name).level {
			names, rows = append(names, name), append(rows, []scene.Level{level})
		}
	}
	if names != nil {
		p.warnOf(p.stageLive(scene.NewSignals(names, rows...)))
	}
}

// strays reports whether a clock is far enough from the music's to be worth an event.
func strays(own, music scene.Sync) bool {
	return math.Abs(own.Second-music.Second) > 0.002 || math.Abs(own.Beat-music.Beat) > 0.005 || math.Abs(own.Tempo-music.Tempo) > 0.5
}

// Clock returns the show's time, and the tempo that music has given it, if any.
func (p *Player) Clock() scene.Sync { return p.time.sync() }

func (t *timeline) sync() scene.Sync {
	now := t.moment()
	return scene.Sync{Second: now[scene.Seconds], Beat: now[scene.Beats], Tempo: t.clock.heard}
}

// Signals yields the name of each signal that a modulator or a cue follows, perhaps more than once.
func (p *Player) Signals() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range p.time.scene.Modulators {
			if name := p.time.scene.Modulators[i].Source; scene.IsSignal(name) && !yield(name) {
				return
			}
		}
		for e := range p.Pending() {
			if e.Step > p.Step()+1 || e.Cue != nil && e.Cue.On != "" && !yield(e.Cue.On) {
				return
			}
		}
	}
}
