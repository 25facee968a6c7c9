package analysis

import (
	"encoding/binary"
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
)

const (
	hop       = 480 // samples from one frame to the next
	frameRate = Rate / hop
	span      = 2048 // samples in a frame's spectrum: two cycles of a deep bass note

	// faintest is the power, at -77 dB, that some one frequency must have for a frame to be sound.
	// Music has its power in a few frequencies and hiss spreads it over all, so this passes music that is quieter than hiss that it stops.
	faintest = 2e-8
	// restFrames is how long music may pause before it has ended.
	restFrames = 2 * frameRate
)

// bandEdges are in hertz.
var bandEdges = [...]float64{bass: 20, mid: 200, treble: 3000, 16000}

// frame is what the meter finds in the sound up to one moment.
type frame struct {
	amplitude bands   // root mean square, where 1 is full scale; 0 once the music has ended
	audible   bool    // this frame itself is more than hiss
	accent    float32 // how like a beat its start is
	onset     float64 // the second of an onset that has just been found, or -1
}

// meter cuts sound into frames.
type meter struct {
	frames  int       // so far
	pending []byte    // less than a hop
	samples []float64 // the latest, in mono
	quiet   int       // frames since one was audible

	fft      *fourier.FFT
	taper    window.Values
	tapered  []float64
	spectrum []complex128
	power    []float64
	onsets   onsetFinder
}

func newMeter() *meter {
	m := &meter{pending: make([]byte, 0, hop*FrameBytes), samples: make([]float64, span+hop), quiet: restFrames,
		fft: fourier.NewFFT(span), taper: window.NewValues(window.Hann, span),
		tapered: make([]float64, span), spectrum: make([]complex128, span/2+1), power: make([]float64, span/2+1)}
	m.onsets = newOnsetFinder(len(m.samples))
	return m
}

// write takes PCM in pieces of any size, and passes on each frame that it completes.
func (m *meter) write(pcm []byte, each func(frame)) {
	for len(pcm) > 0 {
		n := min(len(pcm), cap(m.pending)-len(m.pending))
		m.pending, pcm = append(m.pending, pcm[:n]...), pcm[n:]
		if len(m.pending) == cap(m.pending) {
			m.takeHop()
			each(m.measure())
		}
	}
}

func (m *meter) takeHop() {
	copy(m.samples, m.samples[hop:])
	for i := range hop {
		left, right := binary.LittleEndian.Uint16(m.pending[FrameBytes*i:]), binary.LittleEndian.Uint16(m.pending[FrameBytes*i+2:])
		m.samples[span+i] = (float64(int16(left)) + float64(int16(right))) / 65536
	}
	m.pending = m.pending[:0]
	m.frames++
}

func (m *meter) measure() frame {
	m.transform()
	var f frame
	var total float64
	for band := bass; band <= treble; band++ {
		var sum float64
		for _, power := range m.power[bin(bandEdges[band]):bin(bandEdges[band+1])] {
			sum += power
			f.audible = f.audible || power > faintest
		}
		f.amplitude[band] = float32(math.Sqrt(sum))
		total += sum
	}
	f.amplitude[whole] = float32(math.Sqrt(total))
	f.accent, f.onset = m.onsets.next(m.power, f.amplitude[whole], m.samples, m.frames*hop)
	if m.quiet++; f.audible {
		m.quiet = 0
	}
	if m.quiet >= restFrames {
		return frame{onset: -1}
	}
	return f
}

// transform finds the power at each frequency, scaled so that the sum is the sound's mean square.
func (m *meter) transform() {
	const scale = 2 / (0.375 * span * span) // the taper keeps 3/8 of the power, and half is at negative frequencies
	latest := m.samples[hop:]
	var offset float64 // a cheap microphone's, which would read as bass
	for i, sample := range latest {
		offset += sample * m.taper[i] * (2.0 / (span - 1))
	}
	for i, sample := range latest {
		m.tapered[i] = (sample - offset) * m.taper[i]
	}
	for i, c := range m.fft.Coefficients(m.spectrum, m.tapered) {
		m.power[i] = (real(c)*real(c) + imag(c)*imag(c)) * scale
	}
}

func bin(hertz float64) int { return int(math.Round(hertz * span / Rate)) }
