package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/resident"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
)

// crowdConstants is the twin of the uniform block in shaders/crowd/world.glsl.
type crowdConstants struct {
	walkers [scene.MaxSpecies]rules.Walker
	salt    uint32
	reach2  int32
}

// crowd is people on the device.
type crowd struct {
	flock
	rules           *rules.Crowd
	walkers         *device.Buffer
	clearance, ways mirror
	walk            *device.Program
}

func newCrowd(d *device.Device, r *rules.Crowd) (*crowd, error) {
	f, err := newFlock(d, r.Layout(), 2)
	if err != nil {
		return nil, err
	}
	c := &crowd{flock: f}
	c.walkers = c.buffer(device.WordsIn[crowdConstants]())
	return c, nil
}

// Step advances the crowd by a hundredth of a second.
func (c *crowd) Step(turn *rules.Turn) {
	c.begin(turn)
	c.sort()
	c.device.Run(c.walk, c.each(), c.agents.Storage(0), c.walkers.Uniform(4), c.sorted.Texels(3, 4), c.clearance.Singly(5), c.ways.Singly(6))
}

// Tune swaps in rules of the same layout.
func (c *crowd) Tune(tuned rules.Rules) error {
	r := tuned.(*rules.Crowd)
	if err := c.tune(&r.Flock, c.slicesFor(&r.Grid)); err != nil {
		return err
	}
	c.rules = r
	c.copyTo(&c.clearance, r.Clearance)
	c.copyTo(&c.ways, r.Routes.Ways)
	constants := crowdConstants{salt: r.Salt, reach2: r.Reach2}
	copy(constants.walkers[:], r.Walkers)
	device.Put(c.walkers, 0, &constants)
	c.walk = c.device.Compute("crowd/walk.comp", c.world)
	return c.device.Err()
}

// Rehearse does nothing: no slider changes a shader.
func (c *crowd) Rehearse() {}

// Load replaces the state.
func (c *crowd) Load(state rules.State) { c.load(state) }

// State reads the state back.
func (c *crowd) State() (rules.State, error) { return c.state(), c.device.Err() }

// Resident returns the buffers.
func (c *crowd) Resident() resident.State {
	state := c.resident(c.rules)
	state.Walkers = c.walkers
	return state
}
