package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// slimeFeatures are what a lean shader has compiled in, beyond the layout. shaders/slime/scents.glsl says what they mean.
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
		weighs: r.Weighs(),
		bounce: r.Bounce, bare: r.Terrain.IsBare(), walls: r.Terrain.Has(terrain.Wall), blur: r.Blur, radius: r.BlurRadius,
		rich: richFeaturesOf(r), needsRich: r.IsRich(new(rules.Inputs)),
	}
	for _, kind := range r.Species {
		if f.jitters = f.jitters || kind.Jitter > 0; int(kind.Rule) != f.rule {
			f.rule = -1 // the species differ
		}
	}
	return f
}

// defines are the switches of a lean shader, some of which the caller chooses.
func (f slimeFeatures) defines(rule int, jitters, far bool) device.Defines {
	return device.Defines("").With("GESTURE", int(rules.Idle)).If("BOUNCE", f.bounce).If("BARE", f.bare).If("WALLS", f.walls).With("RULE", rule).
		If("JITTERS", jitters).If("RESPAWNS", f.respawns).If("WEIGHS", f.weighs).If("FAR", far)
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
	file, general := "physarum/sense_rotate.comp", s.counted
	if s.rules.Exclusive {
		file = "physarum/claim.comp"
	}
	lean := general + f.defines(f.rule, f.jitters, f.far).If("RESPONDS", f.responds)
	p := slimePasses{features: f, leanMove: device.Compute(file, lean), generalMove: device.Compute(file, general)}

	general = s.world.If("EXCLUSIVE", s.rules.Exclusive)
	lean = general + f.rich.defines() + f.defines(-1, true, true)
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

// strips counts the pieces of the given size that the planes are cut into.
func (s *slime) strips(quads, rows int) int {
	return s.layout.Planes * s.pitch / (4 * quads) * ((s.layout.Height + rows - 1) / rows)
}

func (s *slime) narrowBlur(defines device.Defines) []blurPass {
	quads, rows := s.shape.quads, s.shape.rows
	strips := s.strips(quads, rows)
	return []blurPass{{device.Compute("physarum/diffuse_decay.comp", defines.With("QUADS", quads).With("ROWS", rows)).For(strips), strips}}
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

// Precompile compiles the general passes, and the lean ones for now and for later. It adds the blurs that a wall or the radius's slider would call for.
func (s *slime) Precompile(settled rules.Rules) {
	later := featuresOf(settled.(*rules.Physarum))
	walled, narrow := later, later
	walled.walls, narrow.radius = true, 1
	dry := *s // so that the buffers swap places in a copy
	s.device.Precompile(func() {
		if s.layout.Grows {
			dry.grow()
		} else {
			dry.sort("physarum/count.comp", "physarum/scatter.comp", dry.sortVelocities)
		}
		if s.rules.Tubes != nil {
			dry.surveyTubes()
		}
		dry.feed()
		dry.finish(0)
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
