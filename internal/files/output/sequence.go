package output

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/throng/throng/internal/msg"
)

var numbering = regexp.MustCompile(`^(.*)%(0\d+)?d([^/\\]*)$`)

// Pattern is a name with a place for a number.
type Pattern struct{ before, digits, after string }

// PatternOf cuts up a path such as frames/%05d.png.
func PatternOf(path string) (p Pattern, ok bool) {
	if parts := numbering.FindStringSubmatch(path); parts != nil {
		return Pattern{parts[1], parts[2], parts[3]}, true
	}
	return p, false
}

func (p Pattern) String() string { return p.With("%" + p.digits + "d") }

// With puts a word in the place of the number.
func (p Pattern) With(word string) string { return p.before + word + p.after }

// Name is that of one file.
func (p Pattern) Name(number int) string {
	digits, _ := strconv.Atoi(p.digits)
	return p.With(fmt.Sprintf("%0*d", min(digits, 255), number))
}

// Sequence is numbered files. If it is to replace another, its files have partial names until it is whole.
type Sequence struct {
	Pattern
	// First and End bound its numbers, if other programs write the rest. An End of zero is no bound.
	First, End int
	Force      bool

	growing Pattern
}

// existing names one of the files that have a pattern, and a number of the sequence's own, or returns "".
func (q *Sequence) existing(p Pattern) string {
	dir, prefix := filepath.Split(p.before)
	ours := regexp.MustCompile("^" + regexp.QuoteMeta(prefix) + `(\d+)` + regexp.QuoteMeta(p.after) + "$")
	files, _ := os.ReadDir(cmp.Or(dir, "."))
	for _, file := range files {
		if parts := ours.FindStringSubmatch(file.Name()); parts != nil {
			if n, _ := strconv.Atoi(parts[1]); n >= q.First && (n < q.End || q.End == 0) {
				return dir + file.Name()
			}
		}
	}
	return ""
}

// Check makes the sequence's folder, and finds out, before any long work, whether it can be written.
func (q *Sequence) Check() error {
	dir := filepath.Dir(q.Name(0))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return msg.Inputf("cannot make the folder %s: %w; choose another place", dir, msg.Cause(err))
	}
	return Check(cmp.Or(q.existing(q.Pattern), q.Name(q.First)), q.Force)
}

// Begin chooses the names that the files have while the sequence grows.
func (q *Sequence) Begin() {
	q.growing = q.Pattern
	for n := 1; q.existing(q.growing) != ""; n++ {
		q.growing.after = Partial(q.after, n)
		q.growing.before = MakeRoom(q.before, len(q.growing.after)-len(q.after))
	}
}

// Draft has those names, as a pattern.
func (q *Sequence) Draft() Draft { return Draft{Path: q.String(), Name: q.growing.String()} }

func (q *Sequence) file(i int) Draft {
	return Draft{Path: q.Name(q.First + i), Name: q.growing.Name(q.First + i), Force: q.Force}
}

// Save writes the ith file, from 0. Several goroutines may each write one at once.
func (q *Sequence) Save(i int, write func(io.Writer) error) error {
	d := q.file(i)
	if !d.Replaces() {
		return Save(d.Path, d.Force, write)
	}
	file, err := d.Create()
	if err != nil {
		return err
	}
	return d.Fill(file, write)
}

// Finish gives so many files their own names.
func (q *Sequence) Finish(files int) error {
	for i := range files {
		if d := q.file(i); d.Replaces() { // a file that has its name may have been taken away for use
			if err := d.Finish(); err != nil {
				return fmt.Errorf("%w; any frames after it are %s", err, q.growing)
			}
		}
	}
	return nil
}

// Leftover warns if an earlier sequence has left a file that follows so many. Otherwise it returns "".
func (p Pattern) Leftover(files int) string {
	if !exists(p.Name(files)) {
		return ""
	}
	return p.Name(files) + " and the frames after it are from an earlier recording; delete them before you join the sequence"
}
