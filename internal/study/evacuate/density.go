package evacuate

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/sim/rules"
)

// DensityMap keeps the highest density that each part of the floor has had.
type DensityMap struct {
	width, height int
	now, peak     []float32
}

// A person is spread over a disc of this radius, in metres, on a grid of this pitch.
const (
	densityReach = 1.2
	densityPitch = 0.25
)

// Observe is an Observer.
func (m *DensityMap) Observe(s Sight) error {
	if m.peak == nil {
		m.width, m.height = int(s.Crowd.Layout().Size[0]/densityPitch)+2, int(s.Crowd.Layout().Size[1]/densityPitch)+2
		m.now, m.peak = make([]float32, m.width*m.height), make([]float32, m.width*m.height)
	}
	const reach = densityReach / densityPitch
	clear(m.now)
	for _, p := range s.People {
		px, py := float64(p.Place.X)/rules.Metre/densityPitch, float64(p.Place.Y)/rules.Metre/densityPitch
		for y := max(0, int(py-reach)); p.Stage == rules.Inside && y <= min(m.height-1, int(py+reach)); y++ {
			for x := max(0, int(px-reach)); x <= min(m.width-1, int(px+reach)); x++ {
				dx, dy, i := (float64(x)-px)/reach, (float64(y)-py)/reach, y*m.width+x
				bell := max(0, 1-dx*dx-dy*dy)
				m.now[i] += float32(bell * bell * 3 / (math.Pi * densityReach * densityReach))
				m.peak[i] = max(m.peak[i], m.now[i])
			}
		}
	}
	return nil
}

// Peak is the highest density anywhere, in people to the square metre.
func (m *DensityMap) Peak() float64 { return float64(slices.Max(m.peak)) }

// At is the highest density at a place.
func (m *DensityMap) At(p rules.Vector) float64 {
	x, y := float64(p.X)/rules.Metre/densityPitch, float64(p.Y)/rules.Metre/densityPitch
	i, fx, fy := int(y)*m.width+int(x), float32(x-math.Floor(x)), float32(y-math.Floor(y))
	return float64((m.peak[i]*(1-fx)+m.peak[i+1]*fx)*(1-fy) + (m.peak[i+m.width]*(1-fx)+m.peak[i+m.width+1]*fx)*fy)
}
