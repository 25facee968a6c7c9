package draw

import (
	"image/color"

	"github.com/throng/throng/internal/canvas"
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/palette"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/view"
)

// glyphs are the characters of the clock, in the order that shaders/crowd/clock.frag expects.
const glyphs = "0123456789:. inside"

// crowdPainter is what drawing a crowd keeps between frames.
type crowdPainter struct {
	tally *device.Buffer
	atlas *device.Target
}

func (c *crowdPainter) close() {
	c.tally.Close()
	c.atlas.Close()
}

func (p *Painter) drawCrowd(l layer, r *rules.Crowd) {
	if l.Before != nil && l.dress == l.Before {
		return // people are drawn straight on the target, so two looks cannot dissolve
	}
	d, look, people := p.device, &l.dress.Look, r.Layout().Agents
	l.call.Blend = device.Replace
	p.setStage(l)
	p.block.food = tint(palette.Colour("#2fbf71"), 1)
	p.sendStage(l)
	d.Bind(l.State.Walkers.Uniform(4))
	if look.Heat {
		p.paint(l, "crowd/heat.vert", "crowd/heat.frag", 2*people, device.Add, device.Flat)
	}
	d.Bind(p.flock.canvas.Texture(6))
	p.finish(l, nil, p.program(l, "draw/screen.vert", "crowd/floor.frag"))
	onTop := func(vertex, fragment string, triangles int, bindings ...device.Binding) {
		d.Draw(device.Call{Program: p.program(l, vertex, fragment), Target: l.call.Target, Triangles: triangles, Blend: device.Over}, bindings...)
	}
	onTop("crowd/person.vert", "crowd/person.frag", 2*people)
	if !look.Clock {
		return
	}
	p.crowd.prepare(d, l.call.Target)
	p.crowd.tally.Clear()
	d.Run(p.program(l, "crowd/tally.comp", ""), device.Each(people, 16), p.crowd.tally.Storage(0))
	onTop("crowd/clock.vert", "crowd/clock.frag", 2, p.crowd.atlas.Texture(6), p.crowd.tally.Singly(7))
}

// prepare sets the clock's characters at the size that suits the picture.
func (c *crowdPainter) prepare(d *device.Device, target *device.Target) {
	if c.tally == nil {
		c.tally = d.NewBuffer(1)
	}
	height := max(12, min(int(view.ClockShare*float64(target.Height)), target.Width/14))
	if c.atlas != nil && c.atlas.Height == height {
		return
	}
	font := canvas.Font{Size: 0.62 * float64(height), Mono: true, Ink: color.NRGBA{236, 236, 240, 255}}
	width := int(font.Width("0") + 1)
	sheet := canvas.New(float64(width*len(glyphs)), float64(height), 1)
	for i, glyph := range glyphs {
		sheet.Text(float64(i*width), float64(height)/2, string(glyph), font, canvas.Left)
	}
	c.atlas = d.Reuse(c.atlas, sheet.Rect.Dx(), height, device.Bytes)
	c.atlas.Upload(sheet.RGBA)
}
