package draw

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
)

func (p *Painter) drawBoids(l layer, r *rules.Boids) {
	f, agents, target := &p.flock, r.Layout().Agents, l.call.Target
	scale := p.setStage(l)
	p.block.paper = number(l.dress.Look.Style == scene.Ink)
	p.block.bloom *= 1 - p.block.paper
	words := 3 * target.Width * target.Height
	for i, length := range f.stage.lengths[:len(r.Species)] {
		if float64(length)*scale < dotLength && int64(words) <= p.device.Limits.Texels {
			f.stage.dotted |= 1 << i
		}
	}
	p.sendStage(l)
	p.device.Bind(l.State.Traces.Texels(4, 4))

	if f.stage.dotted != 0 {
		if f.density.Words < words {
			f.density.Close()
			f.density = p.device.NewBuffer(words)
		}
		f.density.Clear()
		p.device.Run(p.program(l, "boids/splat.comp", ""), device.Each(agents, 16), f.density.Image(0, 1))
	}
	if f.stage.dotted == 1<<len(r.Species)-1 {
		agents = 0
	}
	if l.Scene.Is3D() {
		p.paint(l, "flock/cone.vert", "flock/lit.frag", agents*coneTriangles, device.Replace, device.Solid)
		p.drawRoom(l, r.Solids)
	} else {
		p.paint(l, "boids/dart.vert", "boids/dart.frag", agents, device.Add, device.Flat)
	}
	if f.stage.trails > 0 {
		p.paint(l, "boids/trail.vert", "flock/line.frag", 2*agents*max(r.Remembered, 1), device.Add, device.Behind)
	}
	p.finishFlock(l)
}
