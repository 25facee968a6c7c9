package measure

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Crowd measures one moment of a crowd, or several. Its counts are then those of the last, its speed is the mean of all, and its density the highest.
type Crowd struct {
	inside, out      float64
	lastOut          uint32
	strides, samples float64
	density          Density
}

// Add takes in the next moment.
func (m *Crowd) Add(s *scene.Scene, c *rules.Crowd, people []rules.Person) {
	people = slices.DeleteFunc(slices.Clone(people), func(p rules.Person) bool { return !s.Measure.Counts(int(p.Species)) })
	m.inside, m.out, m.lastOut = 0, 0, 0
	for _, p := range people {
		if p.Stage == rules.Inside {
			m.inside, m.strides = m.inside+1, m.strides+vectorOf(p.Velocity).length()
		} else if p.IsOut() {
			m.out, m.lastOut = m.out+1, max(m.lastOut, p.Left)
		}
	}
	m.samples += m.inside
	m.density.Add(c, people)
}

// Values returns the measures so far.
func (m *Crowd) Values() Values {
	v := None()
	v[Inside], v[Evacuated], v[MeanSpeed], v[PeakDensity] = m.inside, m.out, m.strides/m.samples*scene.CrowdSteps/rules.Metre, m.density.Peak()
	if m.out > 0 {
		v[LastOut] = float64(m.lastOut) / scene.CrowdSteps
	}
	return v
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
