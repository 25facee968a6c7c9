package csv

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// marks is a set of decimal marks.
type marks uint8

const (
	point marks = 1 << iota
	comma
	bothMarks = point | comma
)

func markOf(c byte) marks {
	if c == ',' {
		return comma
	}
	return point
}

func (m marks) other() marks { return bothMarks &^ m }

// number is what a cell says by itself.
type number struct {
	value   float64
	decimal marks // the decimal mark that it shows its writer to use, if any
	// doubtful is set for a number such as 1,200 or 1.200. Then value is 1200, and decimal is its mark.
	doubtful bool
}

// spellings leaves one minus sign, and one separator of thousands besides the point and the comma.
var spellings = strings.NewReplacer("\u2212", "-", " ", "'", "\u00a0", "'", "\u2009", "'", "\u202f", "'", "\u2019", "'")

// parseNumber reads a number with either decimal mark, and with its thousands separated or not.
func parseNumber(text string) (n number, ok bool) {
	if value, err := strconv.ParseFloat(text, 64); err == nil && (len(text) < 5 || text[len(text)-4] != '.') {
		if n.value = value; strings.Contains(text, ".") {
			n.decimal = point
		}
		return n, true
	}
	text = spellings.Replace(width.Fold.String(text))
	whole := strings.TrimLeft(text, "+-")
	sign, fraction := text[:len(text)-len(whole)], ""
	if at := strings.LastIndexAny(whole, ".,"); at >= 0 && strings.IndexByte(whole, whole[at]) == at {
		n.decimal = markOf(whole[at])
		if n.doubtful = isGrouped(whole, whole[at:at+1]); n.doubtful {
			whole = whole[:at] + whole[at+1:]
		} else {
			whole, fraction = whole[:at], "."+whole[at+1:]
		}
	}
	if at := strings.IndexAny(whole, ".,'"); at >= 0 {
		separator := whole[at : at+1]
		if !isGrouped(whole, separator) {
			return n, false
		}
		if separator != "'" {
			n.decimal = markOf(whole[at]).other()
		}
		whole = strings.ReplaceAll(whole, separator, "")
	}
	value, err := strconv.ParseFloat(sign+whole+fraction, 64)
	n.value = value
	return n, err == nil
}

// isGrouped reports whether a text is digits with a separator between their thousands.
func isGrouped(text, separator string) bool {
	first := true
	for group := range strings.SplitSeq(text, separator) {
		fits := len(group) == 3
		if first {
			fits = len(group) >= 1 && len(group) <= 3 && group[0] != '0'
		}
		if first = false; !fits || strings.ContainsFunc(group, func(r rune) bool { return r < '0' || r > '9' }) {
			return false
		}
	}
	return true
}
