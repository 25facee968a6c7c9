package scene

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

// A source is an oscillator, which the clock alone decides, or a signal, which comes from outside and so is stored.

// The oscillators.
const (
	Sine     = "sine"
	Triangle = "triangle"
	Saw      = "saw"
	Square   = "square"
	Pulse    = "pulse"
	Wander   = "noise"
)

var oscillators = []string{Sine, Triangle, Saw, Square, Pulse, Wander}

// AudioSignals are what a show hears of sound.
var AudioSignals = [...]string{"audio.level", "audio.bass", "audio.mid", "audio.treble", "audio.onset", "audio.beat"}

// IsSignal reports whether a source comes from outside.
func IsSignal(source string) bool { return strings.Contains(source, ".") }

var (
	midiSignal = regexp.MustCompile(`^midi\.(?:ch(?:[1-9]|1[0-6])\.)?(?:bend|(?:cc|note)\.(0|[1-9]\d{0,2}))$`)
	oscSignal  = regexp.MustCompile(`^osc\.(/[^\x00- #*,/?\[\]{}]+)+(#[2-8])?$`)
)

// CleanSource returns a source's name as a take has it. Only an OSC address keeps its case.
func CleanSource(name string) (string, error) {
	name = strings.TrimSpace(name)
	lower, known := strings.ToLower(name), slices.Concat(oscillators, AudioSignals[:])
	switch {
	case name == "" || slices.Contains(known, lower):
		return lower, nil
	case strings.HasPrefix(lower, "midi"):
		if parts := midiSignal.FindStringSubmatch(lower); parts != nil {
			if number, _ := strconv.Atoi(parts[1]); number < 128 {
				return lower, nil
			}
		}
		return "", fmt.Errorf(`must be like "midi.cc.74", "midi.note.36", "midi.bend" or, for one channel, "midi.ch2.cc.74", with a number up to 127, not %q`, msg.Clip(name))
	case strings.HasPrefix(lower, "osc") || name[0] == '/':
		if address := "osc" + name[min(3, len(name)):]; oscSignal.MatchString(address) && len(address) <= 128 && lower[0] == 'o' {
			return address, nil
		}
		return "", fmt.Errorf(`must be like "osc./fader1" or, for a message's second number, "osc./pad#2", with no pattern or space, not %q`, msg.Clip(name))
	}
	if nearest, near := msg.Nearest(lower, known); near {
		return "", fmt.Errorf("cannot be %q; did you mean %q?", msg.Clip(name), nearest)
	}
	return "", fmt.Errorf("must be %s, not %q", msg.Or(append(known, "midi.cc.N", "midi.note.N", "midi.bend", "osc./ADDRESS")), msg.Clip(name))
}

func source(name string, at *string) Param {
	return Param{Name: name, value: textValue{field[string]{at: at}, CleanSource}}
}

// Level is a signal's value in one step.
type Level uint16

const (
	// FullLevel is a signal at its most.
	FullLevel Level = 1 << 15
	// NoNews leaves a signal as it was.
	NoNews Level = 0xffff
)

// LevelOf converts a share from 0 to 1.
func LevelOf(share float64) Level {
	if !(share > 0) {
		return 0
	}
	return Level(min(share, 1)*float64(FullLevel) + 0.5)
}

// MaxSignals is the most signals that one run follows.
const MaxSignals = 1024

// Signals holds the levels of some signals, for the steps that follow its event.
type Signals struct {
	Names []string
	// Grid has a row to each name: the high bytes of its levels, and then the low ones, which compress less well.
	Grid *Grid
}

// NewSignals takes a row of levels for each name. A row that is shorter than another has no news in its last steps.
func NewSignals(names []string, rows ...[]Level) *Signals {
	steps := len(slices.MaxFunc(rows, func(a, b []Level) int { return cmp.Compare(len(a), len(b)) }))
	s := &Signals{names, &Grid{2 * steps, len(rows), slices.Repeat([]byte{0xff}, 2*steps*len(rows))}}
	for row, levels := range rows {
		for step, level := range levels {
			s.Grid.Data[2*row*steps+step], s.Grid.Data[(2*row+1)*steps+step] = byte(level>>8), byte(level)
		}
	}
	return s
}

// Steps is the number of levels in each row.
func (s *Signals) Steps() int64 { return int64(s.Grid.Width / 2) }

// At returns a row's level some steps after the event, or NoNews beyond its end.
func (s *Signals) At(row int, step int64) Level {
	if step >= s.Steps() {
		return NoNews
	}
	bytes := s.Grid.Data[row*s.Grid.Width:]
	if level := (Level(bytes[step]) << 8) | Level(bytes[s.Steps()+step]); level <= FullLevel {
		return level
	}
	return NoNews
}

func (s *Signals) fields() []Param {
	return []Param{{Name: "signals", value: namesValue{&s.Names}}, {Name: "data", value: gridValue{field[*Grid]{at: &s.Grid}}}}
}

func (s *Signals) complete() error {
	if s.Grid == nil || s.Grid.Height != len(s.Names) || s.Grid.Width%2 != 0 {
		return fmt.Errorf("the signals' data %w", errDamaged)
	}
	return nil
}

type namesValue struct{ at *[]string }

func (v namesValue) reset()         { *v.at = nil }
func (v namesValue) format() string { return stopsValue(v).format() }

func (v namesValue) parse(_ *Param, from toml.Value) error {
	for _, item := range from.Items {
		if !IsSignal(item.Text) {
			return errors.New(`must be a list of names, such as ["audio.level"]`)
		}
		*v.at = append(*v.at, item.Text)
	}
	return nil
}
