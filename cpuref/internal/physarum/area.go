package physarum

import "github.com/throng/throng/internal/sim/rules"

// Where a zone or a flow acts. The twin is shaders/physarum/area.glsl.

// levelOf reads an area's mask at a cell of the world.
func (s *Sim) levelOf(area *rules.Area, cell point) int32 {
	x, y := cell.x-area.Left, cell.y-area.Top
	if uint32(x) >= uint32(area.Width) || uint32(y) >= uint32(area.Height) {
		return area.Outside
	}
	at := area.First + y*area.Width + x
	return int32((s.Masks[at>>2] >> (8 * (at & 3))) & 0xff)
}

// weightOf is how much a level of an area counts for a species, out of 256.
func weightOf(area *rules.Area, level int32, species uint8) int32 {
	return (((level + (level >> 7)) * area.Strength) >> 8) * ((area.Only >> species) & 1)
}
