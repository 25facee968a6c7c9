package images

import (
	"math"

	"github.com/throng/throng/internal/scene"
)

// readGreys decides which greys are wall. A thin black line comes out of a scanner or a resize as grey,
// and a gap in it would let people through. Unless the user has set the limit, greys near it are marked as doubtful.
func (p plan) readGreys(wallLightness float64) {
	lights, isGrey := make([]byte, len(p.Data)), make([]bool, len(p.Data))
	for i, kind := range p.Data {
		t := p.tone(i)
		lights[i], isGrey[i] = byte(t.light), kind <= scene.PlanWall && max(apart(t.blue, 0), apart(t.red, 0)) < noise/2
	}
	paper := paperOf(lights)
	limit, half := max(128, paper*3/4), max(128, paper/2)
	if wallLightness > 0 {
		limit = int(math.Round(wallLightness * 255))
	}
	for i, kind := range p.Data {
		switch light := int(lights[i]); {
		case !isGrey[i]:
			continue
		case light >= limit:
			kind = scene.PlanFloor
		case wallLightness == 0 && light >= paper*5/8 && !p.isThin(i, lights, limit): // a shaded room
		case light >= half && !p.isRim(i, lights, half, limit) && !p.isBesideColour(i):
			kind = scene.PlanWall
		}
		if light := int(lights[i]); wallLightness == 0 && light >= paper*2/5 && light < paper*7/8 && p.isFaint(i, lights, paper*2/5) {
			kind |= scene.PlanDoubt
		}
		p.Data[i] = kind
	}
}

// paperOf is the lightness that a tenth of the pixels reach.
func paperOf(lights []byte) int {
	var counts [256]int
	for _, light := range lights {
		counts[light]++
	}
	paper := 255
	for lighter := counts[paper]; lighter*10 < len(lights); lighter += counts[paper] {
		paper--
	}
	return paper
}

// isRim reports whether a pixel is the soft edge of a darker wall, which it covers less than half of.
func (p plan) isRim(i int, lights []byte, dark, light int) bool {
	between := func(a, b int) bool {
		return int(min(lights[a], lights[b])) < dark && int(max(lights[a], lights[b])) >= light
	}
	x, y := i%p.Width, i/p.Width
	return x > 0 && x < p.Width-1 && between(i-1, i+1) || y > 0 && y < p.Height-1 && between(i-p.Width, i+p.Width)
}

// isThin reports whether a pixel has light ones close by on two opposite sides.
func (p plan) isThin(i int, lights []byte, light int) bool {
	meetsLight := func(right, down int) bool {
		for n := 1; n <= smear; n++ {
			if x, y := i%p.Width+n*right, i/p.Width+n*down; x >= 0 && y >= 0 && x < p.Width && y < p.Height && int(lights[y*p.Width+x]) >= light {
				return true
			}
		}
		return false
	}
	return meetsLight(-1, 0) && meetsLight(1, 0) || meetsLight(0, -1) && meetsLight(0, 1)
}

// isBesideColour reports whether a pixel may be the soft edge of an exit or a start area.
func (p plan) isBesideColour(i int) bool {
	for near := range p.around(i, 1) {
		if p.Data[near]&scene.PlanKind >= scene.PlanExit {
			return true
		}
	}
	return false
}

// isFaint reports whether a pixel has nothing dark or coloured near it, of which it could be the blur.
func (p plan) isFaint(i int, lights []byte, dark int) bool {
	for near := range p.around(i, smear) {
		if int(lights[near]) < dark || p.Data[near]&scene.PlanKind >= scene.PlanExit {
			return false
		}
	}
	return true
}
