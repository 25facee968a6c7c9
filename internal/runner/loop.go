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

// newLoop makes a film of so many frames end where it starts. It leaves out the first moments, and joins as many after the end to them.
func (r *Runner) newLoop(film *Film, frames, overlap int) (reel, error) {
	if r.canMerge() {
		return r.newFlockLoop(film, frames, overlap)
	}
	spec, softness := film.Spec, seam.Broad
	if r.Scene().HasTrail() {
		softness = seam.Thin
	}
	l := &seamLoop{film: film, frames: frames, overlap: overlap, seam: seam.New(spec.Width, spec.Height, overlap, spec.Rate.PerSecond(), softness)}
	film.edit = l.edit
	return l, nil
}

// seamLoop joins the pictures. It holds the first ones back in a temporary file, so that memory stays flat.
type seamLoop struct {
	film            *Film
	frames, overlap int
	drawn           []int // the moments that are on their way to edit
	file            *os.File
	early           []byte
	seam            *seam.Seam
}

// add draws all that the join is made of, even for a part that has only the end of it.
func (l *seamLoop) add(_ context.Context, n int, shown bool) error {
	reachesJoin, isJoined := l.overlap+l.film.Spec.First+l.film.Length > l.frames, n < l.overlap || n >= l.frames
	if needed := shown || reachesJoin && isJoined; !needed {
		return nil
	}
	l.drawn = append(l.drawn, n)
	return l.film.Add()
}

func (l *seamLoop) edit(frame *video.Frame) (err error) {
	n, size := l.drawn[0], int64(len(frame.Pixels))
	if l.drawn = l.drawn[1:]; n < l.overlap+l.film.Spec.First {
		frame.Times = 0
	}
	switch {
	case n < l.overlap:
		if l.file == nil {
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
