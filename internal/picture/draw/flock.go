package draw

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/scene/palette"
	"github.com/throng/throng/internal/sim/rules"
)

const (
	hues = 16 // colours in each species' ramp
	// dotLength is the length, in pixels, under which boids are drawn as their density.
	dotLength = 3

	motes          = 6000
	solidTriangles = 6 * 12 * 12 * 2
)

// stage is the twin of the uniform block in shaders/flock/setting.glsl.
type stage struct {
	view                mgl32.Mat4
	middle, pane        [2]float32
	focal, fineness     float32
	near, depth         float32
	exposure            float32
	trails              float32
	tick                uint32
	dotted              uint32 // a bit for each species
	follow, zoom        float32
	shadow, haziness    float32
	motes, veil, rays   float32
	cells               int32
	beat                float32
	_                   [3]float32
	shafts              [4]float32
	haze, shade, sunlit [4]float32
	lengths             [scene.MaxSpecies]float32
	colours             [scene.MaxSpecies][hues][4]float32
}

// flockPainter is what drawing boids, strands and crowds keeps between frames.
type flockPainter struct {
	stage    stage
	stages   *device.Buffer
	canvas   *device.Target
	density  *device.Buffer
	ordered  *device.Buffer
	surveyor *surveyor
	coloured *scene.Scene
	dark     [3]float32
	wall     [4]float32
	world    device.Defines
	finishes map[flockForm]finishShaders
	// These are world with a body compiled in.
	coneWorld, fishWorld, fringeWorld device.Defines
}

func (f *flockPainter) close() {
	f.stages.Close()
	f.density.Close()
	f.ordered.Close()
	f.surveyor.close()
	f.canvas.Close()
}

// hasFacets reports whether a 3D scene has cones or solids, which are smoothed by drawing four pixels for each. All else smooths its own edge.
func hasFacets(s *scene.Scene) bool { return s.Look.Body == scene.Cone || len(s.Regions) > 0 }

// setStage prepares a clear canvas, and returns the pixels to a unit in the middle of the world.
func (p *Painter) setStage(l layer) (scale float64) {
	f, target := &p.flock, l.target
	if f.stages == nil {
		f.stages, f.density = p.device.NewBuffer(device.WordsIn[stage]()), p.device.NewBuffer(1)
		f.surveyor = newSurveyor(p.device)
	}
	if f.world != l.State.World {
		f.world, f.finishes = l.State.World, map[flockForm]finishShaders{}
		fish := f.world.With("FISH", 1)
		f.coneWorld, f.fishWorld, f.fringeWorld = f.world.With("FISH", 0), fish.If("FRINGE", false), fish.If("FRINGE", true)
	}
	f.chooseColours(l.styled)
	p.block.background, p.block.wall = f.dark, f.wall
	s, fineness, format := &f.stage, 1, device.Light
	s.exposure, s.trails, s.tick, s.dotted = float32(l.styled.Look.Exposure), float32(l.styled.Look.Trails), uint32(l.Tick), 0
	for i := range l.Scene.Species {
		s.lengths[i] = float32(l.Scene.Species[i].Boid.Length)
	}
	if scale = 1 / float64(p.block.step); l.Scene.Is3D() {
		if format = device.LightDepth; hasFacets(l.Scene) && max(target.Width, target.Height) <= 4096 {
			fineness = 2
		}
		camera := view.NewCamera(l.Scene, scene.Screen{Width: target.Width, Height: target.Height}, 360*l.turns(l.Scene.View.Orbit/360))
		for i, value := range camera.View {
			s.view[i] = float32(value)
		}
		s.focal, s.near, s.depth = float32(camera.Focal), float32(camera.Distance-camera.Radius), float32(2*camera.Radius)
		scale = camera.Focal / camera.Distance
		look := &l.styled.Look
		s.pane = [2]float32{float32(camera.Pane[0]), float32(camera.Pane[1])}
		s.follow, s.zoom = float32(l.Scene.View.Follow), float32(l.Scene.View.Zoom)
		s.shadow, s.cells = float32(look.Shadow), int32(shadowCells(l.Rules.Layout().Agents))
		s.haziness, s.motes, s.veil, s.rays = float32(look.Haze), float32(look.Motes), float32(look.Veil), float32(look.Rays)
		s.beat, s.shafts = l.phase(1.0/32), [4]float32{l.phase(3.0 / 4096), l.phase(-5.0 / 4096), l.phase(8.0 / 4096)}
	}
	f.canvas = p.device.Reuse(f.canvas, fineness*target.Width, fineness*target.Height, format)
	f.canvas.Clear()
	s.fineness = float32(fineness)
	s.middle = [2]float32{p.block.size[0] / 2, p.block.size[1] / 2}
	return scale
}

// order has the layer's shapes drawn by their agents' ids.
func (p *Painter) order(l *layer) {
	f, agents := &p.flock, l.State.Agents
	if f.ordered == nil || f.ordered.Words != agents.Words {
		f.ordered.Close()
		f.ordered = p.device.NewBuffer(agents.Words)
	}
	p.device.Run(device.Compute("flock/order.comp", l.State.World), device.Each(l.Rules.Layout().Agents, 32),
		l.State.Rules.As("Rules"), agents.As("boids"), f.ordered.As("stored"))
	l.State.Agents = f.ordered
}

func (p *Painter) sendStage() {
	device.Put(p.blocks, 0, &p.block)
	device.Put(p.flock.stages, 0, &p.flock.stage)
}

// chooseColours works out the colours.
func (f *flockPainter) chooseColours(s *scene.Scene) {
	if was := f.coloured; was != nil && was.Look.Style == s.Look.Style && was.Look.Palette == s.Look.Palette && slices.Equal(was.Look.Colours, s.Look.Colours) &&
		slices.EqualFunc(was.Species, s.Species, func(a, b scene.Species) bool { return a.Colour == b.Colour }) {
		return
	}
	f.coloured = s
	ramp := s.Look.Ramp()
	ground, haze, shade, sunlit := ramp[0], ramp.At(0.2), ramp.At(0.24), ramp.At(0.95)
	if s.Look.Style == scene.Ink {
		ground, haze, shade, sunlit = ramp.At(0.94), ramp.At(0.66), ramp[0], ramp.At(0.5)
	}
	f.dark, f.stage.haze, f.stage.shade, f.stage.sunlit = linear(ground), tint(haze, 1), tint(shade, 1), tint(sunlit, 1)
	if s.Look.Style == scene.Ink {
		for i, paper := range f.dark {
			f.stage.haze[i] = float32(math.Log(float64(max(paper, 1e-4) / max(f.stage.haze[i], 1e-4))))
		}
	}
	f.wall = tint(ramp.At(0.3).BlendOkLab(palette.Colour("#787c88"), 0.45), 1)
	for i := range f.stage.colours {
		for hue := range hues {
			f.stage.colours[i][hue] = tint(s.Hue(i%len(s.Species), float64(hue)/(hues-1)), 1)
		}
	}
}

// shapes is one kind of shape, and how it joins the canvas.
type shapes struct {
	vertex, fragment string
	triangles        int
	blend            device.Blend
	depth            device.Depth
}

// paint draws shapes on the canvas.
func (p *Painter) paint(l layer, s shapes, more ...device.Binding) {
	p.paintOn(p.flock.canvas, l, s, more...)
}

// paintOn binds what shaders/flock/stage.glsl declares, and more.
func (p *Painter) paintOn(target *device.Target, l layer, s shapes, more ...device.Binding) {
	if !l.Scene.Is3D() {
		s.depth = device.Flat
	}
	var room [10]device.Binding
	bindings := append(room[:0], p.blocks.As("Picture"), p.flock.stages.As("Stage"), p.flock.surveyor.shot.As("Shot"), l.State.Rules.As("Rules"), l.State.Agents.As("boids"))
	p.device.Draw(device.Graphics(s.vertex, s.fragment, l.State.World), target,
		device.Call{Triangles: s.triangles, Blend: s.blend, Depth: s.depth, Columns: l.columns}, append(bindings, more...)...)
}

// drawSolids comes before the bodies, whose soft edges blend with what is behind them.
func (p *Painter) drawSolids(l layer, solids rules.Solids) {
	if p.wants(p.block.scenery > 0) {
		p.paint(l, shapes{"flock/solid.vert", "flock/lit.frag", len(solids) * solidTriangles, device.Replace, device.Solid}, p.flock.surveyor.daylight.As("daylight"))
	}
}

// drawRoom draws the panes of glass, and the edges of the world and the motes as cues to depth.
func (p *Painter) drawRoom(l layer, solids rules.Solids) {
	if p.wants(p.block.scenery > 0) {
		p.paint(l, shapes{"flock/screen.vert", "flock/screen.frag", 2 * len(solids), device.Add, device.Behind})
		p.paint(l, shapes{"flock/edges.vert", "flock/line.frag", 2 * 12, device.Add, device.Behind})
	}
	if p.wants(p.flock.stage.motes > 0) {
		p.paint(l, shapes{"flock/mote.vert", "flock/mote.frag", 2 * motes, device.Add, device.Behind})
	}
}
