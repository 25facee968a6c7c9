package draw

import (
	"image/color"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene/palette"
	"github.com/throng/throng/internal/sim/rules"
)

// glyphs are the characters of the clock, in the order that shaders/crowd/clock.frag expects.
const glyphs = "0123456789:. inside"

// crowdPainter is what drawing a crowd keeps between frames.
type crowdPainter struct {
	tally        *device.Buffer
	atlas, aside *device.Target
}

func (c *crowdPainter) close() {
	c.tally.Close()
	c.atlas.Close()
	c.aside.Close()
}

// drawCrowd draws people straight on a target, so a look that dissolves into another is drawn aside first.
func (p *Painter) drawCrowd(l layer, r *rules.Crowd) {
	c, aside := &p.crowd, l
	if l.call.Blend != device.Dissolve {
		p.drawPeople(l, r)
	}
	if p.wants(l.call.Blend == device.Dissolve) {
		c.aside = p.device.Reuse(c.aside, l.target.Width, l.target.Height, device.Bytes)
		aside.target, aside.call = c.aside, device.Call{Triangles: 1}
		p.drawPeople(aside, r)
		p.device.Draw(device.Graphics("draw/screen.vert", "draw/layer.frag", ""), l.target, l.call, c.aside.As("layer"))
	}
}

func (p *Painter) drawPeople(l layer, r *rules.Crowd) {
	d, look, people := p.device, &l.styled.Look, r.Layout().Agents
	p.setStage(l)
	p.block.food = tint(palette.Colour("#2fbf71"), 1)
	p.sendStage()
	if p.wants(look.Heat) {
		p.paint(l, shapes{"crowd/heat.vert", "crowd/heat.frag", 2 * people, device.Add, device.Flat}, l.State.People.As("people"))
	}
	p.finish(l, device.Shader{}, finishing("crowd/floor.frag", l.State.World),
		p.flock.stages.As("Stage"), p.flock.surveyor.shot.As("Shot"), l.State.Rules.As("Rules"), l.State.Agents.As("boids"),
		l.State.Terrain.As("terrain"), p.flock.canvas.As("heat"))
	p.paintOn(l.target, l, shapes{"crowd/person.vert", "crowd/person.frag", people, device.Over, device.Flat}, l.State.Crowd.As("Crowd"), l.State.People.As("people"))
	if !p.wants(look.Clock) {
		return
	}
	c := &p.crowd
	c.prepare(d, l.target)
	c.tally.Clear()
	d.Run(device.Compute("crowd/tally.comp", ""), device.Each(people, 16), l.State.People.As("people"), c.tally.As("tally"))
	p.paintOn(l.target, l, shapes{"crowd/clock.vert", "crowd/clock.frag", 2, device.Over, device.Flat}, c.atlas.As("atlas"), c.tally.As("tally"))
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
