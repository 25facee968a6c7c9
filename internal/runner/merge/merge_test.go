package merge

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

const steps = 120

// joined returns a path for each step of a join from step 302 of a scene to its step 100, and the two runs' own paths at its two ends.
func joined(t *testing.T, stride int, source string, settings ...string) (blends []*Path, first, last *Path) {
	t.Helper()
	pathsFrom := func(step int) (paths []*Path) {
		run := testkit.Play(t, source, settings...).Steps(step)
		path := NewPath(run.Rules())
		for range steps + 1 {
			path.Follow(run.State(), run.Tick())
			paths = append(paths, &Path{path.flock, path.masses, path.remembered, path.state, path.tick, slices.Clone(path.places)})
			run.Steps(1)
		}
		return paths
	}
	from, to := pathsFrom(302), pathsFrom(100)
	m := New(t.Context(), from[steps/2], to[steps/2], steps, stride)
	for id, partner := range m.partners {
		if from[0].boid(id).Species != to[0].boid(int(partner)).Species || (id-int(partner))%stride != 0 {
			t.Fatalf("agent %d is paired with %d", id, partner)
		}
	}
	for k := range steps + 1 {
		blend := &Path{flock: from[k].flock, masses: from[k].masses, remembered: from[k].remembered}
		blend.Follow(m.Blend(from[k], to[k], float64(k)/steps), from[k].tick)
		testkit.OK(t, blend.flock.Check(blend.state))
		blends = append(blends, blend)
	}
	return blends, from[0], to[steps]
}

// drawn lists what a picture shows of each agent, in an order that does not depend on ids.
func drawn(p *Path) (agents [][]mgl64.Vec3) {
	for id := range p.places {
		b := p.boid(id)
		parts := []mgl64.Vec3{vector(b.Place), vector(b.Velocity)}
		for age := 6.0; age < float64(p.remembered-2)*rules.TrailStride; age += 6 {
			parts = append(parts, p.past(id, age))
		}
		for mass := range p.masses {
			parts = append(parts, vectorAt(p.words(id)[rules.MassesWord+mass*rules.MassWords:]), vectorAt(p.words(id)[rules.FacingWord:]))
		}
		agents = append(agents, parts)
	}
	slices.SortFunc(agents, func(a, b []mgl64.Vec3) int { return slices.Compare(a[0][:], b[0][:]) })
	return agents
}

func TestEveryAgentFliesFromOneRunIntoTheOther(t *testing.T) {
	for _, c := range []struct {
		stride int
		scene  []string
	}{
		{1, []string{"flock", "species.agents=200", "world.size=500x300"}},
		{1, []string{"hunt", "species.1.agents=200", "world.size=640x360"}},
		{8, []string{"mill", "species.1.agents=200"}},
		{1, []string{"thirteen"}},
	} {
		blends, first, last := joined(t, c.stride, c.scene[0], c.scene[1:]...)
		const unit = 1 << rules.Fraction
		same := func(a, b []mgl64.Vec3) bool {
			// A trail is straight between places that it remembers, and the two runs remember other steps.
			return a[0] == b[0] && a[1] == b[1] && slices.EqualFunc(a, b, func(a, b mgl64.Vec3) bool { return a.Sub(b).Len() < unit })
		}
		if !slices.EqualFunc(drawn(blends[0]), drawn(first), same) || !slices.EqualFunc(drawn(blends[steps]), drawn(last), same) {
			t.Errorf("the join of %s does not start as one run and end as the other", c.scene[0])
		}
		var fastest, speeds, askew float64
		for k := 1; k <= steps; k++ {
			for id, place := range blends[k].places {
				move := first.shortest(place.Sub(blends[k-1].places[id]))
				top := float64(first.flock.Species[first.boid(id).Species].MaxSpeed)
				fastest, speeds = math.Max(fastest, move.Len()/top), speeds+move.Len()/top
				askew += move.Sub(vector(blends[k].boid(id).Velocity)).Len() / top
			}
		}
		n := float64(steps * len(first.places))
		t.Logf("%s: the fastest move is %.2f of max_speed, the mean %.2f, and %.3f from the velocity", c.scene[0], fastest, speeds/n, askew/n)
		if fastest > 3 || askew/n > 0.05 {
			t.Errorf("in the join of %s, agents jump, or do not face the way that they go", c.scene[0])
		}
	}
}

// With a flock too large to be mended by trades, the partners must still be near: any two agents are about half the world apart.
func TestPartnersAreNear(t *testing.T) {
	var paths [2]*Path
	for i, seed := range []string{"seed=1", "seed=2"} {
		run := testkit.Play(t, "model = 'boids'\nworld.size = [4000, 4000]\n[[species]]\nagents = 30_000", seed)
		paths[i] = NewPath(run.Rules())
		paths[i].Follow(run.State(), 0)
	}
	partners, sum := New(t.Context(), paths[0], paths[1], steps, 1).partners, 0.0
	for id, partner := range partners {
		sum += paths[0].shortest(paths[1].places[partner].Sub(paths[0].places[id])).Len() / (1 << rules.Fraction)
	}
	slices.Sort(partners)
	if mean := sum / float64(len(partners)); mean > 100 || len(slices.Compact(partners)) != 30_000 {
		t.Errorf("partners are %.0f apart, or two agents have the same", mean)
	} else {
		t.Logf("partners are %.0f apart", mean)
	}
}
