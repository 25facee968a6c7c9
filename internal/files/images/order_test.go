package images

import (
	"slices"
	"strings"
	"testing"
)

func TestMixedDirectionsAreOrderedAsUnicodeAsks(t *testing.T) {
	// Capitals stand for Hebrew letters, and # and $ for Arabic digits.
	written := strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד", "#", "١", "$", "٢")
	for typed, seen := range map[string]string{
		"AB CD":          "DC BA",
		"ab AB CD cd":    "ab DC BA cd",
		"AB ab cd CD":    "DC ab cd BA",
		"AB 12.5 CD":     "DC 12.5 BA",
		"AB!":            "!BA",
		"ab AB 12 CD cd": "ab DC 12 BA cd",
		"ab AB 12 cd":    "ab 12 BA cd",
		"ab 12 AB":       "ab 12 BA",
		"ab #$ AB":       "ab BA #$",
		"ab #$":          "ab #$",
	} {
		text := []rune(written.Replace(typed))
		var got []rune
		for _, s := range visualStretches(text) {
			stretch := slices.Clone(text[s.Start:s.End])
			if !s.IsLeftToRight() {
				slices.Reverse(stretch)
			}
			got = append(got, stretch...)
		}
		if want := written.Replace(seen); string(got) != want {
			t.Errorf("%s is set as %+q, want %+q", typed, string(got), want)
		}
	}
}
