// Package panel draws the controls, and turns clicks into changes: the panel of sliders, from the parameter table,
// and the deck of buttons, slots and meters. It works in points, and knows nothing of OpenGL.
package panel

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/picture/canvas"
)

// Width is the panel's width, and Margin its distance from the window's edges.
const (
	Width  = 304
	Margin = 12
)

const (
	padding      = 16
	inner        = Width - 2*padding
	gap          = 4
	rowHeight    = 30
	headerHeight = 126
	toolsInRow   = 5
)

// The tabs.
const (
	speciesTab = "Agents"
	worldTab   = "World"
	lookTab    = "Look"
	zonesTab   = "Zones"
	modsTab    = "Mods"
)

var toolHelp = map[string]string{
	"pour": "Moves agents to the brush.", "food": "Paints food, which draws them.", "light": "Paints light, which repels them.",
	"wall": "Paints walls.", "exit": "Paints an exit.", "eraser": "Rubs out paint, and the scene's own regions.",
	"zone": "Changes their motion under the brush. The tab Zones says how.", "wave": "Sends out a wave.",
	"scatter": "Scares them from the brush.", "attract": "Draws them to the brush.", "lead": "They follow the pointer.",
}

// Panel is the column of sliders.
type Panel struct {
	Board
	tab      string
	species  int
	firstRow int
	// In a window that is cramped, the brush scrolls away before the rows do.
	cramped, brushAway bool
	// flipped has the groups that the user has folded, or unfolded if they start folded.
	flipped map[string]bool

	// While a list or a picker is open, it takes the place of all that is below the header.
	list   *list
	picker *picker
}

// New returns a panel.
func New(controls Controls) *Panel {
	return &Panel{Board: Board{controls: controls}, tab: speciesTab, flipped: map[string]bool{}}
}

// Scroll moves the list that is open, or else the parameters, by some rows.
func (p *Panel) Scroll(rows int) {
	switch p.Leave(); {
	case p.list != nil:
		p.list.first += rows
	case p.picker != nil:
	case p.cramped && p.firstRow == 0 && p.brushAway != (rows > 0):
		p.brushAway = rows > 0
	default:
		p.firstRow += rows
	}
}

// Close closes the list or the picker, and reports whether one was open.
func (p *Panel) Close() bool {
	was := p.list != nil || p.picker != nil
	p.list, p.picker = nil, nil
	return was
}

// Follows reports whether a change of status shows on the panel.
func (p *Panel) Follows(was, now Status) bool {
	if p.tab != modsTab {
		was.Inputs.Meters = now.Inputs.Meters
	}
	return was != now
}

// column is a panel being drawn.
type column struct {
	*sheet
	panel *Panel
}

// Draw lays the panel out to fit a height, and draws it at a display scale. The picture holds until the next call.
func (p *Panel) Draw(state *State, most, scale float64) *image.RGBA {
	begin := func(height float64) column {
		if state.Tall {
			height = max(height, most)
		}
		c := column{p.begin(state, canvas.Rect{X: Margin, Y: Margin, W: Width, H: height}, scale), p}
		c.header()
		return c
	}
	if p.picker != nil && !p.picker.follow(state.Scene) {
		p.picker = nil
	}
	switch {
	case p.list != nil:
		begin(p.list.fit(most)).list(p.list)
	case p.picker != nil:
		begin(headerHeight+pickerHeight(most)).picker(p.picker, pickerHeight(most)-pickerParts)
	default:
		p.drawRows(state, most, begin)
	}
	if p.typing != nil {
		if _, shown := p.Locate(p.typing.key); !shown {
			p.typing = nil // or the keys would go to a field that has scrolled away
		}
	}
	return p.canvas.RGBA
}

func (p *Panel) drawRows(state *State, most float64, begin func(height float64) column) {
	p.species = min(p.species, len(state.Scene.Species)-1)
	tabs, rows := p.rows(state)
	top, brush := headerHeight+40.0, 76.0
	if len(state.Tools) > toolsInRow {
		brush += rowHeight - 2
	}
	p.cramped = most < 560
	if p.brushAway = p.brushAway && p.cramped; !p.brushAway {
		top += brush
	}
	if p.tab == speciesTab && len(state.Scene.Species) > 1 {
		top += rowHeight
	}
	shown := max(1, min(len(rows), int((most-top-padding/2)/rowHeight)))
	p.firstRow = max(0, min(p.firstRow, len(rows)-shown))

	c := begin(top + float64(shown)*rowHeight + padding/2)
	if !p.brushAway {
		c.brush()
	}
	c.tabs(tabs)
	c.y = top
	for _, row := range rows[p.firstRow:min(p.firstRow+shown, len(rows))] {
		c.row(row)
	}
	c.scrollBar(top, float64(shown)*rowHeight, p.firstRow, shown, len(rows))
}

func (c column) header() {
	c.Text(padding, 25, "throng", title, canvas.Left)
	c.Text(padding+title.Width("throng")+10, 26, c.Mode(), notice, canvas.Left)
	c.Text(Width-padding, 26, c.Rates, faint, canvas.Right)
	c.y = 46
	arrow := func(button, help string) widget {
		return widget{control: button, help: help, act: func(_, _ float64) { c.controls.Push(button) }}
	}
	c.stepper(widget{key: "preset", help: "List the scenes.", act: func(_, _ float64) {
		c.panel.toggleList(&list{key: "preset", title: "Scenes", items: c.Presets, on: c.Status.Place, choose: c.controls.ChoosePreset})
	}}, "Scene", c.Name, arrow("previous", "Morph to the scene before. (←)"), arrow("next", "Morph to the next scene. (→)"))
	if palettes, err := c.Scene.Find("look.palette"); err == nil {
		c.choice(palettes[0])
	}
	strip := canvas.Rect{X: padding, Y: c.y + 1, W: inner, H: 6}
	if c.hovered == "ramp" {
		strip.Y, strip.H = strip.Y-1, strip.H+2
	}
	c.ramp(strip, 3, c.Scene.Look.Ramp())
	c.add(widget{Rect: canvas.Rect{X: padding, Y: c.y - 2, W: inner, H: 14}, key: "ramp", help: "Pick your own colours.",
		act: func(across, _ float64) { c.panel.pick(lookColours, c.Scene, across) }})
	c.y = headerHeight
}

func (c column) brush() {
	c.chips("tool", c.Tools, min(len(c.Tools), toolsInRow), min(c.Tool, len(c.Tools)-1), c.controls.ChooseTool)
	size, text := span{low: SmallestBrush, high: LargestBrush, curved: true}, fmt.Sprint(math.Round(c.Brush))
	c.slider(slider{
		widget: widget{key: "brush", help: "The brush's radius. ( [ and ] )", act: func(along, _ float64) { c.controls.SizeBrush(size.value(along)) }},
		span:   size, name: "Brush size", shown: text + " px", text: text, value: c.Brush, live: c.Brush,
		take: func(text string) error {
			radius, err := strconv.ParseFloat(text, 64)
			if err != nil || !(radius >= SmallestBrush && radius <= LargestBrush) {
				return fmt.Errorf("the brush's size must be from %d to %d px, not %s", SmallestBrush, LargestBrush, text)
			}
			c.controls.SizeBrush(radius)
			return nil
		},
	})
	c.y += 12
}

func (c column) tabs(names []string) {
	p, width := c.panel, inner/float64(len(names))
	c.Box(canvas.Rect{X: padding, Y: c.y + rowHeight - 1, W: inner, H: 1}, 0, rail)
	for i, name := range names {
		place, key, font := canvas.Rect{X: padding + float64(i)*width, Y: c.y, W: width, H: rowHeight}, "tab."+strings.ToLower(name), label
		if name == p.tab {
			font = strong
			c.Box(canvas.Rect{X: place.X, Y: c.y + rowHeight - 2, W: place.W, H: 2}, 1, accent)
		} else if c.hovered == key {
			font = plain
		}
		c.Text(place.X+place.W/2, c.y+13, name, font, canvas.Centre)
		c.add(widget{Rect: place, key: key, act: func(_, _ float64) { p.tab, p.firstRow = name, 0 }})
	}
	c.y += rowHeight + 10
	if n := len(c.Scene.Species); p.tab == speciesTab && n > 1 {
		numbers := make([]string, n)
		for i := range numbers {
			numbers[i] = fmt.Sprint(i + 1)
		}
		y := c.y
		c.chips("species", numbers, n, p.species, func(i int) { p.species = i })
		for i := range n {
			c.Box(canvas.Rect{X: padding + float64(i)*(inner+gap)/float64(n) + 5, Y: y + 9, W: 6, H: 6}, 3, opaque(c.Scene.ColourOf(i)))
		}
	}
}

// caption turns the name of a key into a label.
func caption(name string) string {
	name = strings.NewReplacer("_", " ", ".", " ").Replace(strings.TrimPrefix(name, "species."))
	return strings.ToUpper(name[:1]) + name[1:]
}

// heading is the top of a list or a picker, with the button that closes it.
func (c column) heading(text string) {
	c.Text(padding, c.y+12, text, strong, canvas.Left)
	c.button(widget{Rect: canvas.Rect{X: Width - padding - 56, Y: c.y, W: 56, H: 24}, key: "close", act: func(_, _ float64) { c.panel.Close() }}, "Close", well, label)
	c.y += rowHeight + 4
}
