package panel

import (
	"image/color"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/picture/canvas"
)

var (
	glass  = color.NRGBA{15, 16, 22, 240}
	rim    = color.NRGBA{255, 255, 255, 34}
	well   = color.NRGBA{255, 255, 255, 16}
	rail   = color.NRGBA{255, 255, 255, 40}
	accent = color.NRGBA{255, 184, 92, 255}
	chosen = color.NRGBA{255, 184, 92, 72}
	urgent = color.NRGBA{226, 60, 52, 210}
	// signal is the colour of whatever sound, MIDI and OSC do.
	signal = color.NRGBA{104, 210, 232, 255}
	night  = color.NRGBA{15, 16, 22, 255}

	title  = canvas.Font{Size: 18, Bold: true, Ink: color.NRGBA{250, 248, 244, 255}}
	strong = canvas.Font{Size: 13, Bold: true, Ink: title.Ink}
	plain  = canvas.Font{Size: 13, Ink: color.NRGBA{236, 236, 240, 255}}
	label  = canvas.Font{Size: 13, Ink: color.NRGBA{168, 172, 186, 255}}
	small  = canvas.Font{Size: 12, Ink: plain.Ink}
	tiny   = canvas.Font{Size: 9, Bold: true, Ink: night}
	faint  = canvas.Font{Size: 11, Ink: color.NRGBA{138, 142, 158, 255}}
	notice = canvas.Font{Size: 11, Bold: true, Ink: accent}
	alarm  = canvas.Font{Size: 13, Ink: color.NRGBA{255, 150, 140, 255}}
)

// Backdrop is the colour of a window that holds only controls.
var Backdrop = color.NRGBA{30, 31, 39, 255}

func faded(ink color.NRGBA, alpha uint8) color.NRGBA {
	ink.A = alpha
	return ink
}

// card draws the backing that everything in the window shares.
func card(c *canvas.Canvas, width, height float64) {
	whole := canvas.Rect{W: width, H: height}
	c.Box(whole, 12, rim)
	c.Box(whole.Inset(1), 11, glass)
}

func opaque(c colorful.Color) color.NRGBA {
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{r, g, b, 255}
}
