package gpu

import (
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// slimeShape is how the work is cut up. No result depends on it.
type slimeShape struct {
	quads, rows int // of the strip that one invocation of diffuse_decay walks
	bandShift   int // log2 of the columns in a band, which must hold the gaussian's strip of 16 × quads
}

const (
	tileShift = 3  // log2 of the side of the tiles that agents are sorted by
	sortEvery = 32 // steps
)

// pitch is a width, padded to whole bands.
func (s slimeShape) pitch(width int) int { return (((width - 1) >> s.bandShift) + 1) << s.bandShift }

func slimeShapeFor(d *device.Device) slimeShape {
	if d.Shape == device.ForSoftware {
		return slimeShape{bandShift: 6, quads: 4, rows: 32}
	}
	// A GPU wants many invocations, each reading the 16 bytes after its neighbour's.
	return slimeShape{bandShift: 7, quads: 1, rows: 8}
}

// slimeFeatures are what a lean shader has compiled in, beyond the layout. shaders/physarum/surroundings.glsl says what they mean.
type slimeFeatures struct {
	rule                                     int
	jitters, respawns, responds, weighs, far bool
	bounce, bare, walls                      bool
	blur                                     scene.Blur
	radius                                   int32
	rich                                     richFeatures
	needsRich                                bool
}

func featuresOf(r *rules.Physarum) slimeFeatures {
	f := slimeFeatures{
		rule: int(r.Species[0].Rule), respawns: r.Respawns(), responds: r.Responses != nil, far: r.Reach >= min(r.Width, r.Height),
		weighs: len(r.Species) > 1 || r.Species[0].Attraction[0] != 1<<rules.AttractionFraction,
		bounce: r.Bounce, bare: r.Terrain.IsBare(), walls: r.Terrain.Has(terrain.Wall), blur: r.Blur, radius: r.BlurRadius,
		rich: richFeaturesOf(&r.Rich), needsRich: r.IsRich(new(rules.Inputs)),
	}
	for _, kind := range r.Species {
		if f.jitters = f.jitters || kind.Jitter > 0; int(kind.Rule) != f.rule {
			f.rule = -1 // the species differ
		}
	}
	return f
}

// blurPass is one pass over the trail.
type blurPass struct {
	shader device.Shader
	items  int
}

// slimePasses are the shaders for one set of features.
type slimePasses struct {
	features              slimeFeatures
	leanMove, generalMove device.Shader
	leanRich, generalRich device.Shader
	// blurs are the ways to diffuse and decay, from the fastest to the most general. Each gives the same result.
	blurs [][]blurPass
}

func (s *slime) passesFor(f slimeFeatures) slimePasses {
	file, general := "physarum/sense_rotate.comp", s.world.With("AGENTS", s.layout.Agents)
	if s.rules.Exclusive {
		file = "physarum/claim.comp"
	}
	lean := general.With("GESTURE", int(rules.Idle)).If("BOUNCE", f.bounce).If("BARE", f.bare).If("WALLS", f.walls).With("RULE", f.rule).
		If("JITTERS", f.jitters).If("RESPAWNS", f.respawns).If("RESPONDS", f.responds).If("WEIGHS", f.weighs).If("FAR", f.far)
	p := slimePasses{features: f, leanMove: device.Compute(file, lean), generalMove: device.Compute(file, general)}

	general = s.world.If("EXCLUSIVE", s.rules.Exclusive)
	lean = (general+f.rich.defines()).With("GESTURE", int(rules.Idle)).If("BOUNCE", f.bounce).If("BARE", f.bare).If("WALLS", f.walls).With("RULE", -1).
		If("JITTERS", true).If("RESPAWNS", f.respawns).If("WEIGHS", f.weighs).If("FAR", true)
	p.leanRich, p.generalRich = device.Compute("physarum/rich_move.comp", lean), device.Compute("physarum/rich_move.comp", general)

	blur := s.world.If("BOUNCE", f.bounce).With("BLUR", blurKind(f.blur))
	switch {
	case f.walls:
	case f.radius == 1 || f.blur == scene.CrossBlur || f.blur == scene.NoBlur:
		p.blurs = append(p.blurs, s.narrowBlur(blur))
	case s.layout.Width%4 == 0:
		p.blurs = append(p.blurs, s.wideBlur(blur, f))
	}
	p.blurs = append(p.blurs, s.anyBlur(blur.If("WALLS", f.walls)), s.anyBlur(s.world))
	return p
}

// blurKind is a blur's number in shaders/physarum/world.glsl.
func blurKind(blur scene.Blur) int {
	return slices.Index([]scene.Blur{scene.BoxBlur, scene.GaussianBlur, scene.CrossBlur, scene.NoBlur}, blur)
}

// strips counts the pieces of the given size that the planes are cut into.
func (s *slime) strips(quads, rows int) int {
	return s.layout.Planes * s.pitch / (4 * quads) * ((s.layout.Height + rows - 1) / rows)
}

func (s *slime) narrowBlur(defines device.Defines) []blurPass {
	quads, rows := s.shape.quads, s.shape.rows
	return []blurPass{{device.Compute("physarum/diffuse_decay.comp", defines.With("QUADS", quads).With("ROWS", rows)), s.strips(quads, rows)}}
}

func (s *slime) wideBlur(defines device.Defines, f slimeFeatures) []blurPass {
	quads, rows := 2*s.shape.quads, 4*s.shape.rows
	if f.blur == scene.GaussianBlur {
		quads *= 2 // its halo costs as much as its middle
	}
	weights, name := rules.GaussianWeights(f.radius), "physarum/"+string(f.blur)
	defines = defines.With("RADIUS", int(f.radius)).List("WEIGHT_LIST", weights[:]).With("QUADS", quads).With("ROWS", rows)
	return []blurPass{
		{device.Compute(name+"_across.comp", defines), s.strips(quads, 1)},
		{device.Compute(name+"_down.comp", defines), s.strips(1, rows)},
	}
}

func (s *slime) anyBlur(defines device.Defines) []blurPass {
	return []blurPass{
		{device.Compute("physarum/blur.comp", defines.If("DOWN", false)), s.strips(1, 1)},
		{device.Compute("physarum/blur.comp", defines.If("DOWN", true)), s.strips(1, 1)},
	}
}

// fastestBlur returns the first of the blurs that is ready.
func (s *slime) fastestBlur() []blurPass {
	blurs := s.passes.blurs
	for len(blurs) > 1 && !s.device.Ready(blurs[0][0].shader) {
		blurs = blurs[1:]
	}
	return blurs[0]
}

// Precompile compiles the general passes, and the lean ones for now and for later. It adds the blurs that a wall or the radius's slider would call for.
func (s *slime) Precompile(settled rules.Rules) {
	later := featuresOf(settled.(*rules.Physarum))
	walled, narrow := later, later
	walled.walls, narrow.radius = true, 1
	dry := *s // so that the buffers swap places in a copy
	s.device.Precompile(func() {
		dry.sort()
		dry.survey()
		dry.saturate()
		dry.remember()
		dry.senseRotate(dry.passes.generalMove)
		dry.moveRichly(dry.passes.generalRich)
		for _, f := range []slimeFeatures{s.passes.features, later} {
			if f.needsRich {
				dry.moveRichly(s.passesFor(f).leanRich)
			} else {
				dry.senseRotate(s.passesFor(f).leanMove)
			}
		}
		for _, f := range []slimeFeatures{s.passes.features, later, walled, narrow} {
			for _, blur := range s.passesFor(f).blurs {
				dry.diffuseDecay(blur)
			}
		}
	})
}
