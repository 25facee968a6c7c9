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
	bandShift   int // log2 of the columns in a band, which must hold the gaussian's strip of 16 × quads
	tileShift   int
	sortEvery   int
}

func slimeShapeFor(d *device.Device) slimeShape {
	if d.Software {
		return slimeShape{bandShift: 6, quads: 4, rows: 32, tileShift: 3, sortEvery: 32}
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

// diffuser is one pass over the trail.
type diffuser struct {
	program *device.Program
	items   int
}

type slimePasses struct {
	world     device.Defines
	mover     variants
	diffusers []diffuser
	// wide is the kind and the radius that the wide blur was last compiled for.
	wide device.Defines

	exclude, fade, survey, count, scatter *device.Program
}

func (s *slime) choosePasses() {
	d, r, p := s.device, s.rules, &s.passes
	world := terrainDefines(r.Terrain).With("WIDTH", s.layout.Width).With("HEIGHT", s.layout.Height).With("BAND_SHIFT", s.shape.bandShift).
		With("SPECIES", s.layout.Planes).If("BOUNCE", r.Bounce)
	// A GPU reaches single cells faster in an SSBO than in a texture.
	moving := world.If("DIRECT", !d.Software && s.fitsStorage())
	if world != p.world {
		tiles := world.With("TILE_SHIFT", s.shape.tileShift)
		*p = slimePasses{
			world: world, fade: d.Compute("physarum/fade.comp", ""), survey: d.Compute("physarum/survey.comp", world),
			count: d.Compute("physarum/count.comp", tiles), scatter: d.Compute("physarum/scatter.comp", tiles),
		}
		if r.Exclusive {
			p.exclude = d.Compute("physarum/exclude.comp", moving)
		}
	}
	p.mover.want(d, "physarum/sense_rotate.comp", moving.If("EXCLUSIVE", r.Exclusive).With("AGENTS", s.layout.Agents), slimeFeatures(r), slimeFeatures(nil))
	wide := s.blurDefines().With("RADIUS", int(r.BlurRadius))
	switch walls := r.Terrain.Has(terrain.Wall); {
	case !walls && (r.BlurRadius == 1 || r.Blur == scene.CrossBlur || r.Blur == scene.NoBlur):
		p.diffusers = s.fusedBlur()
	case !walls && r.Width%4 == 0 && (!p.mover.rehearsed || p.wide == wide):
		p.diffusers, p.wide = s.wideBlur(wide), wide
	default:
		p.diffusers = s.generalBlur(walls)
	}
}

// fitsStorage reports whether one SSBO can hold the trail.
func (s *slime) fitsStorage() bool { return 4*int64(s.trail.Words) <= s.device.Limits.StorageBytes }

func (s *slime) blurDefines() device.Defines {
	kinds := []scene.Blur{scene.BoxBlur, scene.GaussianBlur, scene.CrossBlur, scene.NoBlur}
	// A software renderer writes an SSBO faster than an image.
	return s.passes.world.With("BLUR", slices.Index(kinds, s.rules.Blur)).If("STORED", s.device.Software && s.fitsStorage())
}

// strips counts the pieces of the given size that the planes are cut into.
func (s *slime) strips(quads, rows int) int {
	return s.layout.Planes * s.pitch / (4 * quads) * ((s.layout.Height + rows - 1) / rows)
}

func (s *slime) fusedBlur() []diffuser {
	quads, rows := s.shape.quads, s.shape.rows
	return []diffuser{{s.device.Compute("physarum/diffuse_decay.comp", s.blurDefines().With("QUADS", quads).With("ROWS", rows)), s.strips(quads, rows)}}
}

func (s *slime) wideBlur(defines device.Defines) []diffuser {
	quads, rows := 2*s.shape.quads, 4*s.shape.rows
	weights, name := s.rules.Weights(), "physarum/"+string(s.rules.Blur)
	if s.rules.Blur == scene.GaussianBlur {
		quads *= 2 // its halo costs as much as its middle
	}
	defines = defines.List("WEIGHT_LIST", weights[:]).With("QUADS", quads).With("ROWS", rows)
	return []diffuser{
		{s.device.Compute(name+"_across.comp", defines), s.strips(quads, 1)},
		{s.device.Compute(name+"_down.comp", defines), s.strips(1, rows)},
	}
}

func (s *slime) generalBlur(walls bool) []diffuser {
	defines := s.blurDefines().If("WALLS", walls)
	return []diffuser{
		{s.device.Compute("physarum/blur.comp", defines.With("DOWN", 0)), s.strips(1, 1)},
		{s.device.Compute("physarum/blur.comp", defines.With("DOWN", 1)), s.strips(1, 1)},
	}
}

// Rehearse compiles whatever a slider or the brush could need later.
func (s *slime) Rehearse() {
	s.begin(&rules.Turn{})
	agents, spareAgents, trail, spareTrail := s.agents, s.spareAgents, s.trail, s.spareTrail
	s.device.Rehearse(func() {
		s.senseRotate(s.passes.mover.rehearse())
		s.diffuseDecay(slices.Concat(s.fusedBlur(), s.generalBlur(false), s.generalBlur(true)))
	})
	s.agents, s.spareAgents, s.trail, s.spareTrail = agents, spareAgents, trail, spareTrail
}
