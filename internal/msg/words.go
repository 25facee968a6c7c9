package msg

import (
	"fmt"
	"strconv"
	"strings"
)

// Count writes n with thousands separators.
func Count[T int | int64](n T) string { return grouped(int64(n), ",") }

// Many writes a count and its noun, which takes an s unless there is one.
func Many(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Digits writes n as TOML does, with underscores from five digits up.
func Digits(n int64) string {
	if n < 10_000 {
		return strconv.FormatInt(n, 10)
	}
	return grouped(n, "_")
}

func grouped(n int64, separator string) string {
	text := strconv.FormatInt(n, 10)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + separator + text[at:]
	}
	return text
}

// Bytes writes a size in the largest binary unit that it fills.
func Bytes(n int64) string {
	switch {
	case n >= 10<<30:
		return fmt.Sprintf("%d GiB", (n+(1<<29))>>30)
	case n >= 1<<20:
		return Count((n+(1<<20)-1)>>20) + " MiB"
	default:
		return fmt.Sprintf("%d KiB", (n+1023)>>10)
	}
}

// Or joins choices as "a, b or c".
func Or(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// Clip shortens a user's text enough to quote it in a message.
func Clip(text string) string {
	const most = 60
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// Nearest returns the candidate that word most likely meant, and whether it is at all close.
func Nearest(word string, candidates []string) (nearest string, near bool) {
	word = strings.ToLower(Clip(word))
	best := 1 << 30
	for _, candidate := range candidates {
		cost := 2 * editDistance(word, candidate)
		if len(word) > 2 && (strings.Contains(candidate, word) || len(candidate) > 2 && strings.Contains(word, candidate)) {
			cost = min(cost, 3)
		}
		if cost < best {
			nearest, best = candidate, cost
		}
	}
	return nearest, best <= max(4, len(word))
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Round writes a count as --agents takes it, rounded down to whole thousands or millions.
func Round(n int64) string {
	switch {
	case n >= 1_000_000:
		return fmt.Sprintf("%dM", n/1_000_000)
	case n >= 1000:
		return fmt.Sprintf("%dk", n/1000)
	default:
		return strconv.FormatInt(n, 10)
	}
}
