package analysis

import "math"

const (
	followFrames = 8 * frameRate // that the follower remembers
	reviewFrames = frameRate / 4 // between its looks at them
	// coastFrames is how long it keeps a beat that it can no longer hear, as through a breakdown.
	coastFrames = 20 * frameRate

	blended = 12   // reviews that a belief is the mean of
	loyalty = 1.25 // how much better another tempo must fit than the one that is held
)

// follower keeps a count of beats in step with music that it hears only up to now.
type follower struct {
	accents [followFrames]float32
	frames  int // since the music began
	rest    int // frames since the last sound
	scorer  tempoScorer
	belief  scores // the recent scores, blended
	unclear int    // frames since the beat was clear

	tempo   int
	period  float64 // in frames, or 0 while no beat is known
	beats   float64
	behind  float64 // beats that the count has still to make up
	flashed float64 // the last beat that was announced
}

func (f *follower) pulse() Pulse {
	if f.period == 0 {
		return Pulse{Beats: f.beats}
	}
	return Pulse{f.beats, 60 * frameRate / f.period}
}

// next takes a frame, and reports whether a beat falls in it.
func (f *follower) next(accent float32, sounds bool) bool {
	if f.rest++; sounds {
		f.rest = 0
	}
	if f.rest >= restFrames {
		f.frames, f.period, f.belief = 0, 0, scores{}
		return false
	}
	push(f.accents[:], accent)
	if f.frames++; f.frames%reviewFrames == 0 && f.frames >= 3*frameRate {
		f.review()
	}
	if f.period == 0 {
		return false
	}
	// The count never goes back: it hurries or slows.
	catchUp := max(-0.5/f.period, min(f.behind/10, 0.5/f.period))
	f.beats += 1/f.period + catchUp
	f.behind -= catchUp
	// A beat waits a little for sound, so a click is heard before its flash, and silence has none.
	const wait = 7 // frames
	beat := math.Floor(f.beats)
	if beat <= f.flashed || !sounds || (f.beats-beat)*f.period > wait {
		return false
	}
	f.flashed = beat
	return true
}

// review measures the tempo and the phase again.
func (f *follower) review() {
	latest := f.scorer.score(f.accents[max(0, followFrames-f.frames):])
	for tempo, score := range latest {
		f.belief[tempo] += (score - f.belief[tempo]) / blended
	}
	best := f.belief.best()
	known := f.period != 0
	if held := int(math.Round(f.belief.summit(f.tempo))); known && f.belief[best] < loyalty*f.belief[held] {
		best = held
	}
	if min(latest[best], 1.5*f.belief[best]) < clearBeat {
		if f.unclear += reviewFrames; f.unclear > coastFrames {
			f.period = 0
		}
		return
	}
	f.unclear, f.tempo = 0, best
	f.period = period(max(float64(best-3), min(latest.summit(best), float64(best+3))))
	f.behind = math.Remainder(f.phase(known)-f.beats, 1)
	if !known {
		f.beats += f.behind - math.Floor(f.behind)
		f.behind, f.flashed = 0, math.Floor(f.beats)
	}
}

// phase returns the part of a beat that had passed at the end of the frame before this one.
// If it is to keep to the count, it needs good reason to move far from that.
func (f *follower) phase(keep bool) (phase float64) {
	const (
		steps = 128
		fade  = 0.9 // what a beat counts for, against the one after it
		habit = 0.15
	)
	strokes := f.scorer.strokes
	best := math.Inf(-1)
	for step := range steps {
		part := float64(step) / steps
		var sum float32
		weight := float32(1)
		for frame := float64(len(strokes)-1) - part*f.period; frame >= 0; frame -= f.period {
			sum += weight * between(strokes, frame)
			weight *= fade
		}
		part += (accentDelay*frameRate - 1) / f.period
		fit := float64(sum)
		if keep {
			fit *= 1 + habit*math.Cos(2*math.Pi*(part-f.beats-f.behind))
		}
		if fit > best {
			best, phase = fit, part
		}
	}
	return phase
}
