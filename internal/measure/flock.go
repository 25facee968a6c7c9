package measure

import (
	"math"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// vector is one whose arithmetic no processor can fuse, and so round in its own way.
type vector [3]float64

func vectorOf(v rules.Vector) vector { return vector{float64(v.X), float64(v.Y), float64(v.Z)} }

func (v vector) plus(w vector) vector { return vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

func (v vector) cross(w vector) vector {
	part := func(i, j int) float64 { return float64(v[i]*w[j]) - float64(v[j]*w[i]) }
	return vector{part(1, 2), part(2, 0), part(0, 1)}
}

func (v vector) length() float64 {
	return math.Sqrt(float64(v[0]*v[0]) + float64(v[1]*v[1]) + float64(v[2]*v[2]))
}

// direction leaves a vector of no length as it is.
func (v vector) direction() vector {
	length := v.length()
	if length == 0 {
		return v
	}
	return vector{v[0] / length, v[1] / length, v[2] / length}
}

// ofFlock follows Couzin et al. (2002) in its polarisation and its milling, which they call angular momentum.
func (v *Values) ofFlock(s *scene.Scene, f *rules.Flock, state rules.State) {
	var places, velocities []rules.Vector
	for l, id := f.Layout(), 0; id < l.Agents; id++ {
		if b := rules.ReadBoid(state.Agents[id*l.AgentWords:], f.Dimensions); s.Measure.Counts(int(b.Species)) {
			places, velocities = append(places, b.Place), append(velocities, b.Velocity)
		}
	}
	var period rules.Vector
	if f.Wraps != 0 {
		period = f.Size
	}
	var heading, spin vector
	n := float64(len(places))
	for i, outward := range offsets(places, period) {
		ahead := vectorOf(velocities[i]).direction()
		heading, spin = heading.plus(ahead), spin.plus(outward.direction().cross(ahead))
	}
	v[Polarisation], v[Milling] = min(heading.length()/n, 1), min(spin.length()/n, 1)

	link := s.Measure.Link
	for kind := range s.Species {
		if s.Measure.Link == 0 && s.Measure.Counts(kind) {
			link = max(link, s.Species[kind].Boid.Vision)
		}
	}
	t := newTree(places, period)
	v[NearestNeighbour], v[Groups] = t.meanNearest()/float64(f.Unit()), float64(t.groups(int64(fixed.From(link, rules.Fraction))))
}

// offsets returns the way to each place from the mean of them all. A torus is first cut open opposite their circular mean.
func offsets(places []rules.Vector, period rules.Vector) []vector {
	ways := make([]vector, len(places))
	for axis := range len(vector{}) {
		side, cut := int64(*period.Axis(axis)), int64(0)
		if side > 0 {
			var cosines, sines int64
			for i := range places {
				angle := int32((int64(*places[i].Axis(axis))*fixed.Turn + side/2) / side)
				cosines, sines = cosines+int64(fixed.Cos(angle)), sines+int64(fixed.Sin(angle))
			}
			scale := 1 + max(cosines, -cosines, sines, -sines)/math.MaxInt32
			cut = int64(fixed.Bearing(int32(-cosines/scale), int32(-sines/scale))) * side / fixed.Turn
		}
		var sum int64
		for i := range places {
			at := int64(*places[i].Axis(axis))
			if at < cut {
				at += side
			}
			ways[i][axis], sum = float64(at), sum+at
		}
		for i := range ways {
			ways[i][axis] -= float64(sum) / float64(len(places))
		}
	}
	return ways
}
