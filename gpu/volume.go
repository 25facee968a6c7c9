package gpu

import (
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// volumeConstants is the twin of the uniform block in shaders/volume/surroundings.glsl.
type volumeConstants struct {
	characters [scene.MaxSpecies]rules.Character
	ownGrounds int32
}

// volume is slime in 3D on the device.
type volume struct {
	planes
	characters *device.Buffer
	tallies    optional // the visits to each cell, where deposits saturate. Between steps they are all zero.
	passes     volumePasses
}

// volumePasses are the shaders for one set of features.
type volumePasses struct {
	features      slimeFeatures
	lean, general device.Shader
	lay           [2]device.Shader // for a deposit that does not saturate, and for one that does
	blurs         [][]blurPass     // from the fastest to the most general
}

func newVolume(d *device.Device, r *rules.Volume) *volume {
	v := &volume{planes: newPlanes(d, r.Physarum, 4)}
	tiles := func(side int) int { return ((side - 1) >> v.shape.tileShift) + 1 }
	v.grid = v.newGrid(v.layout.Agents, tiles(v.pitch)*tiles(v.layout.Height)*tiles(v.layout.Depth))
	v.characters, v.tallies.Buffer = v.buffer(device.WordsIn[volumeConstants]()), v.buffer(1)
	return v
}

// Step advances the slime by one tick.
func (v *volume) Step(now *rules.Inputs) {
	v.begin(now)
	if v.isSortDue() {
		v.sort("volume/count.comp", "volume/scatter.comp", nil)
	}
	v.move(v.leanOrGeneral(now, v.passes.lean, v.passes.general))
	v.feed()
	v.use(&v.tallies, v.trail.Words, v.rules.Saturates())
	v.lay(v.tallies.inUse)
	v.diffuseDecay(v.fastest(v.passes.blurs))
	v.finish(now.Tick)
}

func (v *volume) move(shader device.Shader) {
	v.device.Run(shader, device.Each(v.layout.Agents, 40), v.constants.As("Rules"), v.characters.As("Characters"), v.inputs.As("Inputs"),
		v.agents.As("agents"), v.tags.As("tags"), v.trail.As("trail"), v.ground.As("terrain"), v.births.As("births"),
		v.spareAgents.As("moved"))
	v.agents, v.spareAgents = v.spareAgents, v.agents
}

func (v *volume) lay(saturates bool) {
	d, agents, tags, ranks, visits := v.device, v.agents.As("agents"), v.tags.As("tags"), v.grid.ranks.As("ranks"), v.tallies.As("visits")
	if !v.tallies.inUse {
		visits = v.spareTrail.As("visits") // which is not touched, and has the size that the shaders must be compiled for
	}
	d.Run(v.passes.lay[rules.Flag(saturates)], device.Each(v.layout.Agents, 24), v.constants.As("Rules"), agents, tags, ranks, visits, v.trail.As("trail"), v.trace.As("trace"))
	if saturates {
		d.Run(device.Compute("volume/saturate.comp", v.world), device.Each(v.layout.Agents, 36), v.constants.As("Rules"), agents, tags, ranks, visits, v.trail.As("trail"))
	}
}

func (v *volume) passesFor(f slimeFeatures) volumePasses {
	lean := v.world + f.defines(f.rule, f.jitters, f.far).If("RESPONDS", f.responds) + f.rich.sensing()
	p := volumePasses{features: f, lean: device.Compute("volume/move.comp", lean), general: device.Compute("volume/move.comp", v.world)}
	for i := range p.lay {
		p.lay[i] = device.Compute("volume/lay.comp", v.world.If("SATURATES", i == 1))
	}
	blur, shape, l := v.world.If("BOUNCE", f.bounce).With("BLUR", blurKind(f.blur)), v.shape, &v.layout
	if !f.walls && f.radius == 1 && (f.blur == scene.BoxBlur || f.blur == scene.GaussianBlur) {
		narrow := device.Compute("volume/diffuse_decay.comp", blur.With("QUADS", shape.quads).With("ROWS", shape.rows).With("SLICES", shape.slices))
		p.blurs = append(p.blurs, []blurPass{{narrow, l.Planes * v.pitch / (4 * shape.quads) * ((l.Height-1)/shape.rows + 1) * ((l.Depth-1)/shape.slices + 1)}})
	}
	p.blurs = append(p.blurs, v.anyBlur(blur.If("WALLS", f.walls)), v.anyBlur(v.world))
	return p
}

// Tune swaps in rules of the same layout.
func (v *volume) Tune(tuned rules.Rules) error {
	r := rules.SlimeOf(tuned)
	if err := v.tune(r, writeSpores); err != nil {
		return err
	}
	c := volumeConstants{ownGrounds: rules.Flag(r.Terrain.Own != nil)}
	copy(c.characters[:], r.Characters)
	device.Put(v.characters, 0, &c)
	if features := volumeFeaturesOf(r); features != v.passes.features {
		v.passes = v.passesFor(features)
	}
	return v.device.Err()
}

// volumeFeaturesOf is featuresOf for rules that have no table of responses.
func volumeFeaturesOf(r *rules.Physarum) slimeFeatures {
	f := featuresOf(r)
	f.responds = slices.ContainsFunc(r.Characters, func(c rules.Character) bool { return c.Gain != [4]int32{} })
	f.far = f.responds || f.rich.samples || r.Reach >= min(r.Width, r.Height, r.Depth)
	return f
}

// Precompile compiles the general passes, and the lean ones for now and for later.
func (v *volume) Precompile(settled rules.Rules) {
	dry := *v // so that the buffers swap places in a copy
	v.device.Precompile(func() {
		dry.sort("volume/count.comp", "volume/scatter.comp", nil)
		dry.move(v.passes.general)
		dry.feed()
		dry.lay(false)
		dry.lay(true)
		dry.finish(0)
		for _, p := range []volumePasses{v.passes, v.passesFor(volumeFeaturesOf(rules.SlimeOf(settled)))} {
			dry.move(p.lean)
			for _, blur := range p.blurs {
				dry.diffuseDecay(blur)
			}
		}
	})
}

// writeSpores packs agents as shaders/volume/world.glsl does.
func writeSpores(agents, tags *device.Buffer, words []uint32) {
	writeAgents(agents, tags, words, rules.SporeWords, func(packed, agent []uint32) ([]uint32, uint32) {
		a, high := rules.ReadSpore(agent), uint32(0)
		for axis := range 3 {
			way := *a.Heading.Axis(axis)
			packed, high = append(packed, (agent[axis]<<8)|uint32(uint8(way))), high|(uint32(uint8(way>>8))<<(8*axis))
		}
		return append(packed, high), uint32(a.Species)
	})
}

// Load replaces the state.
func (v *volume) Load(state rules.State) {
	writeSpores(v.agents, v.tags, state.Agents)
	v.load(state)
}

// State reads the state back, with the agents in id order again.
func (v *volume) State() (rules.State, error) {
	state := v.state()
	v.readAgents(v.agents, 4, func(id int, species uint32, packed []uint32) {
		a := rules.Spore{Species: int32(species)}
		for axis, word := range packed[:3] {
			*a.Place.Axis(axis), *a.Heading.Axis(axis) = int32(word>>8), (int32(int8(packed[3]>>(8*axis)))<<8)|int32(uint8(word))
		}
		a.Put(state.Agents[id*rules.SporeWords:])
	})
	return state, v.device.Err()
}

// Buffers says where the state is now.
func (v *volume) Buffers() draw.Buffers { return v.buffers() }
