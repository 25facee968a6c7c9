package panel

import (
	"image"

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

// Key is a line of the help.
type Key struct{ Keys, Does string }

// Help draws the keys in two columns.
func Help(keys []Key, scale float64) *image.RGBA {
	const column, leading, top = 330, 25, 60
	rows := (len(keys) + 1) / 2
	width, height := 2.0*column+padding, float64(top+rows*leading+padding/2)
	c := canvas.New(width, height, scale)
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
