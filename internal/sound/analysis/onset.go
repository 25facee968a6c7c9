package analysis

import "math"

const (
	// onsetGap is the least seconds between two onsets. It lets the first one's flash fall below a half.
	onsetGap = 0.08
	// accentDelay is the seconds from a drum's stroke to the end of the frame with its largest accent.
	accentDelay = 0.022
)

// onsetFinder finds where notes start by spectral flux: the rise in loudness, summed over narrow bands.
type onsetFinder struct {
	edges   []int        // of the bands, in bins
	past    [3][]float64 // each band's amplitude in the latest frames, oldest first
	loudest peak
	flux    [12]float32
	level   [4]float32
	last    float64   // the second of the last onset
	ahead   []float64 // room for sharpestRise
}

func newOnsetFinder(samples int) onsetFinder {
	o := onsetFinder{edges: []int{1}, last: -1, ahead: make([]float64, samples+1)}
	for edge := 1; edge < bin(bandEdges[treble+1]); {
		edge = max(edge+2, edge*5/4) // about a third of an octave
		o.edges = append(o.edges, edge)
	}
	for i := range o.past {
		o.past[i] = make([]float64, len(o.edges)-1)
	}
	return o
}

// next takes a frame whose samples end at a given count. It returns the frame's accent, and the second of an onset in the frame before, or -1.
func (o *onsetFinder) next(power []float64, level float32, samples []float64, end int) (accent float32, onset float64) {
	flux, accent := o.rise(power, float64(o.loudest.follow(level, 2)))
	push(o.flux[:], flux)
	push(o.level[:], level)
	if !o.peaked() {
		return accent, -1
	}
	onset = max(0, float64(end-len(samples)+o.sharpestRise(samples))/Rate)
	if onset < o.last+onsetGap {
		return accent, -1
	}
	o.last = onset
	return accent, onset
}

// rise compares the spectrum with that of two frames ago. The flux hears quiet notes nearly as well as loud ones.
// The accent favours the loud and the low, so that a kick drum outweighs a hi-hat.
func (o *onsetFinder) rise(power []float64, loudest float64) (flux, accent float32) {
	o.past = [3][]float64{o.past[1], o.past[2], o.past[0]}
	before, now := o.past[0], o.past[2]
	loudest = max(loudest, math.Sqrt(faintest))
	knee := loudest / 100 // below which a band counts for little
	for band := range now {
		var sum float64
		for _, p := range power[o.edges[band]:o.edges[band+1]] {
			sum += p
		}
		now[band] = math.Sqrt(sum)
		if now[band] <= before[band] {
			continue
		}
		flux += float32(math.Log((now[band] + knee) / (before[band] + knee)))
		weight := math.Pow(float64(o.edges[band+1]), -0.25) // a drum marks the beat more often than a cymbal
		accent += float32(weight * (math.Sqrt(now[band]/loudest) - math.Sqrt(before[band]/loudest)))
	}
	return flux / float32(len(now)), accent
}

// peaked reports whether the frame before the latest began a note.
func (o *onsetFinder) peaked() bool {
	n := len(o.flux) - 2
	stands := o.flux[n] > o.flux[n-1] && o.flux[n] >= o.flux[n+1] && o.flux[n] > 1.5*mean(o.flux[:n-1])+0.07
	cutOff := o.level[3] < 0.7*o.level[0] // a sudden end spreads over the spectrum too
	return stands && !cutOff
}

// sharpestRise returns the sample that has most energy just after it, against that just before. A frame alone is 10 ms coarse.
func (o *onsetFinder) sharpestRise(samples []float64) (at int) {
	const (
		aheadShare  = 1 / (0.002 * Rate)
		behindShare = 1 / (0.008 * Rate)
		lead        = span / 4 // samples that only measure what came before
	)
	energy := func(i int) float64 {
		change := samples[i] - 0.97*samples[i-1] // bass swings too slowly to tell a time by
		return change * change
	}
	var most, behind, best float64
	for i := len(samples) - 1; i >= lead; i-- {
		o.ahead[i] = o.ahead[i+1] + (energy(i)-o.ahead[i+1])*aheadShare
		most = max(most, o.ahead[i])
	}
	for i := 1; i < len(samples); i++ {
		// The share of the most keeps the faint echo that MP3 puts before a click from counting as its start.
		if rise := o.ahead[i] / (behind + most/20); i >= lead && rise > best {
			at, best = i, rise
		}
		behind += (energy(i) - behind) * max(behindShare, 1/float64(i))
	}
	return at
}
