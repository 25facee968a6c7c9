package mask

import "image/color"

// What a pixel of a floor plan can be.
const (
	Floor = iota
	Wall
	Exit
	Start
)

// LoadPlan reads a floor plan, the right way up, with one of the kinds above in each cell.
func LoadPlan(path string) (*Grid, error) {
	picture, orientation, err := open(path)
	if err != nil {
		return nil, err
	}
	return convert(picture, classify).orient(orientation), nil
}

// classify judges a strongly coloured pixel by its hue, and any other by its lightness. What is clear is floor.
func classify(c color.RGBA64) byte {
	paper := 0xffff - c.A
	c = color.RGBA64{R: min(c.R, c.A) + paper, G: min(c.G, c.A) + paper, B: min(c.B, c.A) + paper, A: 0xffff}
	r, g, b := int(c.R>>8), int(c.G>>8), int(c.B>>8)
	// A dark pixel needs more colour to count, since JPEG bleeds colour into a thin black line.
	if top, chroma := max(r, g, b), max(r, g, b)-min(r, g, b); chroma >= 96 || chroma >= 48 && top >= 160 {
		hue := 0
		switch top {
		case g:
			hue = 120 + 60*(b-r)/chroma
		case b:
			hue = 240 + 60*(r-g)/chroma
		}
		switch {
		case hue >= 70 && hue < 175 && (chroma >= 96 || hue >= 90 && hue < 160): // JPEG fringes blue with a pale yellow-green
			return Exit
		case hue >= 175 && hue < 270:
			return Start
		}
	}
	if luma(c) < 0x8000 {
		return Wall
	}
	return Floor
}
