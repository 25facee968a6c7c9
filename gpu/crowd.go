package gpu

import (
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// crowdConstants is the twin of the uniform block in shaders/crowd/world.glsl.
type crowdConstants struct {
	walkers    [scene.MaxSpecies]rules.Walker
	inlets     [scene.MaxInlets]rules.Inlet
	salt       uint32
	reach2     int32
	inletCount uint32
	_          int32
}

// crowd is people on the device. Its flock is only their bodies, which the grid sorts.
type crowd struct {
	flock
	rules *rules.Crowd
	// people are as the step found them, and next as it leaves them.
	people, next *device.Buffer
	// counters are the state's first Cells.
	counters, walkers *device.Buffer
	walls, places     mirror

	guide rules.Guide
	// survey has been taken, and the guide is yet to be given it. It is nil if there is none.
	survey *survey
	// costs has the guide's, one after another, and sent has the first of each that it was given.
	costs *device.Buffer
	sent  []*uint32

	bodies, walk, admit device.Shader
}

// survey is the people on their way off the device, and the rules that they had then.
type survey struct {
	rules   *rules.Crowd
	people  []uint32
	reading device.Reading
}

func newCrowd(d *device.Device, r *rules.Crowd) *crowd {
	c := &crowd{flock: newFlock(d, &r.Flock)}
	words := c.layout.Agents * rules.PersonWords
	c.people, c.next, c.counters, c.walkers = c.buffer(words), c.buffer(words), c.buffer(rules.CrowdingWord), c.buffer(device.WordsIn[crowdConstants]())
	world := c.world.If("WRAPS", false)
	c.bodies, c.walk, c.admit = device.Compute("crowd/bodies.comp", c.shape), device.Compute("crowd/walk.comp", world).For(c.layout.Agents), device.Compute("crowd/admit.comp", world).For(1)
	return c
}

// Step advances the crowd by a hundredth of a second.
func (c *crowd) Step(now *rules.Inputs) {
	switch {
	case c.guide.IsSurveyDue(now):
		people := make([]uint32, c.layout.Agents*rules.PersonWords)
		c.survey = &survey{c.rules.Snapshot(), people, c.people.StartRead(0, people)}
	case c.guide.IsRerouteDue(now):
		c.finishSurvey()
		c.guide.Reroute()
		c.sendCosts()
	}
	c.begin(now)
	c.passes()
	c.people, c.next = c.next, c.people
}

// finishSurvey waits for the survey, if there is one, and gives it to the guide.
func (c *crowd) finishSurvey() {
	if s := c.survey; s != nil {
		s.reading.Wait()
		c.guide.Survey(s.rules, rules.ReadPeople(nil, s.people))
		c.survey = nil
	}
}

func (c *crowd) passes() {
	d := c.device
	d.Run(c.bodies, device.Each(c.layout.Agents, 48), c.constants.As("Rules"), c.people.As("people"), c.agents.As("stored"))
	c.sort()
	d.Run(c.walk, device.Each(c.layout.Agents, 80),
		c.constants.As("Rules"), c.walkers.As("Crowd"), c.inputs.As("Inputs"), c.sorted.As("sorted"), c.grid.starts().As("starts"),
		c.ground.As("terrain"), c.walls.As("wallOffsets"), c.costs.As("costs"), c.people.As("people"), c.next.As("next"))
	if len(c.rules.Inlets) > 0 {
		d.Run(c.admit, device.Each(1, 0),
			c.constants.As("Rules"), c.walkers.As("Crowd"), c.inputs.As("Inputs"), c.sorted.As("sorted"), c.grid.starts().As("starts"),
			c.places.As("places"), c.counters.As("counters"), c.people.As("people"), c.next.As("next"))
	}
}

// Tune swaps in rules of the same layout.
func (c *crowd) Tune(tuned rules.Rules) error {
	r := tuned.(*rules.Crowd)
	costs := len(r.Routes) * int(r.Floor.Count())
	if err := fitCells(c.device, int64(costs)); err != nil {
		return err
	}
	if err := c.tune(&r.Flock, c.slicesFor(&r.Grid)); err != nil {
		return err
	}
	if c.rules = r; len(c.sent) != len(r.Routes) {
		c.free(c.costs)
		c.costs, c.sent = c.buffer(costs), make([]*uint32, len(r.Routes))
	}
	c.guide.Tune(r)
	c.sendCosts()
	c.copyTo(&c.walls, r.Floor.Walls)
	c.copyTo(&c.places, r.Places)
	constants := crowdConstants{salt: r.Salt, reach2: r.Reach2, inletCount: uint32(len(r.Inlets))}
	copy(constants.walkers[:], r.Walkers)
	copy(constants.inlets[:], r.Inlets)
	device.Put(c.walkers, 0, &constants)
	return c.device.Err()
}

func (c *crowd) sendCosts() {
	for i, costs := range c.guide.Costs {
		if c.sent[i] != &costs[0] {
			device.Write(c.costs, i*len(costs), costs)
			c.sent[i] = &costs[0]
		}
	}
}

// Precompile compiles the passes, which no slider changes.
func (c *crowd) Precompile(rules.Rules) { c.device.Precompile(c.passes) }

// Load replaces the state.
func (c *crowd) Load(state rules.State) {
	device.Write(c.people, 0, state.Agents)
	device.Write(c.counters, 0, state.Cells[:rules.CrowdingWord])
	c.survey = nil
	c.guide.Load(state)
	c.sendCosts()
}

// State reads the state back.
func (c *crowd) State() (rules.State, error) {
	c.finishSurvey()
	return rules.State{
		Agents: c.read(c.people, c.layout.Agents*rules.PersonWords),
		Cells:  slices.Concat(c.read(c.counters, rules.CrowdingWord), c.guide.Crowding, c.guide.Surveyed),
	}, c.device.Err()
}

func (c *crowd) read(from *device.Buffer, count int) []uint32 {
	words := make([]uint32, count)
	from.Read(0, words)
	return words
}

// Buffers says where the state is now.
func (c *crowd) Buffers() draw.Buffers {
	buffers := c.buffers()
	buffers.Crowd, buffers.People = c.walkers, c.people
	return buffers
}
