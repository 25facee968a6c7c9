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

// features are the parts of sense_rotate.comp that a scene can do without. Those it lacks are compiled out.
type features struct {
	rule                                               int // or −1 if the species differ
	responds, jitters, respawns, terrain, walls, pours bool
	far, weighs                                        bool // reaches right round the world; has any attraction but 1
}

func featuresOf(r *rules.Physarum) features {
	f := features{
		rule: int(r.Species[0].Rule), responds: r.Responses != nil, respawns: r.Respawns(),
		walls: r.Terrain.Has(terrain.Wall), far: r.Reach() >= min(r.Width, r.Height),
		weighs: len(r.Species) > 1 || r.Species[0].Attraction[0] != 1<<rules.AttractionFraction,
	}
	f.terrain = f.walls || r.Terrain.Has(terrain.Food) || r.Terrain.Has(terrain.Light)
	for _, kind := range r.Species {
		if f.jitters = f.jitters || kind.Jitter > 0; int(kind.Rule) != f.rule {
			f.rule = -1
		}
	}
	return f
}

// allFeatures can run any rules.
var allFeatures = features{-1, true, true, true, true, true, true, true, true}

// diffusers is either the one fused pass, or the two general ones.
type diffusers struct{ fused, across, down *device.Program }

type slimePasses struct {
	world            device.Defines
	features, wanted features // of the lean pass, and of the rules
	// lean has just the features above, and general, once it is needed, has all.
	lean, general *device.Program
	// rehearsed means that a change of features must not wait for a compiler.
	rehearsed bool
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
	if p.wanted = featuresOf(r); !p.rehearsed && (p.lean == nil || p.wanted != p.features) {
		p.features, p.lean = p.wanted, s.compileMover(p.wanted)
	}
	if p.diffusers = (diffusers{}); r.Terrain.Has(terrain.Wall) || r.BlurRadius > 1 && r.Blur != scene.CrossBlur && r.Blur != scene.NoBlur {
		p.diffusers = s.twoPassBlur(r.Terrain.Has(terrain.Wall))
	} else {
		p.diffusers = s.fusedBlur()
	}
}

// mover returns the leanest compiled form of sense_rotate.comp that can do a turn.
func (s *slime) mover(turn *rules.Turn) *device.Program {
	p := &s.passes
	if turn.Gesture == rules.Idle && p.wanted == p.features {
		return p.lean
	}
	if p.general == nil {
		p.general = s.compileMover(allFeatures)
	}
	return p.general
}

func (s *slime) compileMover(f features) *device.Program {
	return s.device.Compute("physarum/sense_rotate.comp", s.passes.world.If("EXCLUSIVE", s.rules.Exclusive).
		With("RULE", f.rule).If("RESPONDS", f.responds).If("JITTERS", f.jitters).If("RESPAWNS", f.respawns).
		If("TERRAIN", f.terrain).If("WALLS", f.walls).If("POURS", f.pours).If("FAR", f.far).If("WEIGHS", f.weighs).
		With("AGENTS", s.layout.Agents))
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
	pour := rules.Turn{Gesture: rules.Pour}
	s.begin(&pour)
	agents, spareAgents, trail, spareTrail := s.agents, s.spareAgents, s.trail, s.spareTrail
	s.device.Rehearse(func() {
		s.senseRotate(s.mover(&pour))
		for _, blur := range []diffusers{s.fusedBlur(), s.twoPassBlur(false), s.twoPassBlur(true)} {
			s.diffuseDecay(&blur)
		}
	})
	s.agents, s.spareAgents, s.trail, s.spareTrail = agents, spareAgents, trail, spareTrail
	s.passes.rehearsed = true
}
