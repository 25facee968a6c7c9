package sound

import (
	"io"
	"math"
	"sync"
	"time"
)

// These are in frames.
const (
	// A tape that is out of step by more than drift gains or loses a frame at a time, which nobody hears.
	drift = Rate * 5 / 1000
	// One that is out by more than gap has had a dropout, and is put right at once.
	gap = Rate * 60 / 1000
	// backlog is the most that waits for a slow writer. What comes after that is silence, which takes no memory.
	backlog = Rate * 120
)

// tape writes PCM so that its length keeps to the wall clock, though the sound comes in bursts, with gaps, and by a device's own clock.
// Its owner makes one call at a time. The writing is done on another goroutine.
type tape struct {
	began  time.Time
	frames int64 // so far
	idling bool  // the next sound follows a silence

	// Sound can come late but never early, so the least that the tape has been behind in a second is its true error.
	reviewed    time.Time
	leastBehind int64
	slip        int64 // frames to gain, or if negative to lose

	mu      sync.Mutex
	queue   []piece
	waiting int // frames of sound in the queue
	wake    chan struct{}
	done    chan struct{}
}

// piece is sound, and then some frames of silence.
type piece struct {
	pcm     []byte
	silence int64
}

func newTape(w io.Writer, now time.Time) *tape {
	t := &tape{began: now, idling: true, reviewed: now, leastBehind: math.MaxInt64, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go t.write(w)
	return t
}

// behind is the frames that the tape lacks at a time.
func (t *tape) behind(now time.Time) int64 {
	return offset(now.Sub(t.began).Seconds())/frameBytes - t.frames
}

// add copies whole frames that were heard up to about now.
func (t *tape) add(pcm []byte, now time.Time) {
	if len(pcm) == 0 {
		return
	}
	behind := t.behind(now) - int64(len(pcm)/frameBytes)
	if t.idling {
		t.pad(behind)
		t.idling, t.slip, t.reviewed, t.leastBehind = false, 0, now, math.MaxInt64
		behind = min(behind, 0)
	}
	if behind < -gap || t.frames == 0 && behind < 0 {
		excess := min(-behind, int64(len(pcm)/frameBytes))
		pcm, behind = pcm[excess*frameBytes:], behind+excess
	}
	t.leastBehind = min(t.leastBehind, behind)
	if now.Sub(t.reviewed) >= time.Second {
		t.review(now)
	}
	if len(pcm) == 0 {
		return
	}
	own := append(make([]byte, 0, len(pcm)+frameBytes), pcm...)
	if t.slip > 0 {
		own = append(own, pcm[len(pcm)-frameBytes:]...)
		t.slip--
	} else if t.slip < 0 {
		own = own[:len(own)-frameBytes]
		t.slip++
	}
	t.send(piece{pcm: own})
}

func (t *tape) review(now time.Time) {
	t.slip = 0
	if t.leastBehind > gap {
		t.pad(t.leastBehind)
	} else if max(t.leastBehind, -t.leastBehind) > drift {
		t.slip = t.leastBehind
	}
	t.reviewed, t.leastBehind = now, math.MaxInt64
}

// idle says that there is no sound now. The silence is written a little late, to leave room for sound that is on its way.
func (t *tape) idle(now time.Time) {
	t.pad(t.behind(now) - 2*gap)
	t.idling = true
}

func (t *tape) pad(frames int64) {
	if frames > 0 {
		t.send(piece{silence: frames})
	}
}

// finish ends the tape at a time, and waits for it to be written. It does nothing to a nil tape.
func (t *tape) finish(now time.Time) {
	if t != nil {
		t.pad(t.behind(now))
		close(t.wake)
		<-t.done
	}
}

func (t *tape) send(p piece) {
	t.mu.Lock()
	defer t.mu.Unlock()
	frames := len(p.pcm) / frameBytes
	t.frames += int64(frames) + p.silence
	if t.waiting+frames > backlog {
		p, frames = piece{silence: int64(frames) + p.silence}, 0
	}
	if last := len(t.queue) - 1; last >= 0 && frames == 0 {
		t.queue[last].silence += p.silence
	} else {
		t.queue = append(t.queue, p)
	}
	t.waiting += frames
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// write drops all that follows an error. That is for the writer's owner to report.
func (t *tape) write(w io.Writer) {
	defer close(t.done)
	var err error
	for range t.wake {
		t.mu.Lock()
		queue := t.queue
		t.queue, t.waiting = nil, 0
		t.mu.Unlock()
		for _, p := range queue {
			if err == nil && len(p.pcm) > 0 {
				_, err = w.Write(p.pcm)
			}
			if err == nil && p.silence > 0 {
				_, err = io.CopyN(w, silence{}, p.silence*frameBytes)
			}
		}
	}
}
