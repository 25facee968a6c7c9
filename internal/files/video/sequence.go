package video

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
)

var numbering = regexp.MustCompile(`^(.*)%(0\d+)?d([^/\\]*)$`)

// Sequence is a picture file for each frame, numbered from 0.
type Sequence struct {
	Write func(w io.Writer, picture image.Image, origin Origin) error
}

// Traits says that pictures keep all that a frame has.
func (Sequence) Traits() Traits { return Traits{KeepsAlpha: true, KeepsScene: true} }

// pattern is a name with a place for a number.
type pattern struct{ before, digits, after string }

// patternOf cuts up a path that numbering matches.
func patternOf(path string) pattern {
	parts := numbering.FindStringSubmatch(path)
	return pattern{parts[1], parts[2], parts[3]}
}

func (p pattern) String() string { return p.before + "%" + p.digits + "d" + p.after }

func (p pattern) name(frame int) string {
	digits, _ := strconv.Atoi(p.digits)
	return fmt.Sprintf("%s%0*d%s", p.before, min(digits, 255), frame, p.after)
}

// existing names one of the files that have the pattern, or returns "".
func (p pattern) existing() string {
	dir, prefix := filepath.Split(p.before)
	ours := regexp.MustCompile("^" + regexp.QuoteMeta(prefix) + `\d+` + regexp.QuoteMeta(p.after) + "$")
	files, _ := os.ReadDir(cmp.Or(dir, "."))
	for _, file := range files {
		if ours.MatchString(file.Name()) {
			return dir + file.Name()
		}
	}
	return ""
}

func (Sequence) check(s *Spec) error {
	if !numbering.MatchString(s.Path) {
		return msg.Inputf("%s needs a place for the frame's number, as in frames/%%05d.png; for one picture, use throng render", s.Path)
	}
	p := patternOf(s.Path)
	dir := filepath.Dir(p.name(0))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return msg.Inputf("cannot make the folder %s: %w; choose another place", dir, msg.Cause(err))
	}
	return output.Check(cmp.Or(p.existing(), p.name(0)), s.Force)
}

// Leftover names the file that follows a picture sequence of some length, if an earlier one has left it.
func (s *Spec) Leftover(frames int) (name string, found bool) {
	if _, isSequence := s.Encoding.(Sequence); !isSequence {
		return "", false
	}
	name = patternOf(s.Path).name(frames)
	_, err := os.Stat(name)
	return name, err == nil
}

// sequence is one that is being written. If it is to replace another, its frames have partial names until it is whole.
type sequence struct {
	Sequence
	own, growing pattern
	force        bool
	frames       int
	bounds       image.Rectangle
}

func (e Sequence) open(s *Spec) (sink, error) { //nolint:unparam // other encodings can fail
	own := patternOf(s.Path)
	q := &sequence{Sequence: e, own: own, growing: own, force: s.Force, bounds: image.Rect(0, 0, s.Width, s.Height)}
	for n := 1; q.growing.existing() != ""; n++ {
		q.growing.after = output.Partial(own.after, n)
		q.growing.before = output.MakeRoom(own.before, len(q.growing.after)-len(own.after))
	}
	return q, nil
}

func (q *sequence) draft() output.Draft {
	return output.Draft{Path: q.own.String(), Name: q.growing.String()}
}

func (q *sequence) frame(n int) output.Draft {
	return output.Draft{Path: q.own.name(n), Name: q.growing.name(n), Force: q.force}
}

func (q *sequence) write(frame *Frame) error {
	picture := func(w io.Writer) error {
		return q.Write(w, &image.NRGBA{Pix: frame.Pixels, Stride: 4 * q.bounds.Dx(), Rect: q.bounds}, frame.Origin)
	}
	d := q.frame(q.frames)
	if q.frames++; d.Name == d.Path {
		return output.Save(d.Path, d.Force, picture)
	}
	file, err := d.Create()
	if err != nil {
		return err
	}
	return d.Fill(file, picture)
}

func (q *sequence) finish() error {
	for n := range q.frames {
		if d := q.frame(n); d.Name != d.Path { // a frame that has its name may have been taken away for use
			if err := d.Finish(); err != nil {
				return fmt.Errorf("%w; any frames after it are %s", err, q.growing)
			}
		}
	}
	return nil
}

func (*sequence) close() error { return nil }
func (*sequence) discard()     {}
