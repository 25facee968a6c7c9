package verify_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

func newSlimeAuthor(t *testing.T, seed uint64) *author {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 8)), t: t, seed: seed}
	a.line("model = 'physarum'\nseed = %d", a.Int64N(1<<53))
	return a
}

// forager adds a species that may sample and starve. The seed goes through every rule in turn.
func (a *author) forager(turn, species, agents int) {
	a.line("[[species]]\nagents = %d\nrule = %q\nsaturation = %g", agents, scene.Rules[(int(a.seed)+3*turn+3)%len(scene.Rules)], a.number(1, 30))
	if species > 1 {
		a.line("attraction = %s", a.numbers(species, -1, 3))
	}
	for _, key := range []string{"sensor_distance", "sensor_angle", "turn_angle"} {
		a.sometimes(key, 0, 60)
		a.sometimes(key+"_gain", -30, 30)
	}
	a.sometimes("jitter", 0, 180)
	a.sometimes("sharpness", 0, 16)
	a.sometimes("hunger", 0, 0.5)
	a.sometimes("respawn", 0, 0.05)
	a.sometimes("hold", 0, 1)
}

func (a *author) table(points int) {
	var rows strings.Builder
	for range points {
		fmt.Fprintf(&rows, "%g,%g,%g,%g\n", a.NormFloat64(), a.NormFloat64(), a.NormFloat64(), a.ExpFloat64())
	}
	a.WriteString(testkit.WithPoints(a.t, rows.String(), ""))
}

func randomVolume(t *testing.T, seed uint64) string {
	a, species := newSlimeAuthor(t, seed), []int{1, 3, 1, 2}[seed%4]
	a.world([]int{64, 70, 5, 21, 1, 33}[seed%6], 9+a.IntN(20), []int{37, 9, 18, 1, 12, 20}[seed%6])
	a.line("edge = %q", []string{"wrap", "bounce"}[(seed+seed/4)%2])
	a.line("[trail]\nblur = %q\nblur_radius = %d", []string{"box", "gaussian", "gaussian", "cross", "box", "none"}[seed%6], 1+seed%6/2)
	a.line("fraction_bits = %d\ntrace = %t", 10+a.IntN(13), seed%3 == 1)
	a.sometimes("cap", 1, 100)
	a.sometimes("deposit_power", 0, 1)
	for turn := range species {
		a.forager(turn, species, 1+a.IntN(900/species))
		a.sometimes("speed", 0, 9)
		a.sometimes("speed_gain", -30, 300)
		a.sometimes("deposit", 0, 100)
		a.sometimes("response_ahead", -20, 20)
		a.sometimes("response_down", -20, 20)
	}
	a.table(200)
	for turn, layer := range []string{"nest", "light", "wall"}[:min(1+seed, 3)] {
		if a.region(layer, 3*turn); layer != "wall" {
			a.sometimesOnly(species)
		}
	}
	a.line("[events]\neased = { step = 3, set = 'species.speed', to = 2, over = 9 }")
	a.stroke(20, "paint", a.oneOf("food", "light", "eraser"))
	a.stroke(25, "pointer", "pour")
	a.line("more = { step = 38, set = 'species.1.agents', to = 150 }")
	return a.String()
}

func randomColony(t *testing.T, seed uint64) string {
	a, species := newSlimeAuthor(t, seed), 1+int(seed%2)
	a.world(30+a.IntN(50), 30+a.IntN(20))
	a.line("edge = %q\nexclusive = true\n[trail]\nfraction_bits = %d", []string{"wrap", "bounce"}[(seed+seed/2)%2], 10+a.IntN(9))
	a.line("[growth]\nactive = true\nstart = %g\nrate = %g\nsparse = %d\ncrowded = %d", a.number(0.1, 0.6), a.number(0.3, 1), 10+a.IntN(30), 9+a.IntN(9))
	a.line("[tubes]\nactive = %t\ngrain = %d\nyouth = %d\nmemory = %d\nflux = %g", seed != 3, 2+seed, 10+a.IntN(30), 16+a.IntN(30), a.number(0.5, 5))
	for turn := range species {
		a.forager(turn, species, 200+a.IntN(300))
		a.sometimes("inertia", 0, 0.8)
	}
	a.line("[look]\nafterimage = %d", seed%2)
	a.table(9)
	for turn, layer := range []string{"food", "light", "wall"} {
		a.region(layer, 2*turn)
	}
	a.line("[events]\neased = { step = 30, set = 'tubes.power', to = 1, over = 20 }")
	a.stroke(20, "paint", "food")
	a.stroke(60, "paint", "wall")
	return a.String()
}
