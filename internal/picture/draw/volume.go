package draw

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

const (
	// mostTexels bounds the fine atlas. A larger volume is drawn at a coarser grain.
	mostTexels = 1 << 26
	// mostRays bounds one draw, since Windows resets a GPU that is busy for two seconds.
	mostRays = 1 << 22
)

// volumeStage is the twin of the uniform block in shaders/volume/stage.glsl.
type volumeStage struct {
	view                                  mgl32.Mat4
	eye                                   mgl32.Vec3
	focal                                 float32
	low                                   mgl32.Vec3
	near                                  float32
	high                                  mgl32.Vec3
	depth                                 float32
	lamp                                  mgl32.Vec3
	thickness                             float32
	slab                                  [2]float32
	opacity, shadow, haze, shading, edges float32
	glow, streaks                         float32
}

// volumePainter is what drawing slime in 3D keeps between frames. shaders/volume/stage.glsl describes the atlases.
type volumePainter struct {
	stage                                volumeStage
	stages, plate, noPlate               *device.Buffer
	fine, murk, daylight, tints, scenery *device.Target
	canvas                               *device.Target
	bound                                []device.Binding // room for staged
	// defines are this world's, with the shape of its atlases.
	world, defines device.Defines
	marches        [2][2]device.Shader // with scenery or without, and then with shading or without
}

func (v *volumePainter) close() {
	for _, buffer := range []*device.Buffer{v.stages, v.plate, v.noPlate} {
		buffer.Close()
	}
	for _, target := range []*device.Target{v.fine, v.murk, v.daylight, v.tints, v.scenery, v.canvas} {
		target.Close()
	}
}

// prepare makes the atlases of a world: as fine as the device allows, and about square.
func (v *volumePainter) prepare(d *device.Device, world device.Defines, l rules.Layout) {
	if v.stages == nil {
		v.stages, v.plate, v.noPlate = d.NewBuffer(device.WordsIn[volumeStage]()), d.NewBuffer(1), d.NewBuffer(1)
	}
	for stride := 1; v.world != world; stride++ {
		parts := func(n, each int) int { return (n-1)/each + 1 }
		w, h, tiles := parts(l.Width, stride), parts(l.Height, stride), parts(l.Depth, 3*stride)
		across := min(int(math.Ceil(math.Sqrt(float64(tiles*h)/float64(w)))), tiles)
		if down := parts(tiles, across); max(across*w, down*h) <= d.Limits.TextureSide && across*w*down*h <= mostTexels {
			v.world, v.defines = world, world.With("STRIDE", stride).With("TILES_ACROSS", across)
			v.fine = d.Reuse(v.fine, across*w, down*h, device.Bytes)
			for _, coarse := range []**device.Target{&v.murk, &v.daylight, &v.tints, &v.scenery} {
				*coarse = d.Reuse(*coarse, across*parts(w, 3), down*parts(h, 3), device.Light)
			}
			for form := range 4 {
				v.marches[form/2][form%2] = device.Graphics("draw/screen.vert", "volume/march.frag", v.defines.If("SCENERY", form/2 == 1).If("SHADED", form%2 == 1))
			}
		}
	}
}

func narrowed(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}

// setStage works out the camera, the cut and the lamp, which is over the camera's left shoulder.
func (v *volumePainter) setStage(l *layer, agents int) {
	look, cut, size := &l.styled.Look, &l.Scene.View.Cut, l.Scene.World.Size
	camera := view.NewCamera(l.Scene, scene.Screen{Width: l.target.Width, Height: l.target.Height}, 360*l.turns(l.Scene.View.Orbit/360))
	toWorld, near, depth := camera.View.Inv(), camera.Distance-camera.Radius, 2*camera.Radius
	var low, high mgl64.Vec3
	// A thin section is as bright as a vein that is seen whole. It is at least a cell thick.
	middle, slab := near+depth*cut.SliceAt, max(cut.Slice*depth, 1)
	thickness := min(math.Cbrt(l.Scene.Extent())/60, slab)
	for axis, side := range size {
		low[axis], high[axis] = side*min(cut.ClipFrom[axis], cut.ClipTo[axis]), side*max(cut.ClipFrom[axis], cut.ClipTo[axis])
		if high[axis]-low[axis] < 1 {
			low[axis] = max(0, min(low[axis], side-1))
			high[axis] = low[axis] + 1
		}
		thickness = max(min(thickness, high[axis]-low[axis]), 0.5)
	}
	v.stage = volumeStage{
		eye: narrowed(toWorld.Col(3).Vec3()), focal: float32(camera.Focal), near: float32(near), depth: float32(depth), low: narrowed(low), high: narrowed(high),
		lamp: narrowed(toWorld.Mat3().Mul3x1(mgl64.Vec3{-0.55, -0.72, -0.42}.Normalize())), thickness: float32(thickness),
		slab:    [2]float32{float32(middle - slab/2), float32(middle + slab/2)},
		opacity: float32(look.Opacity), shadow: float32(look.Shadow), haze: float32(look.Haze), shading: float32(look.Shading),
		edges: float32(look.Scenery * max(0, min(3-2*l.Scene.View.Zoom, 1))), // they fade before they leave the picture
	}
	detail := look.Detail
	if look.Style.Counts() {
		detail = 0.97 // the agents take their hue from the rest
	}
	v.stage.glow, v.stage.streaks = float32(0.5*(1-detail)), float32(0.06*detail*look.Exposure*l.Scene.Extent()/float64(agents)/thickness)
	if look.Style == scene.Relief {
		v.stage.opacity, v.stage.shading = 8*v.stage.opacity, v.stage.shading+3
	}
	for i, value := range camera.View {
		v.stage.view[i] = float32(value)
	}
}

func (p *Painter) drawVolume(l layer, r *rules.Volume) {
	d, v, layout := p.device, &p.volume, r.Layout()
	ramps, photo := p.grade(&l, r.Physarum, 0, false), &p.photos[l.index]
	photo.update(d, &l)
	v.prepare(d, l.State.World, layout)
	v.setStage(&l, layout.Agents)
	v.canvas = d.Reuse(v.canvas, l.target.Width, l.target.Height, device.Light)
	device.Put(v.stages, 0, &v.stage)
	device.Put(p.blocks, 0, &p.block)
	v.bound = append(v.bound[:0], p.blocks.As("Picture"), l.State.Rules.As("Rules"), v.stages.As("Stage"), p.slime.levels.As("Levels"), ramps.buffer.As("ramps"))

	scenery, general := p.block.scenery > 0 && !r.Terrain.IsBare(), v.marches[1][1]
	march := d.Prefer(v.marches[rules.Flag(scenery)][rules.Flag(v.stage.shading > 0)], general)
	p.bakeAtlases(&l, layout.Planes, scenery || march == general)
	if p.marchRays(march); d.Precompiling() {
		p.marchRays(general)
	}
	plate := p.exposeVolume(&l, layout.Agents, len(r.Crumbs)/2)
	p.finish(l, finishing("volume/bright.frag", v.defines), finishing("volume/frame.frag", v.defines), // finish binds the picture itself
		v.staged(v.canvas.As("canvas"), plate.As("plate"), photo.frame.As("Photo"), photo.texture.As("photo"))[1:]...)
}

// staged is what shaders/volume/stage.glsl declares, and more. It holds until the next call.
func (v *volumePainter) staged(more ...device.Binding) []device.Binding {
	v.bound = append(v.bound[:5], more...)
	return v.bound
}

func (p *Painter) bakeAtlases(l *layer, species int, scenery bool) {
	v, trail := &p.volume, l.State.Slime.Trail.As("trail")
	bake := func(file string, atlas *device.Target, more ...device.Binding) {
		p.device.Draw(device.Graphics("draw/screen.vert", file, v.defines), atlas, device.Call{Triangles: 1}, v.staged(more...)...)
	}
	if bake("volume/fine.frag", v.fine, trail); species > 1 {
		bake("volume/tints.frag", v.tints, trail)
	}
	if p.wants(scenery) {
		bake("volume/scenery.frag", v.scenery, trail, l.State.Terrain.As("terrain"))
	}
	if p.wants(v.stage.shadow > 0) {
		bake("volume/murk.frag", v.murk, v.fine.As("fine"))
		bake("volume/daylight.frag", v.daylight, v.murk.As("murk"))
	}
}

func (p *Painter) marchRays(march device.Shader) {
	v := &p.volume
	canvas, bindings := v.canvas, v.staged(v.fine.As("fine"), v.daylight.As("daylight"), v.tints.As("tints"), v.scenery.As("scenery"))
	for left, columns := 0, max(mostRays/canvas.Height, 1); left < canvas.Width; left += columns {
		p.device.Draw(march, canvas, device.Call{Triangles: 1, Columns: [2]int{left, min(left+columns, canvas.Width)}}, bindings...)
	}
}

// exposeVolume draws the agents and the crumbs on a plate, and returns it. That is a few zeros if neither shows, or if the device cannot hold it.
func (p *Painter) exposeVolume(l *layer, agents, crumbs int) *device.Buffer {
	d, v, words := p.device, &p.volume, 2*int64(l.target.Width)*int64(l.target.Height)
	streaks, stars := p.wants(v.stage.streaks > 0), crumbs > 0 && p.wants(p.block.scenery > 0)
	if !p.wants((streaks || stars) && words <= d.Limits.Words()) {
		return v.noPlate
	}
	v.plate = cleared(d, v.plate, int(min(words, d.Limits.Words())))
	expose := func(file string, items int, source device.Binding) {
		d.Run(device.Compute(file, v.defines), device.Each(items, 48),
			v.staged(v.fine.As("fine"), v.daylight.As("daylight"), v.canvas.As("canvas"), v.plate.As("plate"), source)...)
	}
	if streaks {
		expose("volume/streaks.comp", agents, l.State.Agents.As("agents"))
	}
	if stars {
		expose("volume/stars.comp", crumbs, l.State.Slime.Crumbs.As("crumbs"))
	}
	return v.plate
}
