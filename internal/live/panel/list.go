package panel

import (
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene/palette"
)

const (
	listColumns = 2
	linePitch   = 28
	listTop     = headerHeight + rowHeight + 4
)

// list is some scenes or words to choose from.
type list struct {
	key, title string
	items      []Item
	on         int
	choose     func(index int)
	// It shows so many lines from the first. Until it is drawn, there are none.
	first, shown int
}

func (p *Panel) toggleList(l *list) {
	again := p.list != nil && p.list.key == l.key
	if p.Close(); !again {
		p.list = l
	}
}

func (l *list) lines() int { return (len(l.items) + listColumns - 1) / listColumns }

// fit returns the height of the panel. A list opens with the item that is on in sight.
func (l *list) fit(most float64) float64 {
	shown := max(1, min(l.lines(), int((most-listTop-padding+gap)/linePitch)))
	if l.shown == 0 {
		l.first = l.on/listColumns - shown/2
	}
	l.first, l.shown = max(0, min(l.first, l.lines()-shown)), shown
	return float64(listTop + shown*linePitch + padding - gap)
}

func (c column) list(l *list) {
	c.heading(l.title)
	if l.key == "preset" {
		l.on = c.Status.Place // the arrows still work
	}
	const pitch = (inner + gap) / listColumns
	for i := l.first * listColumns; i < min(len(l.items), (l.first+l.shown)*listColumns); i++ {
		item, room, font, fill := l.items[i], float64(pitch-gap-16), small, faded(well, 8)
		place := canvas.Rect{X: float64(padding + i%listColumns*pitch), Y: c.y + float64((i/listColumns-l.first)*linePitch), W: pitch - gap, H: linePitch - gap}
		if i == l.on {
			font.Bold, fill = true, chosen
		}
		c.pad(widget{Rect: place, key: "item." + item.Name, help: item.Help, act: func(_, _ float64) {
			c.panel.Close()
			l.choose(i)
		}}, fill)
		if l.key == "look.palette" {
			c.ramp(canvas.Rect{X: place.X + place.W - 62, Y: place.Y + 7, W: 54, H: 10}, 3, palette.Named(item.Name))
			room -= 58
		}
		c.Text(place.X+8, place.Y+place.H/2, font.Shorten(item.Name, room), font, canvas.Left)
	}
	c.scrollBar(c.y, float64(l.shown*linePitch-gap), l.first, l.shown, l.lines())
}
