package video

import (
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

var numbering = regexp.MustCompile(`^(.*)%(0\d)?d([^/\\]*)$`)

// Sequence is a picture file for each frame, numbered from 0.
type Sequence struct {
	Write func(w io.Writer, picture image.Image, script *scene.Script) error
}

// Traits says that pictures keep all that a frame has.
func (Sequence) Traits() Traits { return Traits{KeepsAlpha: true, KeepsScene: true} }

type sequence struct {
	Sequence
	before, after string
	digits, next  int
	bounds        image.Rectangle
}

func newSequence(s *Spec) (*sequence, error) {
	encoding, isSequence := s.Encoding.(Sequence)
	parts := numbering.FindStringSubmatch(s.Path)
	if parts == nil || !isSequence {
		return nil, msg.Inputf("%s needs a place for the frame's number, as in frames/%%05d.png; for one picture, use throng render", s.Path)
	}
	digits, _ := strconv.Atoi(parts[2])
	return &sequence{Sequence: encoding, before: parts[1], after: parts[3], digits: digits, bounds: image.Rect(0, 0, s.Width, s.Height)}, nil
}

func (q *sequence) name(frame int) string {
	return fmt.Sprintf("%s%0*d%s", q.before, q.digits, frame, q.after)
}

func (Sequence) check(s *Spec) error {
	q, err := newSequence(s)
	if err != nil {
		return err
	}
	dir := filepath.Dir(q.name(0))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return msg.Inputf("cannot make the folder %s: %w; choose another place", dir, msg.Cause(err))
	}
	_, prefix := filepath.Split(q.before)
	ours := regexp.MustCompile("^" + regexp.QuoteMeta(prefix) + `\d+` + regexp.QuoteMeta(q.after) + "$")
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if ours.MatchString(file.Name()) {
			return output.Check(filepath.Join(dir, file.Name()), s.Force)
		}
	}
	return output.Check(q.name(0), s.Force)
}

// Leftover names the file that follows a picture sequence of some length, if an earlier one has left it.
func (s *Spec) Leftover(frames int) (name string, found bool) {
	q, err := newSequence(s)
	if err != nil {
		return "", false
	}
	_, err = os.Stat(q.name(frames))
	return q.name(frames), err == nil
}

func (Sequence) open(s *Spec) (sink, error) { return newSequence(s) }

func (q *sequence) write(frame *Frame) error {
	q.next++
	return output.Save(q.name(q.next-1), func(w io.Writer) error {
		return q.Write(w, &image.NRGBA{Pix: frame.Pixels, Stride: 4 * q.bounds.Dx(), Rect: q.bounds}, frame.Script)
	})
}

func (q *sequence) close(int) error { return nil }
