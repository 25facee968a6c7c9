package analysis

import "math"

// The tempos that are tried, in beats a minute, are evenly spaced in pitch, half a per cent apart.
const (
	slowest      = 58
	temposOctave = 140
	tempos       = 256 // up to 205

	// clearBeat is the score that music with a beat passes, and noise does not.
	clearBeat = 0.2
)

// period is the frames in a beat at one of the tempos, or between two.
func period(tempo float64) float64 {
	return 60 * frameRate / (slowest * math.Exp2(tempo/temposOctave))
}

// scores say how well each tempo fits, up to about 1.
type scores [tempos]float32

// liking settles whether a beat is fast or half as fast. It leans to the fast, because whatever repeats each beat also repeats each two.
var liking = func() (liking scores) {
	const favourite, octaves = 131, 1.15
	for tempo := range liking {
		distance := math.Log2(60*frameRate/period(float64(tempo))/favourite) / octaves
		liking[tempo] = float32(math.Exp(-distance * distance / 2))
	}
	return liking
}()

// tempoScorer holds the room that scoring needs.
type tempoScorer struct {
	strokes     []float32
	correlation [4*60*frameRate/slowest + 2]float32 // by lag, up to a bar
}

// score finds how well some seconds of accents repeat after one, two, three and four beats.
func (t *tempoScorer) score(accents []float32) (s scores) {
	t.strokes = sharpen(t.strokes[:0], accents)
	for lag := range t.correlation {
		t.correlation[lag] = 0
		if lag < len(t.strokes) {
			// A long lag has few pairs, so its mean is trusted less.
			t.correlation[lag] = dot(t.strokes[lag:], t.strokes) / float32(len(t.strokes)-lag*3/4)
		}
	}
	const leastVariance = 1e-4 // a held note wavers by less
	for tempo := range s {
		beat := period(float64(tempo))
		for beats := 1.0; beats <= 4; beats++ {
			s[tempo] += between(t.correlation[:], beats*beat)
		}
		s[tempo] *= liking[tempo] / (4 * (t.correlation[0] + leastVariance))
	}
	return s
}

// sharpen appends the accents less their surroundings, which removes swells. It blurs them a little, since a beat is not a whole number of frames.
func sharpen(strokes, accents []float32) []float32 {
	const reach = 15
	around := func(i, reach int) []float32 { return accents[max(0, i-reach):min(i+reach+1, len(accents))] }
	for i, accent := range accents {
		strokes = append(strokes, (accent+3*mean(around(i, 1)))/4-mean(around(i, reach)))
	}
	return strokes
}

// dot uses as much of b as a has.
func dot(a, b []float32) (sum float32) {
	b = b[:len(a)]
	for i, value := range a {
		sum += value * b[i]
	}
	return sum
}

func (s *scores) best() (best int) {
	for tempo, score := range s {
		if score > s[best] {
			best = tempo
		}
	}
	return best
}

// summit climbs from a tempo to the top of its hill, and returns that to a fraction, by a parabola.
func (s *scores) summit(tempo int) float64 {
	for tempo > 0 && tempo < tempos-1 {
		left, here, right := s[tempo-1], s[tempo], s[tempo+1]
		switch {
		case right > here:
			tempo++
		case left > here:
			tempo--
		case left+right < 2*here:
			return float64(tempo) + float64((right-left)/(2*(2*here-left-right)))
		default:
			return float64(tempo)
		}
	}
	return float64(tempo)
}
