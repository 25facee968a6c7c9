package analysis

import "math"

// peak is the largest of the recent values. It sinks slowly at first and then faster, so it rides over a gap but follows a change.
type peak struct {
	value float32
	age   int // in frames
}

// follow takes a frame's value. Left alone the peak loses 1 dB in the given seconds, 4 dB in twice as long, and so on.
func (p *peak) follow(value float32, seconds float64) float32 {
	const decibel = math.Ln10 / 20
	frames := seconds * frameRate
	p.age++
	p.value *= float32(max(0, 1-2*decibel*float64(p.age)/(frames*frames)))
	if value >= p.value {
		*p = peak{value: value}
	}
	return p.value
}

// leveller maps amplitudes to the range from 0 to 1, whatever the volume.
type leveller struct {
	smooth bands
	recent [len(bands{})]peak
	// quietest holds reciprocals, so that its peak is the trough.
	quietest [len(bands{})]peak
}

// leastShare is the part of the whole sound that a band needs to read 1. It keeps a band with nothing in it from being turned up.
var leastShare = bands{whole: 1, bass: 0.2, mid: 0.1, treble: 0.025}

// next levels a frame, given the amplitudes of the music at its loudest.
func (l *leveller) next(amplitude, loudest bands) (levels bands) {
	if amplitude[whole] == 0 && l.smooth[whole] < 1e-6 {
		*l = leveller{}
		return levels
	}
	const release = 0.8 // left after a frame, which hides the flutter of low notes
	for band, value := range amplitude {
		l.smooth[band] = max(value, value+(l.smooth[band]-value)*release)
		value = l.smooth[band]
		recent := max(l.recent[band].follow(value, 1), 1e-9)
		quietest := 1 / l.quietest[band].follow(1/max(value, recent/30), 0.5)
		// A quiet passage is turned up only part of the way, so it still moves, and still reads lower.
		top := max(loudest[band], recent, loudest[whole]*leastShare[band])
		top *= float32(math.Cbrt(float64(max(recent/top, 0.1))))
		// Compressed music never falls far, so its troughs are taken as 0. The limit leaves a steady tone at 1.
		bottom := min(0.85*quietest, 0.7*top)
		levels[band] = max(0, min((value-bottom)/(top-bottom), 1))
	}
	return levels
}
