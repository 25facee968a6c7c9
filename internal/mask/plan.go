package mask

import (
	"image"
	"image/color"
)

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
	plan := convert(picture, classify)
	clearRims(plan, picture)
	return plan.orient(orientation), nil
}

// clearRims mends the rim of a dark green or blue area. JPEG keeps a pixel's lightness and smears its colour,
// so the rim looks like wall. Unlike a wall, it is tinted, and no darker than the area beside it.
func clearRims(plan *Grid, picture image.RGBA64Image) {
	const reach, noise, tinted = 3, 16, 12 << 8
	corner := picture.Bounds().Min
	lightness := func(c color.RGBA64) int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 >> 8 } // as JPEG has it
	for i, kind := range plan.Data {
		if kind != Wall {
			continue
		}
		x, y := i%plan.Width, i/plan.Width
		own := picture.RGBA64At(corner.X+x, corner.Y+y)
		if max(own.R, own.G, own.B)-min(own.R, own.G, own.B) < tinted {
			continue
		}
		for nearY := max(y-reach, 0); nearY <= min(y+reach, plan.Height-1); nearY++ {
			for nearX := max(x-reach, 0); nearX <= min(x+reach, plan.Width-1); nearX++ {
				near := lightness(picture.RGBA64At(corner.X+nearX, corner.Y+nearY))
				if plan.Data[nearY*plan.Width+nearX] >= Exit && near <= lightness(own)+2*noise && lightness(own) > near/2+noise/2 {
					plan.Data[i] = Floor
				}
			}
		}
	}
}

// classify judges a strongly coloured pixel by its hue, and any other by its lightness. What is clear is floor.
func classify(c color.RGBA64) byte {
	paper := 0xffff - c.A
	c = color.RGBA64{R: min(c.R, c.A) + paper, G: min(c.G, c.A) + paper, B: min(c.B, c.A) + paper, A: 0xffff}
	r, g, b := int(c.R>>8), int(c.G>>8), int(c.B>>8)
	// A dark pixel needs more colour to count, since JPEG bleeds colour into a thin black line.
	if top, chroma := max(r, g, b), max(r, g, b)-min(r, g, b); chroma >= 96 || chroma >= 48 && top >= 120 {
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
