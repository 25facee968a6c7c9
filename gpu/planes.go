package gpu

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// slimeConstants is the twin of the uniform block in shaders/slime/world.glsl.
type slimeConstants struct {
	keep, cap               uint32
	blurRadius              int32
	reciprocal              uint32
	blurKind, bounces       int32
	depositPower, traceKeep uint32
	growth                  rules.Growth
	weights                 [20]uint32
	species                 [scene.MaxSpecies]rules.Slime
}

// slimeShape is how the work is cut up. No result depends on it.
type slimeShape struct {
	quads, rows, slices int // of the strip that one invocation of diffuse_decay walks
	bandShift           int // log2 of the columns in a band, which in a flat world must hold the gaussian's strip of 16 × quads
	tileShift           int // log2 of the side of the tiles that agents are sorted by
	soon                int // the steps between sorts of agents that often respawn
}

const (
	sortEvery = 32              // steps
	often     = (1 << 31) / 256 // a chance of respawning
)

// pitch is a width, padded to whole bands.
func (s slimeShape) pitch(width int) int { return (((width - 1) >> s.bandShift) + 1) << s.bandShift }

// slimeShapeFor gives a GPU many invocations, each reading the 16 bytes after its neighbour's.
func slimeShapeFor(d *device.Device, l rules.Layout) slimeShape {
	switch software, deep := d.Shape == device.ForSoftware, l.Size[2] > 0; {
	case deep && software:
		return slimeShape{bandShift: 6, tileShift: 3, soon: sortEvery, quads: 2, rows: min(l.Height/8+1, 16), slices: 32}
	case deep:
		return slimeShape{bandShift: 6, tileShift: 3, soon: sortEvery, quads: 1, rows: 4, slices: 16}
	case software:
		return slimeShape{bandShift: 6, tileShift: 6, soon: 8, quads: 4, rows: 32}
	}
	return slimeShape{bandShift: 7, tileShift: 3, soon: sortEvery, quads: 1, rows: 8}
}

// planes is what slime has on the device, flat or not.
type planes struct {
	base
	rules  *rules.Physarum
	layout rules.Layout
	shape  slimeShape
	pitch  int // the width, padded to whole bands

	agents, spareAgents *device.Buffer
	tags, spareTags     *device.Buffer
	trail, spareTrail   *device.Buffer
	visits, trace       *device.Buffer // only a flat world has visits
	histogram, births   *device.Buffer
	crumbs              mirror
	grid                *grid

	copiedBirths *uint32
	unsorted     int // steps since the agents were sorted

	world, tiles device.Defines
}

// newPlanes makes room for agents of so many words.
func newPlanes(d *device.Device, r *rules.Physarum, agentWords int) planes {
	l := r.Layout()
	p := planes{base: newBase(d, device.WordsIn[slimeConstants]()), layout: l, shape: slimeShapeFor(d, l)}
	p.pitch = p.shape.pitch(l.Width)
	cells, agents := p.pitch*l.Height*l.Depth*l.Planes, agentWords*((l.Agents+3)&^3)
	p.agents, p.spareAgents, p.tags, p.spareTags = p.buffer(agents), p.buffer(agents), p.buffer(l.Agents), p.buffer(l.Agents)
	p.trail, p.spareTrail, p.visits, p.trace = p.buffer(cells), p.buffer(cells), p.buffer(cells*int(rules.Flag(p.axes() == 2))), p.buffer(cells*int(rules.Flag(l.Traced)))
	p.histogram, p.births = p.buffer(l.Planes*rules.SurveyBins), p.buffer(1)
	p.world = terrainDefines(r.Terrain).With("WIDTH", l.Width).With("HEIGHT", l.Height).With("DEPTH", l.Depth).With("AXES", p.axes()).
		With("SPECIES", l.Planes).With("BAND_SHIFT", p.shape.bandShift).With("TRAIL_FRACTION", l.Fraction).If("TRACED", l.Traced).If("GROWS", l.Grows).With("GRAIN", l.Grain)
	p.tiles = p.world.With("TILE_SHIFT", p.shape.tileShift)
	return p
}

func (p *planes) axes() int { return 2 + int(rules.Flag(p.layout.Size[2] > 0)) }

// tune takes rules of the same layout. write packs agents as the shaders have them.
func (p *planes) tune(r *rules.Physarum, write func(agents, tags *device.Buffer, words []uint32)) error {
	births, err := r.Births()
	if err = cmp.Or(err, p.copyTerrain(r.Terrain), fitCells(p.device, int64(max(len(r.Masks), len(r.Crumbs))))); err != nil {
		return err
	}
	p.rules = r
	p.copyTo(&p.crumbs, r.Crumbs)
	if births != nil && p.copiedBirths != &births[0] {
		p.free(p.births)
		p.births, p.copiedBirths = p.buffer(p.agents.Words), &births[0]
		write(p.births, nil, births)
	}
	c := slimeConstants{
		keep: r.Keep, cap: r.Cap, blurRadius: r.BlurRadius, reciprocal: rules.Reciprocal(uint32(2*r.BlurRadius + 1)),
		blurKind: int32(blurKind(r.Blur)), bounces: rules.Flag(r.Bounce), depositPower: r.DepositPower, traceKeep: r.TraceKeep, growth: r.Growth,
	}
	weights := rules.GaussianWeights(r.BlurRadius)
	copy(c.weights[:], weights[:])
	copy(c.species[:], r.Species)
	for i := 0; r.Saturates() && i < len(r.Species); i++ {
		c.species[i].MostVisits = 0 // so that the blur adds nothing to what has been saturated
	}
	device.Put(p.constants, 0, &c)
	return nil
}

// SortNext makes the next step sort the agents.
func (p *planes) SortNext() { p.unsorted = sortEvery }

// isSortDue counts a step. Agents that respawn land far from their neighbours in the buffer.
func (p *planes) isSortDue() bool {
	p.unsorted++
	scatters := slices.ContainsFunc(p.rules.Species, func(kind rules.Slime) bool { return kind.Respawn >= often })
	return p.unsorted >= sortEvery || scatters && p.unsorted >= p.shape.soon
}

// sort puts the agents in the order of their tiles, by the count and the scatter of a model. carry, if it is not nil, moves whatever else they have.
func (p *planes) sort(count, scatter string, carry func()) {
	d, g, words := p.device, p.grid, p.agents.Words/p.layout.Agents
	g.clear()
	d.Run(device.Compute(count, p.tiles), device.Each(p.layout.Agents, 4*words+4),
		p.constants.As("Rules"), p.agents.As("agents"), g.counts().As("counts"), g.ranks.As("ranks"))
	if g.scan(); carry != nil {
		carry()
	}
	d.Run(device.Compute(scatter, p.tiles), device.Each(p.layout.Agents, 8*words+12),
		p.constants.As("Rules"), p.agents.As("agents"), p.tags.As("tags"), g.starts().As("starts"), g.ranks.As("ranks"),
		p.spareAgents.As("sortedAgents"), p.spareTags.As("sortedTags"))
	p.agents, p.spareAgents, p.tags, p.spareTags = p.spareAgents, p.agents, p.spareTags, p.tags
	p.unsorted = 0
}

func (p *planes) feed() {
	if crumbs := len(p.rules.Crumbs) / 2; crumbs > 0 {
		p.device.Run(device.Compute("slime/feed.comp", p.world), device.Each(crumbs, 16), p.constants.As("Rules"), p.crumbs.As("crumbs"), p.trail.As("trail"))
	}
}

// blurPass is one pass over the trail.
type blurPass struct {
	shader device.Shader
	items  int
}

// blurKind is a blur's number in shaders/slime/world.glsl.
func blurKind(blur scene.Blur) int {
	return slices.Index([]scene.Blur{scene.BoxBlur, scene.GaussianBlur, scene.CrossBlur, scene.NoBlur}, blur)
}

func (p *planes) anyBlur(defines device.Defines) (passes []blurPass) {
	for axis := range p.axes() {
		passes = append(passes, blurPass{device.Compute("slime/blur.comp", defines.With("AXIS", axis)), p.trail.Words / 4})
	}
	return passes
}

// fastest returns the first of some blurs that is ready. Each gives the same result.
func (p *planes) fastest(blurs [][]blurPass) []blurPass {
	for len(blurs) > 1 && !p.device.Ready(blurs[0][0].shader) {
		blurs = blurs[1:]
	}
	return blurs[0]
}

func (p *planes) diffuseDecay(passes []blurPass) {
	cells := int64(p.layout.Planes * p.layout.PlaneCells())
	bytes := cells * int64(20-4*p.axes()) // only a flat world's first pass reads the visits
	for _, pass := range passes {
		p.device.Run(pass.shader, device.Work{Items: pass.items, Bytes: bytes},
			p.constants.As("Rules"), p.trail.As("trail"), p.trail.As("trailQuads"), p.visits.As("visits"), p.visits.As("visitQuads"),
			p.ground.As("terrain"), p.spareTrail.As("next"))
		p.trail, p.spareTrail, bytes = p.spareTrail, p.trail, 8*cells
	}
}

// result is the trace if there is one, and otherwise the trail.
func (p *planes) result() *device.Buffer {
	if p.layout.Traced {
		return p.trace
	}
	return p.trail
}

// finish lets the trace fade, and surveys the result if that is due.
func (p *planes) finish(tick uint32) {
	d, l := p.device, &p.layout
	if l.Traced {
		d.Run(device.Compute("slime/trace.comp", p.world), device.Each(p.trace.Words/4, 32), p.constants.As("Rules"),
			p.trace.As("trace"), p.visits.As("visits"), p.spareTrail.As("next"))
		p.trace, p.spareTrail = p.spareTrail, p.trace
	}
	if due, _ := rules.Surveys(tick); due {
		d.Run(device.Compute("slime/fade.comp", ""), device.Each(l.Planes*rules.SurveyBins, 8), p.inputs.As("Inputs"), p.histogram.As("histogram"))
		d.Run(device.Compute("slime/survey.comp", p.world), device.Each(l.Planes*min(l.PlaneCells(), rules.SurveySamples), 4),
			p.constants.As("Rules"), p.inputs.As("Inputs"), p.result().As("trail"), p.histogram.As("histogram"))
	}
}

func (p *planes) buffers() draw.Buffers {
	return draw.Buffers{World: p.world, Rules: p.constants, Terrain: p.ground, Agents: p.agents, Slime: draw.SlimeBuffers{
		Tags: p.tags, Trail: p.result(), Visits: p.visits, Histogram: p.histogram, Crumbs: p.crumbs.Buffer,
	}}
}
