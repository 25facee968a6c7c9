package draw

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
)

const (
	mostLines = 1500 // more would only make a fog, and take longer

	// These lay out the quads of a veil, as shaders/strands/veil.vert does.
	mostSheets    = 16
	stripsInSheet = 4
	piecesToMass  = 2
)

// drawStrands draws the strands and the bodies. A split picture has a pane for each.
func (p *Painter) drawStrands(l layer, r *rules.Strands) {
	f, agents := &p.flock, r.Layout().Agents
	p.setStage(l)
	p.order(&l)
	panes := 1
	if l.Scene.Look.Split {
		panes = 2
	}
	for pane := range panes {
		f.stage.middle[0] = p.block.size[0] * float32(2*pane+1) / float32(2*panes)
		l.columns = [2]int{f.canvas.Width * pane / panes, f.canvas.Width * (pane + 1) / panes}
		p.sendStage()
		if pane == 0 {
			p.survey(l, l.State.Masses, agents*(3*r.Masses/4))
		}
		p.drawPane(l, r, pane == 0, pane == panes-1)
	}
	p.finishFlock(l, r.Terrain)
}

func (p *Painter) drawPane(l layer, r *rules.Strands, hasStrands, hasBodies bool) {
	f, agents := &p.flock, r.Layout().Agents
	masses, facings, daylight := l.State.Masses.As("masses"), l.State.Facings.As("facings"), f.surveyor.daylight.As("daylight")
	p.drawSolids(l, r.Solids)
	if hasBodies {
		p.drawBodies(l, "strands/body.vert", agents, facings, daylight)
	}
	p.drawRoom(l, r.Solids)
	if hasStrands && p.wants(f.stage.trails > 0) {
		p.paint(l, shapes{"strands/line.vert", "flock/line.frag", 2 * min(agents, mostLines) * 2 * r.Masses, device.Add, device.Behind}, masses, daylight)
	}
	if !hasStrands || !p.wants(f.stage.veil > 0) {
		return
	}
	veil := shapes{"strands/veil.vert", "strands/veil.frag", 2 * min(agents, mostSheets) * stripsInSheet * piecesToMass * r.Masses, device.Add, device.Behind}
	if p.wants(hasFacets(l.Scene)) {
		p.paint(l, veil, masses, daylight)
	}
	if p.wants(!hasFacets(l.Scene)) {
		// A test of depth would make the edges of fish jagged against so much light. The veil shows through each as far as the haze does.
		veil.blend, veil.depth = device.Under, device.Flat
		p.paint(l, veil, masses, daylight)
	}
}
