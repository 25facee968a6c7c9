package video

import (
	"fmt"

	"github.com/throng/throng/internal/files/output"
)

// queued is how many frames may wait for the encoder. It bounds the memory of a recording of any length.
const queued = 4

// Writer encodes frames on a goroutine of its own.
type Writer struct {
	// Draft is where the film began to grow.
	Draft output.Draft

	free, full chan *Frame
	done       chan struct{}
	failed     chan struct{} // closed once err is set
	err        error
	out        sink
	frames     int
}

// Open starts a film whose Spec has passed Check.
func Open(spec Spec) (*Writer, error) {
	out, err := spec.Encoding.open(&spec)
	if err != nil {
		return nil, err
	}
	w := &Writer{Draft: out.draft(), free: make(chan *Frame, queued), full: make(chan *Frame, queued), done: make(chan struct{}), failed: make(chan struct{}), out: out}
	for range queued {
		w.free <- &Frame{Pixels: make([]byte, spec.frameBytes())}
	}
	go w.drain()
	return w, nil
}

func (w *Writer) drain() {
	defer close(w.done)
	for frame := range w.full {
		for ; frame.Times > 0 && w.err == nil; frame.Times-- {
			if err := w.out.write(frame); err == nil {
				w.frames++
			} else {
				w.err = err
				close(w.failed)
			}
		}
		w.free <- frame
	}
}

// Ready reports whether Next would return at once.
func (w *Writer) Ready() bool { return len(w.free) > 0 }

// Next waits for a frame to fill, or returns the error that has ended the film.
func (w *Writer) Next() (*Frame, error) {
	select {
	case <-w.failed:
		return nil, w.err
	default:
		return <-w.free, nil
	}
}

// Submit queues a frame that Next returned.
func (w *Writer) Submit(frame *Frame) { w.full <- frame }

// Written is a film that has ended.
type Written struct {
	output.Draft
	// Frames is zero if there is no file.
	Frames int
}

// Close encodes what is queued, and ends the film. One that is not whole still plays, but never replaces another file.
func (w *Writer) Close(whole bool) (Written, error) {
	close(w.full)
	<-w.done
	err := w.err
	if err == nil {
		err = w.out.close()
	} else if wreck, ok := w.out.(interface{ salvage() }); ok {
		wreck.salvage()
	}
	film := Written{w.out.draft(), w.frames}
	switch {
	case film.Frames == 0:
		w.out.discard()
		return film, w.err
	case err != nil:
		return film, fmt.Errorf("%w%s", err, film.Spared())
	case whole:
		return film, w.out.finish()
	}
	return film, nil
}
