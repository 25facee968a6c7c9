package runner

import (
	"fmt"
	"os"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner/seam"
	"github.com/throng/throng/internal/scene"
)

// overlapSeconds bounds the frames that a loop holds back. The more there are, the thinner the seam in each.
const overlapSeconds = 4

// loop makes a film end where it starts. It holds the first frames back, in a temporary file so that
// memory stays flat, and joins the frames after the end to them.
type loop struct {
	frames, overlap int
	seen            int
	file            *os.File
	early           []byte
	seam            *seam.Seam
}

func newLoop(spec video.Spec, frames int, s *scene.Scene) *loop {
	rate, softness := spec.Rate.PerSecond(), seam.Broad
	if s.HasTrail() {
		softness = seam.Thin
	}
	overlap := min(frames*3/4, max(1, int(overlapSeconds*rate)))
	return &loop{frames: frames, overlap: overlap, seam: seam.New(spec.Width, spec.Height, overlap, rate, softness)}
}

func (l *loop) edit(frame *video.Frame) (err error) {
	n, size := l.seen, int64(len(frame.Pixels))
	l.seen++
	switch {
	case n < l.overlap:
		if frame.Times = 0; l.file == nil {
			l.early = make([]byte, size)
			if l.file, err = os.CreateTemp("", "throng-loop-"); err == nil {
				_ = os.Remove(l.file.Name()) // so that a crash leaves nothing; Windows refuses until it is closed
			}
		}
		if err == nil {
			_, err = l.file.WriteAt(frame.Pixels, int64(n)*size)
		}
	case n >= l.frames:
		_, err = l.file.ReadAt(l.early, int64(n-l.frames)*size)
		l.seam.Join(frame.Pixels, l.early)
		frame.Origin = nil // no one step gives this picture
	}
	if err != nil {
		return fmt.Errorf("cannot keep the start of the loop in %s: %w; set TMPDIR to a folder with room for %s", os.TempDir(), msg.Cause(err), msg.Bytes(int64(l.overlap)*size))
	}
	return nil
}

func (l *loop) close() {
	if l.file != nil {
		_ = l.file.Close()
		_ = os.Remove(l.file.Name())
	}
}
