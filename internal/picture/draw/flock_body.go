package draw

import (
	"math"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
)

const coneTriangles = 24

// fishRings is the quads along a fish, and round it. The fewer the fish, the larger each is likely to be.
func fishRings(agents int) int {
	return 6 * max(1, min(int(30/math.Cbrt(float64(agents))), 6))
}

// drawBodies draws some agents as solids, with a vertex shader that includes shaders/flock/body.glsl.
func (p *Painter) drawBodies(l layer, vertex string, agents int, more ...device.Binding) {
	f, isFish := &p.flock, l.styled.Look.Body == scene.Fish
	if p.wants(!isFish) {
		l.State.World = f.coneWorld
		p.paint(l, shapes{vertex, "flock/lit.frag", agents * coneTriangles, device.Replace, device.Solid}, more...)
	}
	if rings := fishRings(l.Rules.Layout().Agents); p.wants(isFish) {
		l.State.World = f.fishWorld
		p.paint(l, shapes{vertex, "flock/lit.frag", agents * 2 * rings * rings, device.Replace, device.Solid}, more...)
	}
}
