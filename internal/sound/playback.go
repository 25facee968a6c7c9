package sound

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/throng/throng/internal/sound/audio"
)

const (
	// retryPeriod is the wait before a device that has failed is tried again.
	retryPeriod = 500 * time.Millisecond
	// startPatience is how long an output may take to sound, before the song goes on without it. Bluetooth takes seconds to wake.
	startPatience = 3 * time.Second
)

// Playback is a song that is playing. Any goroutine may use it.
type Playback struct {
	song *Song
	warn func(string)

	control  sync.Mutex // over Pause, Record and Close
	sounding *job       // nil while paused
	copying  *job
	closed   bool
	warned   bool // only sounding uses it

	mu     sync.Mutex
	clock  clock
	tape   *tape
	copied float64 // the second up to which the tape has the song
}

// Play starts the song at a second, which may be before 0. If there is no output, or it goes,
// Play warns once, from any goroutine, and keeps time by the wall clock until there is one.
func (s *Song) Play(from float64, warn func(string)) *Playback {
	p := &Playback{song: s, warn: warn, clock: clock{second: float64(offset(from)/frameBytes) / Rate, at: time.Now()}}
	p.sounding = start(p.sound)
	return p
}

// Second returns the second of the song that is being heard. It never goes back, and it goes on past the end.
func (p *Playback) Second() float64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.clock.read(time.Now())
}

// Pause stops the sound and the time, or lets them go on.
func (p *Playback) Pause(paused bool) {
	p.control.Lock()
	defer p.control.Unlock()
	p.pause(paused)
}

// pause lets go of the device. To play again is then the same as to start, or to come back from a failure.
func (p *Playback) pause(paused bool) {
	if paused {
		p.sounding.stop()
		p.sounding = nil
		p.setSpeed(0)
	} else if p.sounding == nil && !p.closed {
		p.sounding = start(p.sound)
	}
}

// Record writes PCM of what is heard from now on, with silence for any pause, so that it keeps in step with the wall clock.
// Record(nil) waits for the writer to take the rest, and then it is not used again. A slow or failing writer does not disturb the sound.
func (p *Playback) Record(w io.Writer) {
	p.control.Lock()
	defer p.control.Unlock()
	p.record(w)
}

func (p *Playback) record(w io.Writer) {
	p.copying.stop()
	p.copying = nil
	p.mu.Lock()
	now, old := time.Now(), p.tape
	p.copyUpTo(now)
	p.tape = nil
	if w != nil && !p.closed {
		p.tape, p.copied = newTape(w, now), p.clock.read(now)
		p.copying = every(20*time.Millisecond, func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.copyUpTo(time.Now())
		})
	}
	p.mu.Unlock()
	old.finish(now)
}

// Close stops the sound and any recording. No warning comes after it.
func (p *Playback) Close() {
	p.control.Lock()
	defer p.control.Unlock()
	p.closed = true
	p.pause(true)
	p.record(nil)
}

// sound keeps a device playing from where the clock is.
func (p *Playback) sound(ctx context.Context) {
	for {
		err := p.soundOnce(ctx)
		if ctx.Err() != nil {
			return
		}
		p.setSpeed(1)
		if !p.warned {
			p.warned = true
			p.warn(fmt.Sprintf("the song goes on unheard until it can be played: %v", err))
		}
		if !sleep(ctx, retryPeriod) {
			return
		}
	}
}

func (p *Playback) soundOnce(ctx context.Context) error {
	from := p.Second()
	device, cancel := context.WithCancel(ctx)
	defer cancel()
	stuck := time.AfterFunc(startPatience, cancel)
	defer stuck.Stop()
	var most float64
	err := audio.Play(device, p.song.PCM(from), func(seconds float64, at time.Time) {
		if seconds > most {
			most, p.warned = seconds, false
			stuck.Reset(startPatience)
		} else if most == 0 {
			return // until it sounds the clock waits, or after a failure runs on
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		now := time.Now()
		p.copyUpTo(now)
		p.clock.steer(from+seconds+now.Sub(at).Seconds(), now)
	})
	if err == nil {
		return errors.New("the output takes no sound; choose another in the system's settings")
	}
	return err
}

func (p *Playback) setSpeed(speed float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	p.copyUpTo(now)
	p.clock.run(speed, now)
}

// copyUpTo brings the tape up to date. It comes before each change to the clock, so that a pause falls in the right place.
func (p *Playback) copyUpTo(now time.Time) {
	if p.tape == nil {
		return
	}
	second := p.clock.read(now)
	const longest = 10 // seconds; more can pass only while the program is suspended
	pcm := p.song.excerpt(max(p.copied, second-longest), second)
	p.copied = second
	if p.tape.add(pcm, now); p.clock.speed == 0 {
		p.tape.idle(now)
	}
}
