// Package cpuref is every model in plain Go: the readable statement of the rules, which the GPU
// must match in every bit. Each model's rule.go has a twin, rule.glsl, with the same functions.
//
// Programs reach it through package throng.
package cpuref

import (
	"fmt"

	"github.com/throng/throng/cpuref/internal/boids"
	"github.com/throng/throng/cpuref/internal/crowd"
	"github.com/throng/throng/cpuref/internal/physarum"
	"github.com/throng/throng/cpuref/internal/strands"
	"github.com/throng/throng/cpuref/internal/volume"
	"github.com/throng/throng/internal/sim/rules"
)

// New returns a simulation that runs on the processor.
func New(r rules.Rules) (rules.Sim, error) {
	var sim rules.Sim
	switch r := r.(type) {
	case *rules.Physarum:
		sim = physarum.New(r)
	case *rules.Volume:
		sim = volume.New(r)
	case *rules.Boids:
		sim = boids.New(r)
	case *rules.Strands:
		sim = strands.New(r)
	case *rules.Crowd:
		sim = crowd.New(r)
	default:
		return nil, fmt.Errorf("cpuref has no model for %T", r)
	}
	return sim, sim.Tune(r)
}
