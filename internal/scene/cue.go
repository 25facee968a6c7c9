package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Cue says when an event fires, if its step alone does not. Each firing is a plain event, and only those go into a take.
type Cue struct {
	// Time is the first firing or, with On, when it starts to listen.
	Time, Every, Until Time
	// On is a signal, whose every rise fires it.
	On string
	// Turn, if it is set, is k and n: of every n firings, only the k-th happens.
	Turn []float64
	// Over, if it is set, takes the place of the action's steps.
	Over Time

	// Resolving a script foresees its first firing, if a signal does not decide that, and the step by which it is over, if it ends.
	First *Event
	End   int64
}

func (c *Cue) fields() []Param {
	return []Param{
		moment("time", &c.Time).unless("0"), length("every", &c.Every, Time{}).unless("0"), moment("until", &c.Until).unless("0"),
		source("on", &c.On).unless(`""`), list("turn", &c.Turn, 2, 2, 1, 1<<20).unless("[]"),
	}
}

// Repeats reports whether it can fire more than once.
func (c *Cue) Repeats() bool { return c.Every.Count > 0 || c.On != "" }

// HasEnd reports whether it has an Until.
func (c *Cue) HasEnd() bool { return c.Until != Time{} }

// Takes reports whether a firing, counted from 0, is its turn.
func (c *Cue) Takes(firing int64) bool {
	return c.Turn == nil || firing%int64(c.Turn[1]) == int64(c.Turn[0])-1
}

func (c *Cue) complete() error {
	if c.Time.Count == 0 && c.Every.Count > 0 {
		c.Time.Unit = c.Every.Unit
	}
	switch {
	case c.On != "" && !IsSignal(c.On):
		return fmt.Errorf(`on takes a signal, such as "audio.beat", and %s is an oscillator; to fire by the clock, write every = "1b"`, c.On)
	case c.On != "" && c.Every.Count > 0:
		return errors.New("on and every both say when it repeats; for every fourth rise, write turn = [1, 4]")
	case c.Every.Count > 0 && c.Every.Unit != c.Time.Unit:
		return errors.New("time and every must have the same unit; write both in seconds, or both in beats")
	case !c.Repeats() && (c.HasEnd() || c.Turn != nil):
		return errors.New("until and turn are for an event that repeats; add every or on")
	case c.HasEnd() && c.Until.Unit == c.Time.Unit && c.Until.Count <= c.Time.Count && c.Time != Time{}:
		return errors.New("until must be later than time")
	case c.Turn != nil && (c.Turn[0] > c.Turn[1] || slices.ContainsFunc(c.Turn, func(n float64) bool { return n != math.Trunc(n) })):
		return errors.New("turn must be two whole numbers, such as [2, 4] for the second of every four firings")
	}
	return nil
}

// IsGate reports whether a signal fires a cue by rising from zero, as a note does however softly it is played.
// Any other must rise through a half.
func IsGate(signal string) bool {
	return strings.HasPrefix(signal, "midi.") && strings.Contains(signal, ".note.")
}

// Fired returns the plain event that a cue makes at a step of some length.
func (e Event) Fired(at int64, step Moment) Event {
	fired := Event{Step: at, Action: e.Action, Line: e.Line}
	if e.Cue.Over.Count == 0 {
		return fired
	}
	steps := int64(max(1, min(math.Round(e.Cue.Over.In(step)), maxStep)))
	switch a := e.Action.(type) {
	case *Set:
		set := *a
		set.Over, fired.Action = steps, &set
	case *Morph:
		morph := *a
		morph.Over, fired.Action = steps, &morph
	case *Point:
		point := *a
		point.Over, fired.Action = steps, &point
	}
	return fired
}

// With returns an event that does another action, one with no length, whenever this one fires.
func (e Event) With(action Action) Event {
	if e.Action = action; e.Cue != nil {
		e.Cue = new(*e.Cue)
		e.Cue.Over = Time{}
	}
	return e
}

// Later returns the event as it would be in a timeline that began at a moment. Beats move by whole ones, to stay on the beat.
func (e Event) Later(by Moment) Event {
	if e.Step += int64(by[Steps]); e.Cue != nil {
		cue := *e.Cue
		by[Beats] = math.Trunc(by[Beats])
		if cue.Time.Count += by[cue.Time.Unit]; cue.HasEnd() {
			cue.Until.Count += by[cue.Until.Unit]
		}
		e.Cue = &cue
	}
	return e
}

// Foreseen returns resolved events with each cue's first firing in its place, for work that plays no run.
func Foreseen(events []Event) []Event {
	if !slices.ContainsFunc(events, func(e Event) bool { return e.Cue != nil }) {
		return events
	}
	var plain, fired []Event
	for _, e := range events {
		if e.Cue == nil {
			plain = append(plain, e)
		} else if e.Cue.First != nil {
			fired = append(fired, *e.Cue.First)
		}
	}
	return slices.SortedStableFunc(slices.Values(append(plain, fired...)), func(a, b Event) int { return cmp.Compare(a.Step, b.Step) })
}
