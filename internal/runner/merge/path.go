package merge

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

const unit = fixed.Unit

// Path follows a run of a flock, a state at a time.
type Path struct {
	flock              *rules.Flock
	masses, remembered int

	state rules.State
	tick  int64
	// places carry on past the edge of a torus, so they never jump.
	places []mgl64.Vec3
}

// NewPath returns nil unless the rules are of boids or strands.
func NewPath(r rules.Rules) *Path {
	switch r := r.(type) {
	case *rules.Boids:
		return &Path{flock: &r.Flock, remembered: r.Remembered}
	case *rules.Strands:
		return &Path{flock: &r.Flock, masses: r.Masses}
	}
	return nil
}

// Follow moves on to a later state, which it keeps.
func (p *Path) Follow(state rules.State, tick int64) {
	if p.state, p.tick = state, tick; p.places == nil {
		p.places = make([]mgl64.Vec3, p.flock.Layout().Agents)
	}
	for id, was := range p.places {
		p.places[id] = was.Add(p.shortest(vector(p.boid(id).Place).Sub(was)))
	}
}

func (p *Path) words(id int) []uint32 { return p.state.Agents[id*p.flock.Layout().AgentWords:] }

func (p *Path) boid(id int) rules.Boid { return rules.ReadBoid(p.words(id), p.flock.Dimensions) }

// shortest goes the short way round a torus.
func (p *Path) shortest(offset mgl64.Vec3) mgl64.Vec3 {
	if size := vector(p.flock.Size); p.flock.Wraps != 0 {
		for axis := range p.flock.Dimensions {
			offset[axis] -= size[axis] * math.Round(offset[axis]/size[axis])
		}
	}
	return offset
}

// confined is the place in the world that one on a path stands for.
func (p *Path) confined(place mgl64.Vec3) rules.Vector {
	middle := vector(p.flock.Size).Mul(0.5)
	return whole(middle.Add(p.shortest(place.Sub(middle)))).Clamp(rules.Vector{}, p.flock.Last())
}

// age is how many steps ago a boid was at one of the places that it remembers, the newest of which is 1.
func (p *Path) age(back int) float64 {
	return float64(p.tick%rules.TrailStride + int64(back-1)*rules.TrailStride)
}

// trace is where that place is in the state's traces.
func (p *Path) trace(id, back int) int {
	slot := (int(p.tick/rules.TrailStride%int64(p.remembered)) + p.remembered + 1 - back) % p.remembered
	return 4 * (slot*len(p.places) + id)
}

// past is the way from a boid to where it was some steps ago, along its motion trail.
func (p *Path) past(id int, age float64) mgl64.Vec3 {
	way := func(back int) mgl64.Vec3 {
		return p.shortest(vectorAt(p.state.Traces[p.trace(id, back):]).Sub(p.places[id]))
	}
	if age < p.age(1) {
		return way(1).Mul(age / p.age(1))
	}
	strides := (age - p.age(1)) / rules.TrailStride
	back := min(1+int(strides), p.remembered-1)
	return mix(way(back), way(back+1), strides-float64(back-1))
}

func vector(v rules.Vector) mgl64.Vec3 { return mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)} }

func vectorAt(words []uint32) mgl64.Vec3 {
	return vector(rules.Vector{X: int32(words[0]), Y: int32(words[1]), Z: int32(words[2])})
}

func whole(v mgl64.Vec3) rules.Vector {
	return rules.Vector{X: int32(math.Round(v[0])), Y: int32(math.Round(v[1])), Z: int32(math.Round(v[2]))}
}
