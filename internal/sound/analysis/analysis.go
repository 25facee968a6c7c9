// Package analysis finds the loudness, the onsets and the beats of music. It does no I/O.
//
// A meter turns sound into frames, a hundred a second. Live works on those as they come.
// Survey keeps them all, and so can level a song and place its beats knowing what comes later.
package analysis

// All sound is stereo, in signed 16-bit little-endian samples.
const (
	Rate       = 48000
	FrameBytes = 4 // of one sample for each side
)

// Levels are each from 0 to 1. Onset and Beat are flashes: see Flash.
type Levels struct{ Level, Bass, Mid, Treble, Onset, Beat float64 }

// Pulse is where the music is.
type Pulse struct {
	Beats float64 // so far; whole numbers fall on beats
	Tempo float64 // beats a minute, or 0 if no beat is known
}

// Flash is the value of Onset or Beat some seconds after its instant.
func Flash(age float64) float64 {
	const fade = 0.12
	return max(0, 1-age/fade)
}

// bands has a value for the whole sound and for each of its three parts.
type bands [4]float32

const (
	whole = iota
	bass
	mid
	treble
)

func (b bands) levels() Levels {
	return Levels{Level: float64(b[whole]), Bass: float64(b[bass]), Mid: float64(b[mid]), Treble: float64(b[treble])}
}

// push adds a value to the end of a history, and forgets its oldest.
func push[T float32 | float64](history []T, value T) {
	copy(history, history[1:])
	history[len(history)-1] = value
}

func mean(values []float32) (sum float32) {
	for _, value := range values {
		sum += value
	}
	return sum / float32(max(len(values), 1))
}

// between reads values at a fractional index, and gives 0 outside them.
func between(values []float32, index float64) float32 {
	if index < 0 || index > float64(len(values)-1) {
		return 0
	}
	i := int(index)
	return values[i] + float32(index-float64(i))*(values[min(i+1, len(values)-1)]-values[i])
}
