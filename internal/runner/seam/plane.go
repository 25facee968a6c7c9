package seam

// plane is a number for each cell of a coarse grid over the picture.
type plane struct {
	width, height int
	cells, spare  []float32
}

func newPlane(width, height int) plane {
	return plane{width, height, make([]float32, width*height), make([]float32, width*height)}
}

// blur spreads each cell over its neighbours, by a mean within a radius that is taken twice.
func (p plane) blur(radius int) {
	for range 2 {
		for y := range p.height {
			average(p.spare[y*p.width:], p.cells[y*p.width:], p.width, 1, radius)
		}
		for x := range p.width {
			average(p.cells[x:], p.spare[x:], p.height, p.width, radius)
		}
	}
}

// average takes a running mean along a row or a column, whose ends count for what lies beyond them.
func average(to, from []float32, length, stride, radius int) {
	at := func(i int) float64 { return float64(from[max(0, min(i, length-1))*stride]) }
	sum, each := 0.0, 1/float64(2*radius+1)
	for i := -radius; i <= radius; i++ {
		sum += at(i)
	}
	for i := range length {
		to[i*stride] = float32(sum * each)
		sum += at(i+radius+1) - at(i-radius)
	}
}

// spot is a place among four cells of a plane.
type spot struct {
	left, right, top, bottom int
	across, down             float32
}

// spotAt finds a place, given in cells from the middle of the first.
func (p plane) spotAt(x, y float32) spot {
	x, y = max(x, 0), max(y, 0)
	left, top := int(x), int(y)
	return spot{left, min(left+1, p.width-1), top * p.width, min(top+1, p.height-1) * p.width, x - float32(left), y - float32(top)}
}

func (p plane) at(s *spot) float32 {
	c := p.cells
	return mix(mix(c[s.top+s.left], c[s.top+s.right], s.across), mix(c[s.bottom+s.left], c[s.bottom+s.right], s.across), s.down)
}

func mix(from, to, share float32) float32 { return from + (to-from)*share }
