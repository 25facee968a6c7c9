package analysis

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng/internal/testkit/stagetest"
)

// pattern is a bar of sixteenths for each instrument.
type pattern struct{ kick, snare, hat, bass string }

var (
	house = pattern{"x...x...x...x...", "....x.......x...", "..x...x...x...x.", "..x...x...x...x."}
	rock  = pattern{"x.......x.x.....", "....x.......x...", "x.x.x.x.x.x.x.x.", "x.....x.x......."}
	pad   = pattern{}
)

// play returns a pattern over a held chord. The first beat is at 0.
func (p pattern) play(bpm, seconds float64) []float64 {
	random := rand.New(rand.NewPCG(1, 2))
	samples := make([]float64, int(seconds*Rate))
	sine := func(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }
	for i := range samples {
		t := float64(i) / Rate
		samples[i] = 0.04 * (sine(220*t) + sine(277.2*t) + sine(329.6*t))
	}
	strike := func(bar string, sound func(age float64) float64) {
		for step := 0; bar != "" && float64(step)*15/bpm < seconds; step++ {
			if bar[step%16] == 'x' {
				rest := samples[int(float64(step)*15/bpm*Rate):]
				for i := range min(len(rest), Rate/4) {
					rest[i] += sound(float64(i)/Rate) * min(1, float64(Rate/4-i)/2000)
				}
			}
		}
	}
	strike(p.kick, func(t float64) float64 { return 0.55 * sine(50*t+3*(1-math.Exp(-t/0.02))) * math.Exp(-t/0.08) })
	strike(p.snare, func(t float64) float64 { return (0.1*random.NormFloat64() + 0.15*sine(190*t)) * math.Exp(-t/0.05) })
	var last float64
	strike(p.hat, func(t float64) float64 {
		before := last
		last = random.NormFloat64()
		return 0.08 * (last - before) * math.Exp(-t/0.025)
	})
	strike(p.bass, func(t float64) float64 {
		return (0.2*sine(55*t) + 0.08*sine(110*t)) * min(1, t/0.005) * math.Exp(-t/0.15)
	})
	return samples
}

func noise(decibels, seconds float64) []float64 {
	random := rand.New(rand.NewPCG(3, 4))
	samples := make([]float64, int(seconds*Rate))
	for i := range samples {
		samples[i] = random.NormFloat64()
	}
	return louder(samples, decibels)
}

func louder(samples []float64, decibels float64) []float64 {
	gain := math.Pow(10, decibels/20)
	samples = slices.Clone(samples)
	for i := range samples {
		samples[i] *= gain
	}
	return samples
}

func survey(samples []float64) *Track {
	s := NewSurvey()
	_, _ = s.Write(stagetest.PCM(samples))
	return s.Finish()
}

// hear returns the moment at the end of each frame. It feeds the sound in pieces that split samples.
func hear(samples []float64) (moments []Moment) {
	l := NewLive()
	for piece := range slices.Chunk(stagetest.PCM(samples), hop*FrameBytes) {
		l.Hear(piece[:len(piece)/7])
		moments = append(moments, l.Hear(piece[len(piece)/7:]))
	}
	return moments
}
