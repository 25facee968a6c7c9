package video

// queued is how many frames may wait for the encoder. It bounds the memory of a recording of any length.
const queued = 4

// Writer encodes frames on a goroutine of its own.
type Writer struct {
	free, full chan *Frame
	done       chan struct{}
	failed     chan struct{} // closed once err is set
	err        error
}

// Open starts a film whose Spec has passed Check.
func Open(spec Spec) (*Writer, error) {
	out, err := spec.Encoding.open(&spec)
	if err != nil {
		return nil, err
	}
	w := &Writer{free: make(chan *Frame, queued), full: make(chan *Frame, queued), done: make(chan struct{}), failed: make(chan struct{})}
	for range queued {
		w.free <- &Frame{Pixels: make([]byte, 4*spec.Width*spec.Height)}
	}
	go w.drain(out)
	return w, nil
}

func (w *Writer) drain(out sink) {
	defer close(w.done)
	var err error
	frames := 0
	for frame := range w.full {
		for ; frame.Times > 0 && err == nil; frame.Times-- {
			if err = out.write(frame); err == nil {
				frames++
			} else {
				w.err = err
				close(w.failed)
			}
		}
		w.free <- frame
	}
	if err == nil {
		w.err = out.close(frames)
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

// Close encodes what is queued and finishes the film.
func (w *Writer) Close() error {
	close(w.full)
	<-w.done
	return w.err
}
