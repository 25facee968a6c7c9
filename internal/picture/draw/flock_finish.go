package draw

import (
	"github.com/throng/throng/internal/sim/terrain"
)

// flockForm is what is compiled into a flock's last passes. A part that is left out costs nothing, where a branch round it would.
type flockForm struct{ walls, photo, rays, fine, dots, glows bool }

func (f *flockPainter) shadersOf(form flockForm) finishShaders {
	shaders, made := f.finishes[form]
	if !made {
		defines := f.world.If("PHOTO", form.photo).If("FINE", form.fine).If("DOTS", form.dots)
		shaders.bright = finishing("flock/bright.frag", defines)
		shaders.frame = finishing("flock/frame.frag", defines.If("RAYS", form.rays).If("WALLS", form.walls).If("GLOWS", form.glows))
		f.finishes[form] = shaders
	}
	return shaders
}

// finishFlock draws the canvas on the target, with the walls of a flat world.
func (p *Painter) finishFlock(l layer, ground *terrain.Map) {
	f, photo, deep := &p.flock, &p.photos[l.index], l.Scene.Is3D()
	finish := func(form flockForm) {
		shaders := f.shadersOf(form)
		p.finish(l, shaders.bright, shaders.frame, photo.frame.As("Photo"), photo.texture.As("photo"),
			f.stages.As("Stage"), f.surveyor.shot.As("Shot"), l.State.Rules.As("Rules"), l.State.Agents.As("boids"),
			l.State.Terrain.As("terrain"), f.canvas.As("canvas"), f.density.As("density"))
	}
	general := flockForm{walls: !deep, photo: photo.update(p.device, &l), rays: deep, fine: deep, dots: true, glows: true}
	lean := flockForm{!deep && ground.Has(terrain.Wall), general.photo, deep && f.stage.rays > 0, f.stage.fineness > 1, f.stage.dotted != 0, p.block.bloom > 0}
	if p.device.Ready(f.shadersOf(lean).frame) {
		finish(lean)
	}
	if p.wants(!p.device.Ready(f.shadersOf(lean).frame)) {
		finish(general)
	}
}
