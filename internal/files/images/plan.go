package images

import (
	"image"
	"image/color"
	"iter"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// While a plan is read, the two bits above a pixel's kind hold the kind that its hue hints at.
const hintShift, kindBits = 2, 3

// maxPlanSide is the widest grid that a take can hold.
const maxPlanSide = 1 << 16

// LoadPlan reads a floor plan, the right way up, with a kind such as scene.PlanWall in each cell.
// A grey is wall if it is darker than wallLightness or, if that is zero, than most of the paper's lightness.
func LoadPlan(path string, wallLightness float64) (*scene.Grid, error) {
	picture, orientation, err := open(path)
	if err != nil {
		return nil, err
	}
	if size := picture.Bounds().Size(); max(size.X, size.Y) > maxPlanSide {
		return nil, msg.Inputf("%s is %d×%d, and a side of a plan has at most %s pixels; save a smaller copy", path, size.X, size.Y, msg.Count(maxPlanSide))
	}
	p := plan{convert(picture, classify), picture}
	p.takeHints()
	p.clearFringes()
	p.clearRims()
	p.readGreys(wallLightness)
	return orient(p.Grid, orientation), nil
}

// plan is the kinds of a picture's pixels.
type plan struct {
	*scene.Grid
	picture image.RGBA64Image
}

// tone is a colour as JPEG has it: a lightness, and how much bluer and redder than grey it is.
type tone struct{ light, blue, red int }

func (p plan) tone(i int) tone {
	corner := p.picture.Bounds().Min
	r, g, b := onPaper(p.picture.RGBA64At(corner.X+i%p.Width, corner.Y+i/p.Width))
	light, blue, red := color.RGBToYCbCr(uint8(r), uint8(g), uint8(b))
	return tone{int(light), int(blue) - 128, int(red) - 128}
}

// around yields the pixels within reach of one, itself included.
func (p plan) around(i, reach int) iter.Seq[int] {
	return func(yield func(int) bool) {
		x, y := i%p.Width, i/p.Width
		for nearY := max(y-reach, 0); nearY <= min(y+reach, p.Height-1); nearY++ {
			for nearX := max(x-reach, 0); nearX <= min(x+reach, p.Width-1); nearX++ {
				if !yield(nearY*p.Width + nearX) {
					return
				}
			}
		}
	}
}

// How far JPEG smears a colour, in pixels, and how much it disturbs a tone.
const smear, noise = 3, 16

// takeHints lets a dark or pale green or blue count where it fills an even patch. In less than that,
// it is more likely a thin line into which JPEG has bled the colour beside it.
func (p plan) takeHints() {
	const reach = 2
	isEven := func(i int, hint byte) bool {
		light := p.tone(i).light
		for near := range p.around(i, reach) {
			if p.Data[near]>>hintShift != hint || apart(p.tone(near).light, light) > noise {
				return false
			}
		}
		return true
	}
	for i, pixel := range p.Data {
		if hint := pixel >> hintShift; hint != 0 && hint != pixel&kindBits && isEven(i, hint) {
			for near := range p.around(i, reach) {
				p.Data[near] = (hint << hintShift) | hint
			}
		}
	}
	for i := range p.Data {
		p.Data[i] &= kindBits
	}
}

// clearFringes removes the green that a cream or yellow floor takes on: where it blends into a blue area, and from JPEG's ripples.
func (p plan) clearFringes() {
	var fringe []int
	for i, kind := range p.Data {
		if kind == scene.PlanExit && p.isFringe(i) {
			fringe = append(fringe, i)
		}
	}
	for _, i := range fringe {
		p.Data[i] = scene.PlanFloor
	}
}

func (p plan) isFringe(i int) bool {
	const ripple = 40
	var bluest, yellowest tone
	for near := range p.around(i, smear) {
		switch p.Data[near] {
		case scene.PlanStart:
			if t := p.tone(near); t.blue > bluest.blue {
				bluest = t
			}
		case scene.PlanFloor:
			t, own := p.tone(near), p.tone(i)
			if t.blue < yellowest.blue {
				yellowest = t
			}
			if t.blue < -noise && t.red > 0 && apart(t.light, own.light) < ripple && apart(t.blue, own.blue) < ripple && apart(t.red, own.red) < ripple {
				return true
			}
		}
	}
	return bluest.blue > 0 && yellowest.blue < 0 && p.tone(i).isBlendOf(bluest, yellowest)
}

func apart(a, b int) int { return max(a-b, b-a) }

// isBlendOf reports whether a tone's colour, lightness aside, is near the line through two others.
func (t tone) isBlendOf(a, b tone) bool {
	const tolerance = 32
	blue, red := b.blue-a.blue, b.red-a.red
	off := (t.blue-a.blue)*red - (t.red-a.red)*blue
	return int64(off)*int64(off) < tolerance*tolerance*int64(blue*blue+red*red)
}

// clearRims mends the rim of a dark green or blue area. JPEG keeps a pixel's lightness and smears its colour,
// so the rim looks like wall. Unlike a wall, it is tinted, and no darker than the area beside it.
func (p plan) clearRims() {
	const tinted = 5
	for i, kind := range p.Data {
		if kind != scene.PlanWall {
			continue
		}
		own := p.tone(i)
		if max(apart(own.blue, 0), apart(own.red, 0)) < tinted {
			continue
		}
		for near := range p.around(i, smear) {
			if p.Data[near] < scene.PlanExit {
				continue
			}
			if area := p.tone(near).light; area <= own.light+2*noise && own.light > area/2+noise/2 {
				p.Data[i] = scene.PlanFloor
			}
		}
	}
}

// onPaper is a colour over white.
func onPaper(c color.RGBA64) (r, g, b int) {
	over := func(part uint16) int { return int(min(part, c.A)+(0xffff-c.A)) >> 8 }
	return over(c.R), over(c.G), over(c.B)
}

// classify judges a strongly coloured pixel by its hue, and any other by its lightness. What is clear is floor.
func classify(c color.RGBA64) byte {
	r, g, b := onPaper(c)
	kind, hint := byte(scene.PlanFloor), byte(0)
	if luma(color.RGBA64{R: uint16(257 * r), G: uint16(257 * g), B: uint16(257 * b), A: 0xffff}) < 0x8000 {
		kind = scene.PlanWall
	}
	top, chroma, hue := max(r, g, b), max(r, g, b)-min(r, g, b), 0
	switch {
	case chroma < 36:
		return kind
	case top == g:
		hue = 120 + 60*(b-r)/chroma
	case top == b:
		hue = 240 + 60*(r-g)/chroma
	}
	switch {
	case hue >= 70 && hue < 175 && chroma >= 96 || hue >= 85 && hue < 160: // JPEG fringes blue with a pale yellow-green
		hint = scene.PlanExit
	case hue >= 175 && hue < 270 && chroma >= 48: // slate, which is a wall's colour, has less
		hint = scene.PlanStart
	}
	// A dark pixel needs more colour to count alone, since JPEG bleeds colour into a thin black line.
	if hint != 0 && (chroma >= 96 || chroma >= 48 && top >= 120 && hue >= 90) {
		kind = hint
	}
	return (hint << hintShift) | kind
}
