// Package panel draws the controls in the window, from the parameter table, and turns clicks into changes.
// It works in points, and knows nothing of OpenGL.
package panel

import (
	"fmt"
	"image"
	"strings"

	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene"
)

// Width is the panel's width, and Margin its distance from the window's edges.
const (
	Width  = 304
	Margin = 12
)

const (
	padding    = 16
	inner      = Width - 2*padding
	rowHeight  = 30
	toolsInRow = 5
)

// State is what the panel shows.
type State struct {
	Scene  *scene.Scene
	Preset string
	Rates  string
	Status string
	Tools  []string
	Tool   int
	Brush  float64 // the radius, in points
}

// The bounds of State.Brush.
const (
	SmallestBrush = 2
	LargestBrush  = 200
)

// Controls are what the panel can do.
type Controls struct {
	Send func(scene.Action)
	// Touch is told of a press on a control that a knob could work, and reports whether it has taken the press.
	Touch      func(control string) bool
	NextPreset func(by int)
	ChooseTool func(index int)
	SizeBrush  func(radius float64)
}

// widget is a place that answers the pointer. along is from 0 at its left to 1 at its right.
type widget struct {
	canvas.Rect
	key   string
	act   func(along float64)
	drags bool
}

// Panel is the controls.
type Panel struct {
	controls           Controls
	tab, species, area int
	firstRow           int
	height             float64
	widgets            []widget
	held               *widget
}

// New returns a panel.
func New(controls Controls) *Panel { return &Panel{controls: controls} }

// Holds reports whether a point, from the panel's corner, is on it.
func (p *Panel) Holds(x, y float64) bool { return canvas.Rect{W: Width, H: p.height}.Holds(x, y) }

// Locate returns where the control for a key is.
func (p *Panel) Locate(key string) (canvas.Rect, bool) {
	for _, w := range p.widgets {
		if w.key == key {
			return w.Rect, true
		}
	}
	return canvas.Rect{}, false
}

// Press works the control under a point.
func (p *Panel) Press(x, y float64) {
	for _, w := range p.widgets {
		if (canvas.Rect{X: w.X - 3, Y: w.Y, W: w.W + 6, H: w.H}).Holds(x, y) {
			if w.drags && w.key != "brush" && p.controls.Touch(w.key) {
				return
			}
			p.held = &w
			w.act(max(0, min(1, (x-w.X)/w.W)))
			return
		}
	}
}

// Drag moves the slider that is held, if one is.
func (p *Panel) Drag(x float64) {
	if w := p.held; w != nil && w.drags {
		w.act(max(0, min(1, (x-w.X)/w.W)))
	}
}

// Release lets go.
func (p *Panel) Release() { p.held = nil }

// Scroll moves the list of parameters by some rows.
func (p *Panel) Scroll(rows int) { p.firstRow = max(0, p.firstRow+rows) }

// sheet is a panel being drawn, from the top down.
type sheet struct {
	*canvas.Canvas
	*Panel
	State
	y float64
}

// Draw lays the panel out to fit a height, and draws it at a display scale.
func (p *Panel) Draw(state State, most, scale float64) *image.RGBA {
	p.species = min(p.species, len(state.Scene.Species)-1)
	areas := areasOf(state.Scene)
	if p.area = max(0, min(p.area, len(areas)-1)); p.tab == zonesTab && areas == nil {
		p.tab = speciesTab
	}
	rows := p.rows(state.Scene)
	top := 246.0
	if len(state.Tools) > toolsInRow {
		top += rowHeight - 2
	}
	if p.tab == zonesTab || (p.tab == speciesTab && len(state.Scene.Species) > 1) {
		top += rowHeight
	}
	shown := max(1, min(len(rows), int((most-top-padding/2)/rowHeight)))
	p.firstRow = max(0, min(p.firstRow, len(rows)-shown))
	p.height, p.widgets = top+float64(shown)*rowHeight+padding/2, nil

	s := sheet{Canvas: canvas.New(Width, p.height, scale), Panel: p, State: state}
	card(s.Canvas, Width, p.height)
	s.header()
	s.brush()
	s.tabs()
	s.y = top
	for _, row := range rows[p.firstRow:min(p.firstRow+shown, len(rows))] {
		s.row(row)
	}
	if shown < len(rows) {
		share := rowHeight * float64(shown) / float64(len(rows))
		s.Box(canvas.Rect{X: Width - 7, Y: top + share*float64(p.firstRow), W: 3, H: share * float64(shown)}, 1.5, rail)
	}
	return s.RGBA
}

func (s *sheet) header() {
	s.Text(padding, 25, "throng", title, canvas.Left)
	s.Text(padding+title.Width("throng")+10, 26, s.Status, notice, canvas.Left)
	s.Text(Width-padding, 26, s.Rates, faint, canvas.Right)
	s.y = 46
	s.stepper("preset", "Preset", s.Preset, s.controls.NextPreset)
	if palettes, err := s.Scene.Find("look.palette"); err == nil {
		s.choice(palettes[0])
	}
	ramp := s.Scene.Look.Ramp()
	for x := 0.0; x < inner; x += 1 / s.Scale {
		s.Box(canvas.Rect{X: padding + x, Y: s.y + 1, W: 1 / s.Scale, H: 5}, 0, opaque(ramp.At(x/inner)))
	}
	s.y += 20
}

func (s *sheet) brush() {
	s.chips("tool", s.Tools, min(len(s.Tools), toolsInRow), s.Tool, s.controls.ChooseTool)
	size := span{low: SmallestBrush, high: LargestBrush, curved: true}
	s.slider("brush", "Brush size", fmt.Sprintf("%.0f px", s.Brush), size, s.Brush, s.controls.SizeBrush)
	s.y += 12
}

// The tabs.
const (
	speciesTab = iota
	worldTab
	lookTab
	zonesTab
)

func (s *sheet) tabs() {
	names, areas := []string{"Agents", "World", "Look"}, areasOf(s.Scene)
	if areas != nil {
		names = append(names, "Zones")
	}
	width := inner / float64(len(names))
	s.Box(canvas.Rect{X: padding, Y: s.y + rowHeight - 1, W: inner, H: 1}, 0, rail)
	for i, name := range names {
		place, font := canvas.Rect{X: padding + float64(i)*width, Y: s.y, W: width, H: rowHeight}, label
		if i == s.tab {
			font = strong
			s.Box(canvas.Rect{X: place.X, Y: s.y + rowHeight - 2, W: place.W, H: 2}, 1, accent)
		}
		s.Text(place.X+place.W/2, s.y+13, name, font, canvas.Centre)
		s.add(widget{Rect: place, key: "tab." + strings.ToLower(name), act: func(float64) { s.tab, s.firstRow = i, 0 }})
	}
	s.y += rowHeight + 10
	if s.tab == zonesTab {
		s.stepper("area", "Showing", caption(strings.ReplaceAll(areas[s.area], ".", " ")), func(by int) { s.area, s.firstRow = (s.area+by+len(areas))%len(areas), 0 })
	}
	if n := len(s.Scene.Species); s.tab == speciesTab && n > 1 {
		numbers := make([]string, n)
		for i := range numbers {
			numbers[i] = fmt.Sprint(i + 1)
		}
		y := s.y
		s.chips("species", numbers, n, s.species, func(i int) { s.species = i })
		for i := range n {
			s.Box(canvas.Rect{X: padding + float64(i)*(inner+4)/float64(n) + 7, Y: y + 9, W: 6, H: 6}, 3, opaque(s.Scene.ColourOf(i)))
		}
	}
}

func (s *sheet) add(w widget) { s.widgets = append(s.widgets, w) }
