package runner

import (
	"context"
	"fmt"
	"os"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner/seam"
)

// overlapSeconds bounds how long a loop's join lasts. The longer it is, the less each frame has to change.
const overlapSeconds = 4

// loop makes a film end where it starts. It leaves out the first frames, and joins as many after the end to them.
type loop interface {
	// add takes the present moment, which is that of frame n.
	add(ctx context.Context, n int) error
	close()
}

func (r *Runner) newLoop(film *Film, overlap int) (loop, error) {
	if r.canMerge() {
		return r.newFlockLoop(film, overlap)
	}
	spec, softness := film.Spec, seam.Broad
	if r.Scene().HasTrail() {
		softness = seam.Thin
	}
	l := &seamLoop{film: film, frames: film.Length, overlap: overlap, seam: seam.New(spec.Width, spec.Height, overlap, spec.Rate.PerSecond(), softness)}
	film.edit = l.edit
	return l, nil
}

// seamLoop joins the pictures. It holds the first ones back in a temporary file, so that memory stays flat.
type seamLoop struct {
	film            *Film
	frames, overlap int
	seen            int
	file            *os.File
	early           []byte
	seam            *seam.Seam
}

func (l *seamLoop) add(context.Context, int) error { return l.film.Add() }

func (l *seamLoop) edit(frame *video.Frame) (err error) {
	n, size := l.seen, int64(len(frame.Pixels))
	l.seen++
	switch {
	case n < l.overlap:
		if frame.Times = 0; l.file == nil {
			l.early = make([]byte, size)
			l.file, err = host.TemporaryFile("throng-loop-")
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

func (l *seamLoop) close() {
	if l.file != nil {
		_ = l.file.Close()
	}
}
