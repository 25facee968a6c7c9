package draw

import (
	"math"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// likelyScale is the pixels to a unit, once the camera has followed the flock. It is a guess from the room that the boids would take up as a sheet:
// the true scale stays on the device, and if it decided, the boids would flicker between dots and bodies as the flock breathed.
func likelyScale(l layer, still float64) float64 {
	if !l.Scene.Is3D() {
		return still
	}
	b, view := &l.Scene.Species[0].Boid, &l.Scene.View
	across := 0.9 * math.Sqrt(float64(l.Rules.Layout().Agents)) * max(b.PersonalSpace, b.Length/4)
	framed := view.Zoom * float64(min(l.target.Width, l.target.Height)) / across
	return still * math.Pow(max(framed/still, 1), view.Follow)
}

func (p *Painter) drawBoids(l layer, r *rules.Boids) {
	f, agents, target := &p.flock, r.Layout().Agents, l.target
	scale := likelyScale(l, p.setStage(l))
	p.block.paper = number(l.styled.Look.Style == scene.Ink)
	p.block.bloom *= 1 - p.block.paper
	words := 3 * target.Width * target.Height
	for i, length := range f.stage.lengths[:len(r.Species)] {
		if float64(length)*scale < dotLength && int64(words) <= p.device.Limits.Words() {
			f.stage.dotted |= 1 << i
		}
	}
	p.sendStage()
	p.survey(l, l.State.Agents, agents)
	daylight := f.surveyor.daylight.As("daylight")

	if f.stage.dotted != 0 {
		f.density = cleared(p.device, f.density, words)
	}
	if p.wants(f.stage.dotted != 0) {
		p.measure(l, "boids/splat.comp", device.Each(agents, 16), f.surveyor.shot.As("Shot"), l.State.Agents.As("boids"), daylight, f.density.As("density"))
	}
	if f.stage.dotted == (1<<len(r.Species))-1 {
		agents = 0
	}
	if p.wants(agents > 0) {
		p.order(&l)
	}
	if l.Scene.Is3D() {
		p.drawSolids(l, r.Solids)
		p.drawBodies(l, "boids/body.vert", agents, daylight)
		p.drawRoom(l, r.Solids)
	} else {
		p.paint(l, shapes{"boids/dart.vert", "boids/dart.frag", agents, device.Add, device.Flat})
	}
	if p.wants(f.stage.trails > 0) {
		p.paint(l, shapes{"boids/trail.vert", "flock/line.frag", 2 * agents * max(r.Remembered, 1), device.Add, device.Behind}, l.State.Trails.As("trails"), daylight)
	}
	p.finishFlock(l, r.Terrain)
}
