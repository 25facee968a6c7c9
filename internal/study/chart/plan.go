package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// mark is what a cell of a plan was read as. Where several apply, the last shows.
type mark byte

const (
	open mark = iota
	tight
	slow
	start
	source
	shutToSome
	shut
	doubtful
)

type swatch struct {
	name   string
	colour color.NRGBA
}

var swatches = [...]swatch{
	open:       {"floor", color.NRGBA{255, 255, 255, 255}},
	tight:      {"too near a wall", color.NRGBA{228, 229, 233, 255}},
	slow:       {"slow", color.NRGBA{240, 216, 140, 255}},
	start:      {"start", color.NRGBA{150, 190, 245, 255}},
	source:     {"source", color.NRGBA{190, 160, 235, 255}},
	shutToSome: {"no way out for some", color.NRGBA{250, 205, 200, 255}},
	shut:       {"no way out", color.NRGBA{232, 92, 84, 255}},
	doubtful:   {"doubtful grey", color.NRGBA{255, 160, 40, 255}},
}

// Plan draws a plan as it was read, with the people who start on it, if they can.
func Plan(name string, c *rules.Crowd) Chart {
	marks, key := marksOf(c), []swatch{{"wall", ink}, {"exit", exitGreen}}
	m := newFloorMap(c, "The plan as it was read: "+name, func(p rules.Vector) color.NRGBA { return swatches[marks[c.Floor.CellUnder(p)]].colour })
	var used [len(swatches)]bool
	for _, mark := range marks {
		used[mark] = true
	}
	for mark, s := range swatches {
		if used[mark] {
			key = append(key, s)
		}
	}
	if state, err := c.Start(); err == nil {
		places := make([][]rules.Vector, len(c.Walkers))
		for _, p := range rules.ReadPeople(nil, state.Agents) {
			if p.Stage == rules.Inside {
				places[p.Species] = append(places[p.Species], p.Place)
			}
		}
		for kind, w := range c.Walkers {
			m.dots(places[kind], float64(w.Radius)/rules.Metre, draw.GlyphStyle{Color: inks[(kind+1)%len(inks)], Radius: 0.6, Shape: draw.CircleGlyph{}})
		}
	}
	var specks []rules.Vector
	for _, cell := range c.Terrain.Specks {
		specks = append(specks, c.Floor.Middle(cell))
	}
	if brown := inks[len(inks)-1]; specks != nil {
		m.dots(specks, 0.1, draw.GlyphStyle{Color: brown, Radius: 2.5, Shape: draw.RingGlyph{}})
		key = append(key, swatch{"speck, left out", brown})
	}
	return m.chart(24, func(area draw.Canvas) {
		const side, apart = 10, 14
		style, width := m.Legend.TextStyle, vg.Length(-apart)
		for _, s := range key {
			width += side + 4 + style.Width(s.name) + apart
		}
		at := vg.Point{X: area.Center().X - width/2, Y: area.Min.Y}
		for _, s := range key {
			box := vg.Rectangle{Min: at, Max: at.Add(vg.Point{X: side, Y: side})}.Path()
			area.SetColor(s.colour)
			area.Fill(box)
			area.SetLineStyle(draw.LineStyle{Color: faint, Width: 0.4})
			area.Stroke(box)
			area.FillText(style, at.Add(vg.Point{X: side + 4, Y: -1}), s.name)
			at.X += side + 4 + style.Width(s.name) + apart
		}
	})
}

func marksOf(c *rules.Crowd) []mark {
	f, s := c.Floor, c.Scene()
	marks := make([]mark, f.Count())
	set := func(cells []int32, m mark) {
		for _, cell := range cells {
			marks[cell] = max(marks[cell], m)
		}
	}
	for cell := range f.Count() {
		fit, leave := 0, 0
		for kind := range c.Walkers {
			fit += int(rules.Flag(c.WidestRoute(kind).Prices[cell] > 0))
			leave += int(rules.Flag(c.WidestRoute(kind).Prices[cell] > 0 && c.HasWayOut(kind, cell)))
		}
		switch {
		case fit > 0 && leave == 0:
			marks[cell] = shut
		case leave < fit:
			marks[cell] = shutToSome
		case f.Level(terrain.Slow, cell) > 0:
			marks[cell] = slow
		case fit == 0:
			marks[cell] = tight
		}
	}
	for kind := range c.Walkers {
		if s.Start == "" && !c.IsAwaited(kind) {
			set(c.StartAreaOf(kind).Cells, start)
		}
	}
	for _, r := range s.Areas(scene.Inlet) {
		set(f.Under(s, r), source)
	}
	if plan := s.Plan(); plan != nil {
		stripe := 1 + max(f.Width, f.Height)/300
		for cell := range f.Count() {
			middle := f.Confined(f.Middle(cell))
			x, y := int64(middle.X)*int64(plan.Width)/int64(f.Size.X), int64(middle.Y)*int64(plan.Height)/int64(f.Size.Y)
			// Stripes leave what the grey was read as in sight.
			if plan.Data[y*int64(plan.Width)+x]&scene.PlanDoubt != 0 && (cell%f.Width+cell/f.Width)/stripe%3 == 0 {
				marks[cell] = doubtful
			}
		}
	}
	return marks
}
