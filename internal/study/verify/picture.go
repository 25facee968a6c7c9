package verify

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

var (
	backdrop  = color.NRGBA{24, 25, 30, 255}
	cellMark  = color.NRGBA{255, 60, 90, 255}
	agentMark = color.NRGBA{255, 230, 80, 255}
)

// Picture draws the GPU's state, the CPU's, and where they differ, side by side.
func (p *Pair) Picture(report Report) (image.Image, error) {
	const margin, caption, widest = 12, 36, 960
	size := view.Size(p.GPU.Scene())
	scale := float64(widest) / float64(max(size.Width, size.Height))
	size = scene.Screen{Width: max(1, int(float64(size.Width)*scale)), Height: max(1, int(float64(size.Height)*scale))}
	w, h := float64(size.Width), float64(size.Height)
	pane := func(i int) canvas.Rect { return canvas.Rect{X: margin + float64(i)*(w+margin), Y: caption, W: w, H: h} }

	sheet := canvas.New(3*w+4*margin, h+caption+margin, 1)
	sheet.Box(canvas.Rect{W: 3*w + 4*margin, H: h + caption + margin}, 0, backdrop)
	for i, side := range []*runner.Runner{p.GPU, p.CPU} {
		picture, err := side.Picture(size)
		if err != nil {
			return nil, err
		}
		sheet.Paste(pane(i).X, caption, picture)
	}
	sheet.Box(pane(2), 0, color.NRGBA{A: 255})
	p.markDifferences(sheet, pane(2))

	verdict := fmt.Sprintf("Difference: %d agents (yellow), %d cells (red)", report.AgentsDiffering, report.CellsDiffering)
	for i, title := range []string{fmt.Sprintf("GPU, step %d", p.GPU.Step()), "CPU reference", verdict} {
		sheet.Text(pane(i).X, caption/2, title, canvas.Font{Size: 16, Ink: color.NRGBA{230, 230, 235, 255}}, canvas.Left)
	}
	return sheet.RGBA, nil
}

// markDifferences maps the whole world onto the pane, from above, with marks large enough that a single one shows.
func (p *Pair) markDifferences(sheet *canvas.Canvas, pane canvas.Rect) {
	r := p.CPU.Rules()
	l := r.Layout()
	mark := func(x, y float64, ink color.NRGBA) {
		sheet.Box(canvas.Rect{X: pane.X + x/l.Size[0]*(pane.W-3), Y: pane.Y + y/l.Size[1]*(pane.H-3), W: 3, H: 3}, 0, ink)
	}
	for i, cell := range p.cpu.Cells {
		if cell != p.gpu.Cells[i] && p.CPU.Scene().Model != scene.Crowd { // whose cells are counters, with no place
			mark(float64(i%l.Width), float64(i/l.Width%l.Height), cellMark)
		}
	}
	agent := func(s rules.State, id int) []uint32 { return s.Agents[id*l.AgentWords:][:l.AgentWords] }
	for id := range l.Agents {
		if !slices.Equal(agent(p.cpu, id), agent(p.gpu, id)) {
			if values := r.Describe(nil, agent(p.cpu, id)); len(values) > 2 {
				x, y := p.CPU.Scene().World.Frame.In(values[1], values[2])
				mark(x, y, agentMark)
			}
		}
	}
}
