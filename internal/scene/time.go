package scene

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// Unit is what a Time counts.
type Unit int

// The units.
const (
	Steps Unit = iota
	Seconds
	Beats
)

// Time is a place on a show's clock, or a length of it.
type Time struct {
	Count float64
	Unit  Unit
}

// Moment is one time in every Unit.
type Moment [3]float64

// Reached reports whether a time has come.
func (m Moment) Reached(t Time) bool { return m[t.Unit] >= t.Count }

// In returns a length in steps, given the length of one step.
func (t Time) In(step Moment) float64 { return t.Count / step[t.Unit] }

// maxTime bounds a time in any unit.
const maxTime = 1e9

var (
	countAndUnit      = regexp.MustCompile(`^(-?[\d._]+(?:e[-+]?\d+)?)(?:/(\d+))? *(s|sec|seconds?|ms|b|beats?|steps?)$`)
	minutesAndSeconds = regexp.MustCompile(`^(\d+):([0-5]\d(?:\.\d+)?)$`)
)

// parseTime reads a time such as "12.5s", "250ms", "1:30", "4b", "1/4b" or "30 steps". Only zero needs no unit.
func parseTime(from toml.Value) (t Time, err error) {
	word := strings.ToLower(strings.TrimSpace(from.Text))
	if parts := minutesAndSeconds.FindStringSubmatch(word); parts != nil {
		minutes, _ := strconv.ParseFloat(parts[1], 64) // the pattern lets only numbers through
		seconds, _ := strconv.ParseFloat(parts[2], 64)
		t = Time{float64(60*minutes) + seconds, Seconds}
	} else if parts := countAndUnit.FindStringSubmatch(word); parts != nil {
		t.Count, err = toml.Value{Text: parts[1]}.Number()
		if under, none := strconv.ParseFloat(parts[2], 64); none == nil {
			t.Count /= under
		}
		switch unit := parts[3]; {
		case unit == "ms":
			t = Time{t.Count / 1000, Seconds}
		case unit[0] == 'b':
			t.Unit = Beats
		case !strings.HasPrefix(unit, "step"):
			t.Unit = Seconds
		}
	} else if word != "0" {
		return t, fmt.Errorf(`must be a time with its unit, such as "2.5s", "1:30", "4b" for beats or "30 steps", not %s`, from)
	}
	if err == nil && !(math.Abs(t.Count) <= maxTime) {
		err = fmt.Errorf("must be at most a billion, not %s", from)
	}
	return t, err
}

func (t Time) String() string {
	if t == (Time{}) {
		return "0"
	}
	return toml.Quote(toml.FormatNumber(t.Count) + [...]string{Steps: " steps", Seconds: "s", Beats: "b"}[t.Unit])
}

type timeValue struct {
	field[Time]
	isLength bool
}

// moment is a key that takes a place on the clock.
func moment(name string, at *Time) Param {
	return Param{Name: name, value: timeValue{field: field[Time]{at: at}}}
}

// length is a key that takes a length of time.
func length(name string, at *Time, initial Time) Param {
	return Param{Name: name, value: timeValue{field[Time]{at, initial}, true}}
}

func (v timeValue) format() string { return v.at.String() }

func (v timeValue) parse(_ *Param, from toml.Value) (err error) {
	const shortest = 0.0001
	if *v.at, err = parseTime(from); err == nil && v.isLength && v.at.Count != 0 && v.at.Count < shortest {
		err = fmt.Errorf("is a length, so it must be 0, or %g or more, not %s", shortest, from)
	}
	return err
}
