package video

import (
	"cmp"
	"errors"
	"math"
)

// UsualQuality is that of a film that asks for none.
const UsualQuality = 80

// h264Step makes 20 points of quality 6 of H.264's quantiser, which halve its steps.
const h264Step = 0.3

// CheckQuality refuses a quality that is off the scale. The error follows the name that the user gave it by.
func CheckQuality(quality int) error {
	if quality < 1 || quality > 100 {
		return errors.New("must be a whole number from 1, for the smallest film, to 100, for the finest")
	}
	return nil
}

// finer is how many points the film's quality is above the usual.
func (s *Spec) finer() float64 { return float64(cmp.Or(s.Quality, UsualQuality) - UsualQuality) }

// bitRate is for an encoder that has no quantiser to set. It is usually 62 Mb/s for 1920×1080 at 60 frames a second.
func (s *Spec) bitRate() float64 {
	return min(max(float64(s.Width*s.Height)*s.Rate.PerSecond()/2, 2e6)*math.Exp2(s.finer()/20), 240e6)
}
