package toml

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/msg"
)

// Kind is the form in which a value was written.
type Kind int

// The kinds.
const (
	Bare Kind = iota // a number, a switch or a date, as it was typed
	Text
	List
)

// Value is a TOML value that has not yet met its key's type.
type Value struct {
	Kind  Kind
	Text  string
	Items []Value
}

// Number returns the value for a number.
func Number(n float64) Value { return Value{Text: FormatNumber(n)} }

// Numbers returns the value for a list of numbers.
func Numbers(numbers ...float64) Value {
	list := Value{Kind: List}
	for _, n := range numbers {
		list.Items = append(list.Items, Number(n))
	}
	return list
}

// String returns the value for a piece of text.
func String(text string) Value { return Value{Kind: Text, Text: text} }

// Source returns the value as TOML.
func (v Value) Source() string {
	switch v.Kind {
	case Text:
		return Quote(v.Text)
	case List:
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = item.Source()
		}
		return "[" + strings.Join(items, ", ") + "]"
	default:
		return v.Text
	}
}

// IsEmptyList reports whether the value is [], which is how a program writes an array of no tables.
func (v Value) IsEmptyList() bool { return v.Kind == List && len(v.Items) == 0 }

func (v Value) String() string { return msg.Clip(v.Source()) }

var decimalComma = regexp.MustCompile(`^[-+]?\d+,\d+`)

// Number reads the value as a number.
func (v Value) Number() (float64, error) {
	digits := strings.ReplaceAll(strings.TrimSpace(v.Text), "_", "")
	n, err := strconv.ParseFloat(digits, 64)
	switch {
	case err == nil || errors.Is(err, strconv.ErrRange):
		return n + 0, nil // adding zero turns -0 into 0
	case decimalComma.MatchString(digits):
		return 0, fmt.Errorf("is %s: %w", v, errComma)
	}
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return float64(whole), nil
	}
	return 0, fmt.Errorf("must be a number, not %s", v)
}

// Angle reads a number of degrees, or text such as "0.5rad".
func (v Value) Angle() (float64, error) {
	word := strings.ToLower(strings.TrimSpace(v.Text))
	if radians, ok := strings.CutSuffix(word, "rad"); ok {
		n, err := Value{Text: radians}.Number()
		return n * (180 / math.Pi), err
	}
	v.Text = strings.TrimSuffix(strings.TrimSuffix(word, "deg"), "°")
	return v.Number()
}

// Integer reads the value as ParseCount does.
func (v Value) Integer() (int64, error) {
	if v.Kind == List {
		return 0, fmt.Errorf("must be a whole number, not %s", v)
	}
	return ParseCount(v.Text)
}

// ParseCount reads a whole number such as 250000, 250k, 1.5M, 4.0 or 1_000_000.
func ParseCount(text string) (int64, error) {
	digits := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "_", "")
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return n, nil
	}
	digits = strings.NewReplacer("k", "e3", "m", "e6").Replace(digits)
	n, err := Value{Text: digits}.Number()
	switch {
	case errors.Is(err, errComma):
		return 0, fmt.Errorf("is %q: %w", msg.Clip(text), errComma)
	case err != nil || n != math.Trunc(n):
		return 0, fmt.Errorf("must be a whole number, such as 4, 250k or 1M, not %q", msg.Clip(text))
	case math.Abs(n) > 1<<53:
		return 0, fmt.Errorf("is too large: %s", msg.Clip(text))
	}
	return int64(n), nil
}

// OneOf reads a word, in any case, that must be among the choices.
func (v Value) OneOf(choices []string) (string, error) {
	word := strings.ToLower(strings.TrimSpace(v.Text))
	if !slices.Contains(choices, word) {
		return "", fmt.Errorf("must be %s, not %s", msg.Or(choices), v)
	}
	return word, nil
}

// Split returns a list's items. Text such as "1920x1080" or "1,2" counts as a list.
func (v Value) Split() []Value {
	if v.Kind == List {
		return v.Items
	}
	if v.Text == "" {
		return nil
	}
	var items []Value
	for item := range strings.SplitSeq(strings.NewReplacer("x", ",", "X", ",", "×", ",").Replace(v.Text), ",") {
		items = append(items, Value{Kind: Text, Text: strings.TrimSpace(item)})
	}
	return items
}

// FormatNumber writes the shortest TOML that reads back as n.
func FormatNumber(n float64) string {
	if n == math.Trunc(n) && math.Abs(n) <= 1<<53 {
		return msg.Digits(int64(n))
	}
	if size := math.Abs(n); size < 1e-6 || size >= 1e15 {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// FormatList writes numbers as a TOML array.
func FormatList(numbers ...float64) string { return Numbers(numbers...).Source() }

// Quote writes text as a TOML string on one line.
func Quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
