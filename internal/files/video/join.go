//go:build !js

package video

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
)

// Piece is a film that is one part of a longer one.
type Piece struct {
	Path   string
	Frames int
}

// Encoder names what makes the film's bytes, which must be the same for all its pieces.
func (s *Spec) Encoder() string {
	if c, isCodec := s.Encoding.(Codec); isCodec {
		return c.encoder.name
	}
	return "throng"
}

// Join writes the film of a Spec that has passed Check from its pieces, which have its format. It encodes no frame again.
func Join(s *Spec, pieces []Piece) error {
	switch c, isCodec := s.Encoding.(Codec); {
	case !isCodec:
		return splice(s, pieces, addY4M)
	case c.container == GIF.container:
		return splice(s, pieces, (&gifJoin{rate: s.Rate}).add, gifEnd)
	default:
		return c.concatenate(s, pieces)
	}
}

func (c Codec) concatenate(s *Spec, pieces []Piece) error {
	list, err := os.CreateTemp("", "throng-pieces-")
	if err != nil {
		return output.WriteError(os.TempDir(), err)
	}
	defer os.Remove(list.Name()) //nolint:errcheck // it is only a temporary file
	var frames int64
	microseconds := func() int64 { return (frames*s.Rate.Seconds*1e6 + s.Rate.Frames/2) / s.Rate.Frames }
	for _, piece := range pieces {
		path, _ := filepath.Abs(piece.Path) // the piece has just been read by its relative name
		start := microseconds()
		frames += int64(piece.Frames)
		// A container rounds its own length, so each is given, or the errors would add up.
		_, failure := fmt.Fprintf(list, "file 'file:%s'\nduration %dus\n", strings.ReplaceAll(path, `'`, `'\''`), microseconds()-start)
		err = cmp.Or(err, failure)
	}
	if err = cmp.Or(err, list.Close()); err != nil {
		return output.WriteError(list.Name(), err)
	}
	return c.copy([]string{"-f", "concat", "-safe", "0", "-i", "file:" + list.Name()}, s, frames, s.Path, s.Force)
}

// splice writes what add makes of each piece, and then an ending.
func splice(s *Spec, pieces []Piece, add func(w io.Writer, piece *bufio.Reader, isFirst bool) error, ending ...byte) error {
	return output.Save(s.Path, s.Force, func(w io.Writer) error {
		for i, piece := range pieces {
			file, err := os.Open(piece.Path)
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", piece.Path, msg.Cause(err))
			}
			if err := cmp.Or(add(w, bufio.NewReader(file), i == 0), file.Close()); err != nil {
				return err
			}
		}
		return output.Bytes(ending)(w)
	})
}

// addY4M leaves out every header but the first.
func addY4M(w io.Writer, piece *bufio.Reader, isFirst bool) (err error) {
	if !isFirst {
		_, err = piece.ReadSlice('\n')
	}
	if err == nil {
		_, err = piece.WriteTo(w)
	}
	return err
}
