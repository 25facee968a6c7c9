package video

import (
	"image"
	"io"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
)

// Sequence is a picture file for each frame, numbered from 0.
type Sequence struct {
	Write func(w io.Writer, picture image.Image, origin Origin) error
}

// Traits says that pictures keep all that a frame has.
func (Sequence) Traits() Traits { return Traits{KeepsAlpha: true, KeepsScene: true} }

// Numbered returns the names of the film's frames, if each is a file.
func (s *Spec) Numbered() (p output.Pattern, ok bool) {
	if _, isSequence := s.Encoding.(Sequence); !isSequence {
		return p, false
	}
	return output.PatternOf(s.Path)
}

func (s *Spec) files() *output.Sequence {
	pattern, _ := s.Numbered()
	return &output.Sequence{Pattern: pattern, First: s.First, End: s.End, Force: s.Force}
}

func (Sequence) check(s *Spec) error {
	if _, ok := s.Numbered(); !ok {
		return msg.Inputf("%s needs a place for the frame's number, as in frames/%%05d.png; for one picture, use throng render", s.Path)
	}
	return s.files().Check()
}

// sequence is one that is being written.
type sequence struct {
	Sequence
	files  *output.Sequence
	frames int
	bounds image.Rectangle
}

func (e Sequence) open(s *Spec) (sink, error) { //nolint:unparam // other encodings can fail
	q := &sequence{Sequence: e, files: s.files(), bounds: image.Rect(0, 0, s.Width, s.Height)}
	q.files.Begin()
	return q, nil
}

func (q *sequence) write(frame *Frame) error {
	q.frames++
	return q.files.Save(q.frames-1, func(w io.Writer) error {
		return q.Write(w, &image.NRGBA{Pix: frame.Pixels, Stride: 4 * q.bounds.Dx(), Rect: q.bounds}, frame.Origin)
	})
}

func (q *sequence) draft() output.Draft { return q.files.Draft() }
func (q *sequence) finish() error       { return q.files.Finish(q.frames) }
func (*sequence) close() error          { return nil }
func (*sequence) discard()              {}
