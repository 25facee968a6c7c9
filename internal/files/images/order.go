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
	first := slices.IndexFunc(text, func(r rune) bool { return classOf(r) == classes.L || isRightToLeft(r) })
	leftToRight := first < 0 || !isRightToLeft(text[first])
	for i := range found.NumRuns() {
		s := found.Run(i)
		if !leftToRight || !s.IsLeftToRight() {
			stretches = append(stretches, s)
			continue
		}
		// The library joins a number at either end of a right-to-left phrase to the left-to-right words beside it.
		start, end := s.Start, s.End
		if s.Level == 2 {
			start += numberLength(text[start:end])
		}
		for end > start && classOf(text[end-1]) == classes.AN {
			end--
		}
		stretches = append(stretches, bidi.Run{Start: s.Start, End: start, Level: 2}, bidi.Run{Start: start, End: end}, bidi.Run{Start: end, End: s.End, Level: 2})
	}
	stretches = slices.DeleteFunc(stretches, func(s bidi.Run) bool { return s.Start == s.End })
	var deepest bidi.Level
	for _, s := range stretches {
		deepest = max(deepest, s.Level)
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
