// Package gpu runs each model's passes in compute shaders, on a device.
//
// Programs reach it through package throng.
package gpu

import (
	"fmt"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
)

// Backend returns the back end that runs on a device. Its simulations are each a draw.Sim.
func Backend(d *device.Device) rules.Backend {
	return func(r rules.Rules) (rules.Sim, error) {
		if err := Fit(d, r.Layout()); err != nil {
			return nil, err
		}
		var sim rules.Sim
		switch r := r.(type) {
		case *rules.Physarum:
			sim = newSlime(d, r)
		case *rules.Volume:
			sim = newVolume(d, r)
		case *rules.Boids:
			sim = newBoids(d, r)
		case *rules.Strands:
			sim = newStrands(d, r)
		case *rules.Crowd:
			sim = newCrowd(d, r)
		default:
			return nil, fmt.Errorf("gpu has no model for %T", r)
		}
		if err := sim.Tune(r); err != nil {
			sim.Close()
			return nil, err
		}
		return sim, nil
	}
}
