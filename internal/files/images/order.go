package images

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	classes "golang.org/x/text/unicode/bidi"
)

// visualRuns cuts a line into runs of one direction, script and font, and orders them from left to right.
func visualRuns(text []rune, fonts *fonts) (runs []shaping.Input) {
	for _, s := range visualStretches(text) {
		input := shaping.Input{Text: text, RunStart: s.Start, RunEnd: s.End, Size: fixed.I(textHeight), Language: fonts.han.language}
		if !s.IsLeftToRight() {
			input.Direction = di.DirectionRTL
		}
		parts := new(shaping.Segmenter).Split(input, fonts)
		if !s.IsLeftToRight() {
			slices.Reverse(parts)
		}
		runs = append(runs, parts...)
	}
	return runs
}

// visualStretches cuts a line where its direction changes, and orders the pieces by rule L2 of Unicode's bidirectional algorithm.
// The line's first letter gives its own direction.
func visualStretches(text []rune) (stretches []bidi.Run) {
	found := new(bidi.Paragraph).Segment(text, bidi.Neutral)
	var deepest bidi.Level
	first := slices.IndexFunc(text, func(r rune) bool { return classOf(r) == classes.L || isRightToLeft(r) })
	leftToRight := first < 0 || !isRightToLeft(text[first])
	for i := range found.NumRuns() {
		s := found.Run(i)
		// The library joins a number in a right-to-left phrase to the left-to-right words after the phrase.
		if end := s.Start + numberLength(text[s.Start:s.End]); leftToRight && s.Level == 2 && s.Start < end && end < s.End {
			stretches = append(stretches, bidi.Run{Start: s.Start, End: end, Level: 2})
			s.Start, s.Level, deepest = end, 0, max(deepest, 2)
		}
		stretches, deepest = append(stretches, s), max(deepest, s.Level)
	}
	for level := deepest; level > 0; level-- {
		for start := 0; start < len(stretches); start++ {
			end := start
			for end < len(stretches) && stretches[end].Level >= level {
				end++
			}
			slices.Reverse(stretches[start:end])
			start = end
		}
	}
	return stretches
}

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

func isRightToLeft(r rune) bool { return classOf(r) == classes.R || classOf(r) == classes.AL }

// numberLength counts the characters of the number that a text starts with.
func numberLength(text []rune) (length int) {
	for i, r := range text {
		switch classOf(r) {
		case classes.EN, classes.AN, classes.ET:
			length = i + 1
		case classes.CS, classes.ES: // counts only between digits
		default:
			return length
		}
	}
	return length
}
