package analysis

// Live analyses sound as it comes.
type Live struct {
	meter    *meter
	leveller leveller
	loudest  [len(bands{})]peak
	follower follower
	now      Moment
}

// Moment is what is known at the end of the sound so far.
type Moment struct {
	Levels // without Onset and Beat, whose flashes depend on when they are looked at
	Pulse
	// These count flashes. An onset is found about 30 ms after it, while a beat is foreseen.
	OnsetCount, BeatCount int
}

// NewLive returns a Live that has heard nothing.
func NewLive() *Live { return &Live{meter: newMeter()} }

// Hear takes the next PCM, in a piece of any size.
func (l *Live) Hear(pcm []byte) Moment {
	l.meter.write(pcm, l.next)
	return l.now
}

func (l *Live) next(f frame) {
	const memory = 12 // seconds: a breakdown of half a minute is turned up by 6 dB
	var loudest bands
	for band, amplitude := range f.amplitude {
		loudest[band] = l.loudest[band].follow(amplitude, memory)
	}
	l.now.Levels = l.leveller.next(f.amplitude, loudest).levels()
	if f.onset >= 0 {
		l.now.OnsetCount++
	}
	// A room is never silent, but it is far quieter than the music that has stopped in it.
	if l.follower.next(f.accent, f.audible && f.amplitude[whole] > loudest[whole]/50) {
		l.now.BeatCount++
	}
	l.now.Pulse = l.follower.pulse()
	if l.meter.quiet >= restFrames {
		clear(l.loudest[:]) // the next song may be at another volume
	}
}

// Interrupt forgets the music, as a long silence would. The counts go on from where they are.
func (l *Live) Interrupt() Moment {
	*l = Live{meter: newMeter(), follower: follower{beats: l.follower.beats},
		now: Moment{Pulse: Pulse{Beats: l.now.Beats}, OnsetCount: l.now.OnsetCount, BeatCount: l.now.BeatCount}}
	return l.now
}
