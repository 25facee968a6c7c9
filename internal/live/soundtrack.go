package live

import (
	"fmt"
	"io"
	"math"
	"os"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/msg"
)

// soundSource is a song that is playing, or live sound.
type soundSource interface{ Record(io.Writer) }

// soundtrack keeps what is heard during a film in a temporary file, until the film ends and takes it. A nil one does nothing.
type soundtrack struct {
	source soundSource
	file   *os.File
	err    error
}

func newSoundtrack(source soundSource) (*soundtrack, error) {
	file, err := host.TemporaryFile("throng-sound-")
	if err != nil {
		return nil, soundError(err)
	}
	return &soundtrack{source: source, file: file}, nil
}

func soundError(cause error) error {
	return fmt.Errorf("cannot keep the film's sound in %s: %w; set TMPDIR to a folder with room for 700 MB an hour", os.TempDir(), msg.Cause(cause))
}

// Write is for the source, which stops at the first error.
func (s *soundtrack) Write(pcm []byte) (n int, err error) {
	if n, err = s.file.Write(pcm); err != nil {
		s.err = soundError(err)
	}
	return n, err
}

func (s *soundtrack) pcm() io.Reader { return io.NewSectionReader(s.file, 0, math.MaxInt64) }

func (s *soundtrack) start() {
	if s != nil {
		s.source.Record(s)
	}
}

func (s *soundtrack) stop() {
	if s != nil {
		s.source.Record(nil)
	}
}

// close returns why the sound is cut short, if it is.
func (s *soundtrack) close() error {
	if s == nil {
		return nil
	}
	_ = s.file.Close()
	return s.err
}
