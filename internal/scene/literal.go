package scene

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/words"
)

type literalKind int

const (
	bareLiteral literalKind = iota // a number, a switch or a date, as it was typed
	textLiteral
	listLiteral
)

// literal is a TOML value that has not yet met its key's type.
type literal struct {
	kind  literalKind
	text  string
	items []literal
}

// source returns the literal as TOML.
func (l literal) source() string {
	switch l.kind {
	case textLiteral:
		return Quote(l.text)
	case listLiteral:
		items := make([]string, len(l.items))
		for i, item := range l.items {
			items[i] = item.source()
		}
		return "[" + strings.Join(items, ", ") + "]"
	default:
		return l.text
	}
}

func (l literal) String() string { return words.Clip(l.source()) }

var decimalComma = regexp.MustCompile(`^[-+]?\d+,\d+`)

func (l literal) number() (float64, error) {
	digits := strings.ReplaceAll(strings.TrimSpace(l.text), "_", "")
	n, err := strconv.ParseFloat(digits, 64)
	switch {
	case err == nil || errors.Is(err, strconv.ErrRange):
		return n + 0, nil // adding zero turns -0 into 0
	case decimalComma.MatchString(digits):
		return 0, fmt.Errorf("is %s: %w", l, errComma)
	}
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return float64(whole), nil
	}
	return 0, fmt.Errorf("must be a number, not %s", l)
}

func (l literal) angle() (float64, error) {
	word := strings.ToLower(strings.TrimSpace(l.text))
	if radians, ok := strings.CutSuffix(word, "rad"); ok {
		n, err := literal{text: radians}.number()
		return n * (180 / math.Pi), err
	}
	l.text = strings.TrimSuffix(strings.TrimSuffix(word, "deg"), degrees)
	return l.number()
}

func (l literal) integer() (int64, error) {
	if l.kind == listLiteral {
		return 0, fmt.Errorf("must be a whole number, not %s", l)
	}
	return ParseCount(l.text)
}

// ParseCount reads a whole number such as 250000, 250k, 1.5M, 4.0 or 1_000_000.
func ParseCount(text string) (int64, error) {
	digits := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "_", "")
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return n, nil
	}
	digits = strings.NewReplacer("k", "e3", "m", "e6").Replace(digits)
	n, err := literal{text: digits}.number()
	switch {
	case errors.Is(err, errComma):
		return 0, fmt.Errorf("is %q: %w", words.Clip(text), errComma)
	case err != nil || n != math.Trunc(n):
		return 0, fmt.Errorf("must be a whole number, such as 4, 250k or 1M, not %q", words.Clip(text))
	case math.Abs(n) > 1<<53:
		return 0, fmt.Errorf("is too large: %s", words.Clip(text))
	}
	return int64(n), nil
}

func (l literal) oneOf(choices []string) (string, error) {
	word := strings.ToLower(strings.TrimSpace(l.text))
	if !slices.Contains(choices, word) {
		return "", fmt.Errorf("must be %s, not %s", words.Or(choices), l)
	}
	return word, nil
}

// split returns a list's items. Text such as "1920x1080" or "1,2" counts as a list.
func (l literal) split() []literal {
	if l.kind == listLiteral {
		return l.items
	}
	if l.text == "" {
		return nil
	}
	var items []literal
	for item := range strings.SplitSeq(strings.NewReplacer("x", ",", "X", ",", "×", ",").Replace(l.text), ",") {
		items = append(items, literal{kind: textLiteral, text: strings.TrimSpace(item)})
	}
	return items
}

// FormatNumber writes the shortest TOML that reads back as n.
func FormatNumber(n float64) string {
	if n == math.Trunc(n) && math.Abs(n) <= 1<<53 {
		return words.Digits(int64(n))
	}
	if size := math.Abs(n); size < 1e-6 || size >= 1e15 {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// FormatList writes numbers as a TOML array.
func FormatList(numbers ...float64) string {
	items := make([]string, len(numbers))
	for i, n := range numbers {
		items[i] = FormatNumber(n)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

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
