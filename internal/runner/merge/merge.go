// Package merge leads one run of a flock into another, so that a film can loop. Each agent is paired with one of the other run
// that flies nearby, and veers from its own path onto its partner's. So none appears, fades or jumps.
//
// What it makes is only drawn, never simulated, so it is free to use floats.
package merge

import (
	"context"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

// Merge is a join in progress.
type Merge struct {
	steps    float64
	partners []int32
	// laps are the whole ways round a torus that lie between an agent's path and its partner's.
	laps []mgl64.Vec3
}

// New pairs the agents of two paths that have been followed to the middle of a join of so many steps.
// Partners are of one species, and their ids differ by a multiple of stride.
// A million take some seconds, so it cuts its work short once the context has ended.
func New(ctx context.Context, from, to *Path, steps float64, stride int) *Merge {
	m := &Merge{steps: steps, partners: pairAll(ctx, from, to, steps, stride), laps: make([]mgl64.Vec3, len(from.places))}
	for id, partner := range m.partners {
		apart := to.places[partner].Sub(from.places[id])
		m.laps[id] = apart.Sub(from.shortest(apart))
	}
	return m
}

// Blend returns the flock at some share of the join. The paths must have been followed from the same steps as those that New had.
// It goes by the first one's tick.
func (m *Merge) Blend(from, to *Path, share float64) rules.State {
	state := rules.NewState(from.flock.Layout())
	// weight is how far the agents have gone over to their partners, and rate is how much that grows in a step.
	weight, rate := share*share*(3-2*share), 6*share*(1-share)/m.steps
	host.Parallel(len(m.partners), 1024, func(first, end int) {
		for id := first; id < end; id++ {
			partner := int(m.partners[id])
			apart := to.places[partner].Sub(from.places[id]).Sub(m.laps[id])
			a, b, words := from.boid(id), to.boid(partner), state.Agents[id*from.flock.Layout().AgentWords:]
			a.Place = from.confined(from.places[id].Add(apart.Mul(weight)))
			a.Velocity = whole(capped(mix(vector(a.Velocity), vector(b.Velocity), weight).Add(apart.Mul(rate))))
			a.Write(words, from.flock.Dimensions)

			if from.masses > 0 {
				blendStrand(words, from, to, id, weight, apart.Mul(rate))
			}
			for back := 1; back <= from.remembered; back++ {
				age := from.age(back)
				then := max(0, weight-rate*age)
				place := mix(from.past(id, age), apart.Add(to.past(partner, age)), then).Add(from.places[id])
				rules.Remember(state.Traces[from.trace(id, back):], from.confined(place))
			}
		}
	})
	return state
}

// blendStrand fills in what follows a strand's body: the way that it faces as it veers, and its masses.
func blendStrand(words []uint32, from, to *Path, id int, weight float64, veer mgl64.Vec3) {
	a, b := from.words(id), to.words(id)
	heading := func(p *Path) mgl64.Vec3 {
		const least = 1 << rules.Fraction // so that a body at rest still faces its own way
		return vectorAt(p.words(id)[rules.FacingWord:]).Mul((least + vector(p.boid(id).Velocity).Len()) / unit)
	}
	facing := mix(heading(from), heading(to), weight).Add(veer)
	rules.Remember(words[rules.FacingWord:], whole(facing.Mul(unit/max(facing.Len(), 1))))
	for mass := range from.masses {
		at := rules.MassesWord + mass*rules.MassWords
		rules.Remember(words[at:], whole(mix(vectorAt(a[at:]), vectorAt(b[at:]), weight)))
	}
}

// capped keeps a velocity within what a state can hold.
func capped(velocity mgl64.Vec3) mgl64.Vec3 {
	const fastest = 25 << rules.Fraction
	return velocity.Mul(fastest / max(velocity.Len(), fastest))
}

func mix(a, b mgl64.Vec3, weight float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(weight)) }
