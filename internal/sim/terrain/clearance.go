package terrain

// far is the offset, on each axis, that a cell has when there is no wall at all.
const far = 0x7000

// Clearance returns, for each cell, the offset in cells to the nearest wall's cell, as two 16-bit
// numbers with x in the lower half. Two sweeps pass offsets from neighbour to neighbour, which is
// exact but for rare cells that are far from any wall.
func (m *Map) Clearance() []uint32 {
	if m.clearance != nil {
		return m.clearance
	}
	w, h := m.Width, m.Height
	offsets := make([]uint32, w*h)
	for cell := range offsets {
		if !m.IsWall(int32(cell)%w, int32(cell)/w) {
			offsets[cell] = (far << 16) | far
		}
	}
	offer := func(x, y, dx, dy int32) {
		if uint32(x+dx) >= uint32(w) || uint32(y+dy) >= uint32(h) {
			return
		}
		ownX, ownY := Offset(offsets[y*w+x])
		viaX, viaY := Offset(offsets[(y+dy)*w+x+dx])
		if toX, toY := viaX+dx, viaY+dy; viaX != far && toX*toX+toY*toY < ownX*ownX+ownY*ownY {
			offsets[y*w+x] = (uint32(toY) << 16) | uint32(uint16(toX))
		}
	}
	for _, way := range []int32{-1, 1} {
		for row := range h {
			y := row + (way+1)/2*(h-1-2*row)
			for x := range w {
				offer(x, y, -1, 0)
				offer(x, y, -1, way)
				offer(x, y, 0, way)
				offer(x, y, 1, way)
			}
			for x := w - 2; x >= 0; x-- {
				offer(x, y, 1, 0)
			}
		}
	}
	m.clearance = offsets
	return offsets
}

// Offset unpacks a cell of the clearance.
func Offset(packed uint32) (x, y int32) { return int32(int16(packed)), int32(packed) >> 16 }
