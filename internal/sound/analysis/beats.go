package analysis

import (
	"math"
	"slices"
)

const (
	// A song's tempo is measured at each stride, over the frames within reach of it.
	stride = 2 * frameRate
	reach  = 6 * frameRate
)

// tempoPath returns the frames in a beat at each stride, or nil if the song has no beat.
// Of all the ways through the scores it takes the best, at a cost for each change, so that a fill or a break does not move it.
func tempoPath(accents []float32) []float64 {
	const driftCost, jumpCost = 0.02, 1.5
	var scorer tempoScorer
	all := make([]scores, len(accents)/stride+1)
	from := make([][tempos]uint8, len(all))
	var totals scores
	for i := range all {
		all[i] = scorer.score(accents[max(0, i*stride-reach):min(i*stride+reach, len(accents))])
		before, leader := totals, totals.best()
		for tempo := range totals {
			total, source := before[leader]-jumpCost, leader
			for near := max(0, tempo-8); near <= min(tempo+8, tempos-1); near++ {
				if drifted := before[near] - driftCost*float32(max(near-tempo, tempo-near)); drifted > total {
					total, source = drifted, near
				}
			}
			totals[tempo], from[i][tempo] = total-before[leader]+all[i][tempo], uint8(source)
		}
	}
	periods := make([]float64, len(all))
	clearStrides := 0
	for i, tempo := len(all)-1, totals.best(); i >= 0; i, tempo = i-1, int(from[i][tempo]) {
		periods[i] = period(float64(tempo))
		if all[i][tempo] > clearBeat {
			periods[i] = period(max(float64(tempo-2), min(all[i].summit(tempo), float64(tempo+2))))
			clearStrides++
		}
	}
	if clearStrides < min(max(len(all)/4, 1), 8) {
		return nil
	}
	return periods
}

// chain returns the frames that best combine strong strokes with even spacing, by dynamic programming, after Ellis (2007).
func chain(strokes []float32, periods []float64) (frames []int) {
	totals, previous := make([]float64, len(strokes)), make([]int32, len(strokes))
	for frame, stroke := range strokes {
		beat := periods[frame/stride]
		best, source := 0.0, -1
		for gap := int(beat * 0.6); gap <= min(frame, int(beat*1.5)); gap++ {
			// No gap of whole frames is exact, so the nearest is free.
			slip := max(0, math.Abs(float64(gap)-beat)-0.5) / beat
			if total := totals[frame-gap] - stiffness*slip*slip; total > best {
				best, source = total, frame-gap
			}
		}
		totals[frame], previous[frame] = best+float64(stroke), int32(source)
	}
	tail := max(0, len(totals)-int(periods[len(periods)-1]))
	for frame := tail + slices.Index(totals[tail:], slices.Max(totals[tail:])); frame >= 0; frame = int(previous[frame]) {
		frames = append(frames, frame)
	}
	slices.Reverse(frames)
	return frames
}

// stiffness is what a beat pays for slipping from the tempo, against the accents that it gains.
const stiffness = 400

// findBeats returns the second of each beat from the first stroke to the last, with those that fall in rests. It returns none unless it finds a bar.
func findBeats(accents []float32, onsets []float64) (beats []float64) {
	periods := tempoPath(accents)
	if periods == nil {
		return nil
	}
	strokes := sharpen(make([]float32, 0, len(accents)), accents)
	deviation := float32(math.Sqrt(float64(dot(strokes, strokes)) / float64(len(strokes))))
	for i, stroke := range strokes {
		strokes[i] = max(0, stroke/deviation)
	}
	struck := 0
	for _, frame := range chain(strokes, periods) {
		second := float64(frame+1)/frameRate - accentDelay
		if onset, found := nearest(onsets, second, 0.03); found {
			second = onset
		} else if strokes[frame] < 1 || len(beats) == 0 {
			continue
		}
		if struck++; len(beats) > 0 {
			last := beats[len(beats)-1]
			count := math.Round((second - last) * frameRate / periods[frame/stride])
			for beat := 1.0; beat < count; beat++ {
				beats = append(beats, last+(second-last)*beat/count)
			}
		}
		beats = append(beats, second)
	}
	if struck < 4 {
		return nil
	}
	return beats
}

// nearest finds one of some sorted instants within some seconds of another.
func nearest(instants []float64, second, within float64) (instant float64, found bool) {
	i, _ := slices.BinarySearch(instants, second-within)
	if i == len(instants) || instants[i] > second+within {
		return 0, false
	}
	return instants[i], true
}
