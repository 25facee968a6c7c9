package video

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/store"
)

var numbering = regexp.MustCompile(`^(.*)%(0\d)?d([^/\\]*)$`)

// sequence writes a PNG for each frame, numbered from 0.
type sequence struct {
	before, after string
	digits, next  int
	bounds        image.Rectangle
}

func newSequence(s *Spec) (*sequence, error) {
	parts := numbering.FindStringSubmatch(s.Path)
	if parts == nil {
		return nil, fault.Inputf("%s needs a place for the frame's number, as in frames/%%05d.png; for one picture, use throng render", s.Path)
	}
	digits, _ := strconv.Atoi(parts[2])
	return &sequence{before: parts[1], after: parts[3], digits: digits, bounds: image.Rect(0, 0, s.Width, s.Height)}, nil
}

func (q *sequence) name(frame int) string {
	return fmt.Sprintf("%s%0*d%s", q.before, q.digits, frame, q.after)
}

func checkSequence(s *Spec) error {
	q, err := newSequence(s)
	if err != nil {
		return err
	}
	dir := filepath.Dir(q.name(0))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fault.Inputf("cannot make the folder %s: %w; choose another place", dir, fault.Cause(err))
	}
	_, prefix := filepath.Split(q.before)
	ours := regexp.MustCompile("^" + regexp.QuoteMeta(prefix) + `\d+` + regexp.QuoteMeta(q.after) + "$")
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if ours.MatchString(file.Name()) {
			return store.CheckOutput(filepath.Join(dir, file.Name()), s.Force)
		}
	}
	return store.CheckOutput(q.name(0), s.Force)
}

// Leftover names the file that follows a picture sequence of some length, if an earlier one has left it.
func (s *Spec) Leftover(frames int) (name string, found bool) {
	q, err := newSequence(s)
	if err != nil || !s.IsSequence() {
		return "", false
	}
	_, err = os.Stat(q.name(frames))
	return q.name(frames), err == nil
}

func openSequence(s *Spec) (sink, error) { return newSequence(s) }

func (q *sequence) write(frame *Frame) error {
	q.next++
	return store.Save(q.name(q.next-1), func(w io.Writer) error {
		return store.WritePNG(w, &image.NRGBA{Pix: frame.Pixels, Stride: 4 * q.bounds.Dx(), Rect: q.bounds}, frame.Script, png.BestSpeed)
	})
}

func (q *sequence) close(int) error { return nil }
