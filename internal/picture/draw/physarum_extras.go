package draw

import (
	"math"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// The parts that a look can add to the plain picture. The twins are in shaders/physarum/extras.glsl.
const (
	withAfterimage = 1 << iota
	withShading
	withGrowth
	withHeadings
	withZoneHues
	withPhoto
	withEverything = (withPhoto << 1) - 1
)

// headingSquare is the side, in cells, of the squares that headings are summed in. Its twin is in shaders/physarum/world.glsl.
const headingSquare = 2

// extras is the twin of the uniform block in shaders/physarum/extras.glsl.
type extras struct {
	afterimage, shading float32
	growth, headings    float32
	plateWorth          float32
	zoneCount           int32
	_                   [2]int32
	hues                [scene.MaxZones]float32
	zones               [scene.MaxZones]rules.Area
}

func radians(degrees float64) float32 { return float32(degrees * math.Pi / 180) }

// chooseExtras fills in the block for a layer, and returns the parts that it has.
func (s *slimePainter) chooseExtras(l *layer, r *rules.Physarum, hasPhoto bool) (parts int) {
	look, e := &l.styled.Look, &s.extras
	*e = extras{shading: float32(look.Shading), headings: radians(look.HueHeading)}
	if l.State.Slime.Remembered {
		e.afterimage, e.growth = float32(look.Afterimage), radians(look.HueGrowth)
	}
	zones := r.Zones
	for i := range l.Scene.Regions {
		if region := &l.Scene.Regions[i]; region.Layer == scene.Zone && len(zones) > 0 {
			if region.Hue != 0 {
				e.hues[e.zoneCount], e.zones[e.zoneCount] = radians(region.Hue), zones[0].Area
				e.zoneCount++
			}
			zones = zones[1:]
		}
	}
	// These follow the look, and not the block, so that a look's first frame needs no shader of its own.
	for bit, used := range [...]bool{look.Afterimage > 0, look.Shading > 0, look.HueGrowth != 0, look.HueHeading != 0, e.zoneCount > 0, hasPhoto} {
		parts |= int(rules.Flag(used)) << bit
	}
	return parts
}

func (s *slimePainter) sumHeadings(d *device.Device, l *layer, r *rules.Physarum) {
	if squares := func(side int32) int { return int(side-1)/headingSquare + 1 }; !d.Precompiling() {
		s.headings = cleared(d, s.headings, 2*squares(r.Width)*squares(r.Height))
	}
	d.Run(device.Compute("physarum/headings.comp", s.world), device.Each(r.Layout().Agents, 24),
		l.State.Rules.As("Rules"), l.State.Agents.As("agents"), l.State.Slime.Tags.As("tags"), s.headings.As("headings"))
}

// PlateWords is the size of the plate on which a picture of a scene is exposed, or zero if it needs none.
func PlateWords(s *scene.Scene, size scene.Screen) int64 {
	if s.IsVolume() {
		return 2 * int64(size.Width) * int64(size.Height)
	}
	return min(s.Look.Shutter, 1) * int64(len(s.Species)) * int64(size.Width) * int64(size.Height)
}

// expose gathers the agents on the plate, for as many steps as the look's shutter is open.
func (p *Painter) expose(l layer, r *rules.Physarum) {
	d, s, steps := p.device, &p.slime, l.styled.Look.Shutter
	points := int(max(1, min(math.Ceil(1/float64(p.block.step)-0.01), 16))) // so that a streak has no gaps
	s.plate = cleared(d, s.plate, len(r.Species)*l.target.Width*l.target.Height)
	s.extras.plateWorth = 1 / (float32(steps) * float32(points) * p.block.step * p.block.step)
	device.Put(p.blocks, 0, &p.block)
	l.State.Slime.Sim.Expose(steps, l.Scene.Seed, l.Tick, func(agents *device.Buffer) {
		d.Run(device.Compute("physarum/expose.comp", s.world.With("POINTS", points)), device.Each(r.Layout().Agents, 12+8*points),
			p.blocks.As("Picture"), l.State.Rules.As("Rules"), agents.As("agents"), l.State.Slime.Tags.As("tags"), s.plate.As("plate"))
	})
}
