package draw

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
)

// The quads of a veil, as shaders/strands/veil.vert lays them out.
const mostSheets, stripsInSheet, piecesToMass = 16, 4, 2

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
		masses, daylight := l.State.Masses.As("masses"), f.surveyor.daylight.As("daylight")
		p.drawSolids(l, r.Solids)
		if pane == panes-1 {
			p.drawBodies(l, "strands/body.vert", agents, l.State.Facings.As("facings"), daylight)
		}
		p.drawRoom(l, r.Solids)
		if pane == 0 && p.wants(f.stage.trails > 0) {
			// More strands than this would only make a fog, and take longer.
			const mostLines = 1500
			p.paint(l, shapes{"strands/line.vert", "flock/line.frag", 2 * min(agents, mostLines) * 2 * r.Masses, device.Add, device.Behind}, masses, daylight)
		}
		if pane == 0 && p.wants(f.stage.veil > 0) {
			quads := min(agents, mostSheets) * stripsInSheet * piecesToMass * r.Masses
			p.paint(l, shapes{"strands/veil.vert", "strands/veil.frag", 2 * quads, device.Add, device.Behind}, masses, daylight)
		}
	}
	p.finishFlock(l, r.Terrain)
}
