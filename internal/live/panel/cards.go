package panel

import (
	"image"
	"strings"

	"github.com/throng/throng/internal/picture/canvas"
)

// Message draws a few words on a card, no wider than most.
func Message(text string, isError bool, most, scale float64) *image.RGBA {
	const leading = 19
	font := plain
	if isError {
		font = alarm
	}
	lines, width := font.Wrap(text, min(most, 720)-2*padding), 0.0
	for _, line := range lines {
		width = max(width, font.Width(line)+2*padding)
	}
	height := float64(len(lines))*leading + padding
	c := canvas.New(width, height, scale)
	card(c, width, height)
	for i, line := range lines {
		c.Text(padding, padding/2+leading*(float64(i)+0.5), line, font, canvas.Left)
	}
	return c.RGBA
}

// Tip is a few words about a control. The zero value is none.
type Tip struct {
	Text, Note string
	IsError    bool
	About      canvas.Rect // where the control is in the window
}

// Draw draws the tip on a card.
func (t Tip) Draw(scale float64) *image.RGBA {
	const most, side, leading = 280, 12, 17
	font := small
	if t.IsError {
		font.Ink = alarm.Ink
	}
	lines := font.Wrap(strings.ReplaceAll(t.Text, "`", ""), most)
	own, width := len(lines), 0.0
	for note := range strings.Lines(t.Note) {
		lines = append(lines, faint.Wrap(note, most)...)
	}
	fontOf := func(line int) canvas.Font {
		if line < own {
			return font
		}
		return faint
	}
	for i, line := range lines {
		width = max(width, fontOf(i).Width(line)+2*side)
	}
	height := float64(len(lines))*leading + padding
	c := canvas.New(width, height, scale)
	card(c, width, height)
	for i, line := range lines {
		c.Text(side, padding/2+leading*(float64(i)+0.5), line, fontOf(i), canvas.Left)
	}
	return c.RGBA
}

// Key is a line of the help.
type Key struct{ Keys, Does string }

// Help draws the keys in two columns, smaller if that is the only way to fit some room.
func Help(keys []Key, room canvas.Rect, scale float64) *image.RGBA {
	const column, leading, top = 330, 25, 60
	rows := (len(keys) + 1) / 2
	width, height := 2.0*column+padding, float64(top+rows*leading+padding/2)
	c := canvas.New(width, height, scale*max(0.25, min(1, room.W/width, room.H/height)))
	card(c, width, height)
	c.Text(1.5*padding, 30, "Keys", title, canvas.Left)
	for i, key := range keys {
		x, y := 1.5*padding+float64(i/rows*column), float64(top+i%rows*leading)
		c.Box(canvas.Rect{X: x, Y: y - 4, W: strong.Width(key.Keys) + 14, H: 20}, 5, well)
		c.Text(x+7, y+6, key.Keys, strong, canvas.Left)
		c.Text(x+116, y+6, key.Does, label, canvas.Left)
	}
	return c.RGBA
}
