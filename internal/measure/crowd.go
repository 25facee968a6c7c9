package measure

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

func (v *Values) ofCrowd(s *scene.Scene, c *rules.Crowd, state rules.State) {
	people := slices.DeleteFunc(rules.ReadPeople(nil, state.Agents), func(p rules.Person) bool { return !s.Measure.Counts(int(p.Species)) })
	var (
		inside, out, strides float64
		last                 uint32
		density              Density
	)
	for _, p := range people {
		if p.Stage == rules.Inside {
			inside, strides = inside+1, strides+vectorOf(p.Velocity).length()
		} else if p.IsOut() {
			out, last = out+1, max(last, p.Left)
		}
	}
	density.Add(c, people)
	v[Inside], v[Evacuated], v[MeanSpeed], v[PeakDensity] = inside, out, strides/inside*scene.CrowdSteps/rules.Metre, density.Peak()
	if out > 0 {
		v[LastOut] = float64(last) / scene.CrowdSteps
	}
}

// Density keeps the highest density that each part of the floor has had.
type Density struct {
	width, height int
	now, peak     []float32
}

// A person is spread over a disc of this radius, in metres, on a grid of this pitch.
const (
	densityReach = 1.2
	densityPitch = 0.25
)

// Add takes in one moment of a crowd.
func (m *Density) Add(c *rules.Crowd, people []rules.Person) {
	if m.peak == nil {
		m.width, m.height = int(c.Layout().Size[0]/densityPitch)+2, int(c.Layout().Size[1]/densityPitch)+2
		m.now, m.peak = make([]float32, m.width*m.height), make([]float32, m.width*m.height)
	}
	const reach = densityReach / densityPitch
	clear(m.now)
	for _, p := range people {
		px, py := float64(p.Place.X)/rules.Metre/densityPitch, float64(p.Place.Y)/rules.Metre/densityPitch
		for y := max(0, int(py-reach)); p.Stage == rules.Inside && y <= min(m.height-1, int(py+reach)); y++ {
			for x := max(0, int(px-reach)); x <= min(m.width-1, int(px+reach)); x++ {
				dx, dy, i := (float64(x)-px)/reach, (float64(y)-py)/reach, y*m.width+x
				bell := max(0, 1-float64(dx*dx)-float64(dy*dy))
				m.now[i] += float32(bell * bell * 3 / (math.Pi * densityReach * densityReach))
				m.peak[i] = max(m.peak[i], m.now[i])
			}
		}
	}
}

// Peak is the highest density anywhere, in people to the square metre.
func (m *Density) Peak() float64 { return float64(slices.Max(m.peak)) }

// At is the highest density at a place.
func (m *Density) At(p rules.Vector) float64 {
	x, y := float64(p.X)/rules.Metre/densityPitch, float64(p.Y)/rules.Metre/densityPitch
	i, fx, fy := int(y)*m.width+int(x), float32(x-math.Floor(x)), float32(y-math.Floor(y))
	return float64((m.peak[i]*(1-fx)+m.peak[i+1]*fx)*(1-fy) + (m.peak[i+m.width]*(1-fx)+m.peak[i+m.width+1]*fx)*fy)
}
