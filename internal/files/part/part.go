// Package part shares a job among machines, and finds out whether what they wrote adds up to the whole.
// Runs are exact, so the shares need nothing of one another.
package part

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// most bounds the parts of a job.
const most = 1_000_000

// Part is the Ith of N shares, from 1.
type Part struct {
	I int `json:"part"`
	N int `json:"parts"`
}

// Whole is all of a job.
var Whole = Part{1, 1}

// Parse reads I/N.
func Parse(text string) (Part, error) {
	top, bottom, _ := strings.Cut(text, "/")
	i, err1 := strconv.Atoi(strings.TrimSpace(top))
	n, err2 := strconv.Atoi(strings.TrimSpace(bottom))
	switch p := (Part{i, n}); {
	case err1 != nil || err2 != nil:
		return p, errors.New("must be a part and the number of parts, such as 2/8")
	case !p.exists():
		return p, fmt.Errorf("parts count from 1 up to their number, which is at most %d; the first of eight is 1/8", most)
	default:
		return p, nil
	}
}

func (p Part) exists() bool { return p.I >= 1 && p.I <= p.N && p.N <= most }

func (p Part) String() string { return fmt.Sprintf("%d/%d", p.I, p.N) }

// Share returns the part's own of some things, which are numbered from 0: those from first up to end.
func (p Part) Share(total int) (first, end int) {
	bound := func(parts int) int { return int((int64(total)*int64(parts) + int64(p.N) - 1) / int64(p.N)) }
	return bound(p.I - 1), bound(p.I)
}
