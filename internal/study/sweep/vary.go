package sweep

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// mostValues bounds the values of one key.
const mostValues = 10_000

// axis is a key, and the values that it takes.
type axis struct {
	key string
	// typed are the values as --set would have them, and values the same in the plainest form, for the table.
	typed, values []string
	// numbers are those too, if each is one number.
	numbers []float64
	// params are those that the key names.
	params []scene.Param
}

// parseAxis reads KEY=A,B,C, and tries each value on a scene.
func parseAxis(text string, s *scene.Scene) (a axis, err error) {
	key, list, found := strings.Cut(text, "=")
	if !found || strings.TrimSpace(list) == "" {
		return a, errors.New("write it as KEY=A,B,C or KEY=FROM:TO:STEP, such as trail.keep=0.8,0.9 or species.speed=1:3:0.5")
	}
	s, a.key = s.Clone(), strings.ToLower(strings.TrimSpace(key))
	params, err := s.Find(a.key)
	if err != nil {
		return a, err
	}
	a.params = params
	for _, item := range splitList(list) {
		items := []string{item}
		if item == "" {
			return a, errors.New(`a value is missing beside a comma; for an empty one, write ""`)
		} else if isRange.MatchString(item) && len(params[0].InForce()) > 0 {
			items, err = expandRange(item)
		}
		if a.typed = append(a.typed, items...); err != nil {
			return a, err
		} else if len(a.typed) > mostValues {
			return a, errTooMany
		}
	}
	seen := map[string]bool{}
	for _, typed := range a.typed {
		if err := scene.SetAll(params, a.key, toml.ParseValue(typed)); err != nil {
			return a, err
		}
		value, _ := s.Get(params[0].Key) // it has just been found
		if numbers := params[0].Numbers(); len(numbers) == 1 && params[0].Value().Kind != toml.List {
			value, a.numbers = strconv.FormatFloat(numbers[0], 'f', -1, 64), append(a.numbers, numbers[0])
		}
		if seen[value] {
			return a, fmt.Errorf("it has %s twice; give each value once, and write a fraction with a point", msg.Clip(value))
		}
		a.values, seen[value] = append(a.values, value), true
	}
	if len(a.numbers) < len(a.values) {
		a.numbers = nil
	}
	return a, nil
}

// isNamedBy reports whether a key names every parameter of the axis.
func (a *axis) isNamedBy(key string) bool {
	return !slices.ContainsFunc(a.params, func(p scene.Param) bool { return !p.IsNamedBy(key) })
}

// splitList cuts a text at the commas that are outside brackets and quotes.
func splitList(text string) (items []string) {
	start, depth, quote := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && (depth > 0 || strings.TrimSpace(text[start:i]) == ""): // within a word, it is an apostrophe
			quote = c
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',' && depth <= 0:
			items, start = append(items, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(items, strings.TrimSpace(text[start:]))
}

var (
	isRange    = regexp.MustCompile(`^[^"'\[]*(:|\.\.)`)
	errTooMany = fmt.Errorf("a key takes at most %s values; use fewer, or a longer step", msg.Count(mostValues))
)

// expandRange lists FROM:TO:STEP, and TO itself if a step lands on it. It counts in decimals, so 0:1:0.1 has 0.3, and not what 3 × 0.1 rounds to.
func expandRange(text string) (values []string, err error) {
	bounds, words := [3]*big.Rat{2: big.NewRat(1, 1)}, strings.Split(text, ":")
	for i, word := range words {
		n, err := toml.Value{Text: word}.Number()
		if whole, notCount := toml.ParseCount(word); notCount == nil {
			n, err = float64(whole), nil
		}
		exact, ok := new(big.Rat).SetString(strconv.FormatFloat(n, 'g', -1, 64))
		if err != nil || !ok || len(words) < 2 || len(words) > len(bounds) {
			return nil, fmt.Errorf("%s is no range; write three numbers as FROM:TO:STEP, such as 0.5:2:0.25", msg.Clip(text))
		}
		bounds[i] = exact
	}
	from, to, step := bounds[0], bounds[1], new(big.Rat).Abs(bounds[2])
	span := new(big.Rat).Sub(to, from)
	if step.Sign() == 0 || step.Cmp(new(big.Rat).Abs(span)) > 0 {
		return nil, fmt.Errorf("%s has a step of %s, which must be more than 0 and no longer than the range; write the step last, as FROM:TO:STEP", msg.Clip(text), step.RatString())
	}
	if span.Sign() < 0 {
		step.Neg(step)
	}
	for at := from; at.Cmp(to) != span.Sign(); at.Add(at, step) {
		n, _ := at.Float64()
		if values = append(values, toml.FormatNumber(n)); len(values) > mostValues {
			return nil, errTooMany
		}
	}
	return values, nil
}
