package runner

import (
	"fmt"
	"os"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
)

// loop makes a film end where it starts. It holds the first frames back, in a temporary file so that
// memory stays flat, and dissolves the frames after the end into them.
type loop struct {
	frames, overlap int
	seen            int
	file            *os.File
	early           []byte
}

func (l *loop) edit(frame *video.Frame) (err error) {
	n, size := l.seen, int64(len(frame.Pixels))
	l.seen++
	switch {
	case n < l.overlap:
		if frame.Times = 0; l.file == nil {
			l.early = make([]byte, size)
			l.file, err = os.CreateTemp("", "throng-loop-")
		}
		if err == nil {
			_, err = l.file.WriteAt(frame.Pixels, int64(n)*size)
		}
	case n >= l.frames:
		_, err = l.file.ReadAt(l.early, int64(n-l.frames)*size)
		t := float64(n-l.frames+1) / float64(l.overlap+1)
		weight := uint32(t * t * (3 - 2*t) * 1024)
		for i, early := range l.early {
			frame.Pixels[i] = byte((uint32(early)*weight + uint32(frame.Pixels[i])*(1024-weight) + 512) >> 10)
		}
		frame.Origin = nil // no one step gives this picture
	}
	if err != nil {
		return fmt.Errorf("cannot keep the start of the loop in %s: %w; set TMPDIR to a folder with room", os.TempDir(), msg.Cause(err))
	}
	return nil
}

func (l *loop) close() {
	if l.file != nil {
		_ = l.file.Close()
		_ = os.Remove(l.file.Name())
	}
}
