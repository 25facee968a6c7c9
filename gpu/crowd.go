package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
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
	walk            device.Shader
}

func newCrowd(d *device.Device, r *rules.Crowd) *crowd {
	c := &crowd{flock: newFlock(d, &r.Flock)}
	c.walkers = c.buffer(device.WordsIn[crowdConstants]())
	c.walk = device.Compute("crowd/walk.comp", c.world.If("WRAPS", false))
	return c
}

// Step advances the crowd by a hundredth of a second.
func (c *crowd) Step(now *rules.Inputs) {
	c.begin(now)
	c.passes()
}

func (c *crowd) passes() {
	c.sort()
	c.device.Run(c.walk, c.each(),
		c.constants.As("Rules"), c.walkers.As("Crowd"), c.inputs.As("Inputs"), c.sorted.As("sorted"), c.grid.starts().As("starts"),
		c.ground.As("terrain"), c.clearance.As("clearance"), c.ways.As("ways"), c.agents.As("stored"))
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
	return c.device.Err()
}

// Precompile compiles the passes, which no slider changes.
func (c *crowd) Precompile(rules.Rules) { c.device.Precompile(c.passes) }

// Load replaces the state.
func (c *crowd) Load(state rules.State) { c.load(state) }

// State reads the state back.
func (c *crowd) State() (rules.State, error) { return c.state(), c.device.Err() }

// Buffers says where the state is now.
func (c *crowd) Buffers() draw.Buffers {
	buffers := c.buffers()
	buffers.Crowd = c.walkers
	return buffers
}
