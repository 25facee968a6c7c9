package sound

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/throng/throng/internal/sound/analysis"
	"github.com/throng/throng/internal/sound/audio"
)

// stale is how long the last sound counts as the present. After that the input is taken to be silent.
const stale = 500 * time.Millisecond

// Listener analyses an input. Any goroutine may use it.
type Listener struct {
	listening, padding *job

	mu          sync.Mutex // never held during analysis or I/O
	moment      analysis.Moment
	heard       time.Time // when the moment was
	onset, beat flash
	beats       float64 // the most that Pulse has returned
	tape        *tape
	closed      bool
}

// flash is an Onset or a Beat.
type flash struct {
	at     time.Time
	unread bool
}

func (f *flash) read(now time.Time) float64 {
	if f.unread {
		f.unread = false
		return 1
	}
	return analysis.Flash(now.Sub(f.at).Seconds())
}

// Inputs names the devices that Listen can hear.
func Inputs() ([]string, error) { return audio.Inputs() }

// Listen starts to analyse an input. The name is "" for the default one, "system" for what the machine is playing,
// or a part of a device's name, in any case. If the input goes, Listen warns once, from any goroutine, and waits for it to come back.
func Listen(name string, warn func(string)) (*Listener, error) {
	name, err := audio.Resolve(name)
	if err != nil {
		return nil, err
	}
	l := new(Listener)
	began := make(chan error, 1)
	// An input that opens but is slow to give sound counts as working.
	var once sync.Once
	begin := func(err error) (first bool) {
		once.Do(func() {
			began <- err
			first = true
		})
		return first
	}
	l.listening = start(func(ctx context.Context) { l.listen(ctx, name, begin, warn) })
	defer time.AfterFunc(startPatience, func() { begin(nil) }).Stop()
	if err := <-began; err != nil {
		l.listening.stop()
		return nil, err
	}
	l.padding = every(stale/5, l.pad)
	return l, nil
}

// listen captures the input again whenever it fails, unless that is the first thing to happen.
func (l *Listener) listen(ctx context.Context, name string, begin func(error) (first bool), warn func(string)) {
	live := analysis.NewLive()
	for warned := false; ; {
		err := audio.Capture(ctx, name, func(pcm []byte) {
			l.publish(pcm, live.Hear(pcm))
			warned = false
			begin(nil)
		})
		if ctx.Err() != nil || begin(err) {
			return
		}
		l.lose(live.Interrupt())
		if !warned {
			warned = true
			warn(fmt.Sprintf("the sound input is lost, and will be heard again when it is back: %v", err))
		}
		if !sleep(ctx, retryPeriod) {
			return
		}
	}
}

func (l *Listener) publish(pcm []byte, moment analysis.Moment) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if moment.OnsetCount != l.moment.OnsetCount {
		l.onset = flash{now, true}
	}
	if moment.BeatCount != l.moment.BeatCount {
		l.beat = flash{now, true}
	}
	if l.tape != nil {
		l.tape.add(pcm, now)
	}
	l.moment, l.heard = moment, now
}

// lose makes the last sound stale at once.
func (l *Listener) lose(moment analysis.Moment) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.moment, l.heard = moment, time.Now().Add(-stale)
}

// pad keeps a recording going while no sound comes, or the film's encoder would wait for it.
func (l *Listener) pad() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); l.tape != nil && now.Sub(l.heard) >= stale {
		l.tape.idle(now)
	}
}

// Read returns the levels now. Onset and Beat are 1 if there has been one since the last Read.
func (l *Listener) Read() (levels Levels) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.heard) < stale {
		levels = l.moment.Levels
	}
	levels.Onset, levels.Beat = l.onset.read(now), l.beat.read(now)
	return levels
}

// Pulse returns where the music is now. Its beats never go back, and they stand still while no beat is known.
func (l *Listener) Pulse() Pulse {
	l.mu.Lock()
	defer l.mu.Unlock()
	age, tempo := time.Since(l.heard), l.moment.Tempo
	l.beats = max(l.beats, l.moment.Beats+min(age, stale).Minutes()*tempo)
	if age >= stale {
		tempo = 0
	}
	return Pulse{Beats: l.beats, Tempo: tempo}
}

// Record writes PCM of the input from now on, as Playback.Record does.
func (l *Listener) Record(w io.Writer) {
	l.mu.Lock()
	now, old := time.Now(), l.tape
	l.tape = nil
	if w != nil && !l.closed {
		l.tape = newTape(w, now)
	}
	l.mu.Unlock()
	old.finish(now)
}

// Close lets go of the input, and ends any recording. No warning comes after it.
func (l *Listener) Close() {
	l.listening.stop()
	l.padding.stop()
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	l.Record(nil)
}
