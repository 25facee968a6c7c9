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
		var (
			sim rules.Sim
			err error
		)
		switch r := r.(type) {
		case *rules.Physarum:
			sim, err = newSlime(d, r)
		case *rules.Boids:
			sim, err = newBoids(d, r)
		case *rules.Strands:
			sim, err = newStrands(d, r)
		case *rules.Crowd:
			sim, err = newCrowd(d, r)
		default:
			err = fmt.Errorf("gpu has no model for %T", r)
		}
		if err != nil {
			return nil, err
		}
		if err := sim.Tune(r); err != nil {
			sim.Close()
			return nil, err
		}
		return sim, nil
	}
}
