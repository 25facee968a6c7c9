package gpu

import (
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/terrain"
)

// slimeShape is how the work is cut up. No result depends on it.
type slimeShape struct {
	quads, rows int // of the strip that one invocation of diffuse_decay walks
	bandShift   int // log2 of the columns in a band
	tileShift   int
	sortEvery   int
}

func slimeShapeFor(d *device.Device) slimeShape {
	if d.Software {
		return slimeShape{bandShift: envInt("B", 7), quads: envInt("Q", 4), rows: envInt("R", 32), tileShift: envInt("T", 3), sortEvery: envInt("S", 32)}
	}
	// A GPU wants many invocations, each reading the 16 bytes after its neighbour's.
	return slimeShape{bandShift: 7, quads: 1, rows: 8, tileShift: 3, sortEvery: 32}
}

// slimeFeatures are the parts of sense_rotate.comp that a scene can do without. With no rules, it has them all.
func slimeFeatures(r *rules.Physarum) device.Defines {
	all, rule, jitters := r == nil, -1, false
	if !all {
		rule = int(r.Species[0].Rule)
		for _, kind := range r.Species {
			if jitters = jitters || kind.Jitter > 0; int(kind.Rule) != rule {
				rule = -1 // the species differ
			}
		}
	}
	return device.Defines("").With("RULE", rule).If("POURS", all).If("JITTERS", all || jitters).
		If("RESPONDS", all || r.Responses != nil).If("RESPAWNS", all || r.Respawns()).
		If("WALLS", all || r.Terrain.Has(terrain.Wall)).
		If("TERRAIN", all || r.Terrain.Has(terrain.Wall) || r.Terrain.Has(terrain.Food) || r.Terrain.Has(terrain.Light)).
		If("FAR", all || r.Reach() >= min(r.Width, r.Height)).
		If("WEIGHS", all || len(r.Species) > 1 || r.Species[0].Attraction[0] != 1<<rules.AttractionFraction)
}

// diffusers is either the one fused pass, or the two general ones.
type diffusers struct{ fused, across, down *device.Program }

type slimePasses struct {
	world     device.Defines
	mover     variants
	diffusers diffusers

	exclude, fade, survey, count, scatter *device.Program
}

func (s *slime) choosePasses() {
	d, r, p := s.device, s.rules, &s.passes
	world := terrainDefines(r.Terrain).With("WIDTH", s.layout.Width).With("HEIGHT", s.layout.Height).With("BAND_SHIFT", s.shape.bandShift).
		With("SPECIES", s.layout.Planes).If("BOUNCE", r.Bounce)
	if world != p.world {
		tiles := world.With("TILE_SHIFT", s.shape.tileShift)
		*p = slimePasses{
			world: world, fade: d.Compute("physarum/fade.comp", ""), survey: d.Compute("physarum/survey.comp", world),
			count: d.Compute("physarum/count.comp", tiles), scatter: d.Compute("physarum/scatter.comp", tiles),
		}
		if r.Exclusive {
			p.exclude = d.Compute("physarum/exclude.comp", world)
		}
	}
	p.mover.want(d, "physarum/sense_rotate.comp", world.If("EXCLUSIVE", r.Exclusive).With("AGENTS", s.layout.Agents), slimeFeatures(r), slimeFeatures(nil))
	if p.diffusers = (diffusers{}); r.Terrain.Has(terrain.Wall) || r.BlurRadius > 1 && r.Blur != scene.CrossBlur && r.Blur != scene.NoBlur {
		p.diffusers = s.twoPassBlur(r.Terrain.Has(terrain.Wall))
	} else {
		p.diffusers = s.fusedBlur()
	}
}

func (s *slime) blurDefines() device.Defines {
	kinds := []scene.Blur{scene.BoxBlur, scene.GaussianBlur, scene.CrossBlur, scene.NoBlur}
	return s.passes.world.With("BLUR", slices.Index(kinds, s.rules.Blur))
}

func (s *slime) fusedBlur() diffusers {
	return diffusers{fused: s.device.Compute("physarum/diffuse_decay.comp", s.blurDefines().With("QUADS", s.shape.quads).With("ROWS", s.shape.rows))}
}

func (s *slime) twoPassBlur(walls bool) diffusers {
	defines := s.blurDefines().If("WALLS", walls)
	return diffusers{
		across: s.device.Compute("physarum/blur.comp", defines.With("DOWN", 0)),
		down:   s.device.Compute("physarum/blur.comp", defines.With("DOWN", 1)),
	}
}

// Rehearse compiles whatever a slider or the brush could need later.
func (s *slime) Rehearse() {
	s.begin(&rules.Turn{})
	agents, spareAgents, trail, spareTrail := s.agents, s.spareAgents, s.trail, s.spareTrail
	s.device.Rehearse(func() {
		s.senseRotate(s.passes.mover.rehearse())
		for _, blur := range []diffusers{s.fusedBlur(), s.twoPassBlur(false), s.twoPassBlur(true)} {
			s.diffuseDecay(&blur)
		}
	})
	s.agents, s.spareAgents, s.trail, s.spareTrail = agents, spareAgents, trail, spareTrail
}
