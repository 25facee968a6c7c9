package draw

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
)

const coneTriangles = 24

// Beats is the number of phases that fishes' tails have. Two whose ids differ by a multiple of it beat together.
const Beats = 8

// drawBodies draws some agents, with a vertex shader that includes shaders/flock/body.glsl.
func (p *Painter) drawBodies(l layer, vertex string, agents int, more ...device.Binding) {
	f, isFish := &p.flock, l.styled.Look.Body == scene.Fish
	if p.wants(!isFish) {
		l.State.World = f.coneWorld
		p.paint(l, shapes{vertex, "flock/lit.frag", agents * coneTriangles, device.Replace, device.Solid}, more...)
	}
	if p.wants(isFish) {
		l.State.World = f.fishWorld
		p.paint(l, shapes{vertex, "flock/fish.frag", 2 * agents, device.Replace, device.Solid}, more...)
		l.State.World = f.fringeWorld
		p.paint(l, shapes{vertex, "flock/fish.frag", 2 * agents, device.Over, device.Behind}, more...)
	}
}
