package terrain

import "slices"

type edge struct{ from, to vector }

// edgesOf joins points into rings. A point that returns to the first of its ring ends it, and the last ring need not.
func (m *Map) edgesOf(points []float64) (edges []edge) {
	for len(points) > 0 {
		end := 2
		for end < len(points) && !slices.Equal(points[end:end+2], points[:2]) {
			end += 2
		}
		for i := 0; i < end; i += 2 {
			edges = append(edges, edge{m.place(points[i:]), m.place(points[(i+2)%end:])})
		}
		points = points[min(end+2, len(points)):]
	}
	return edges
}

// sheet is the signed distance from each cell of a rectangle to a polygon, as far as it matters.
type sheet struct {
	x0, y0, x1, y1 int64
	distances      []int32
}

func (s *sheet) at(x, y int64) *int32 { return &s.distances[(y-s.y0)*(s.x1-s.x0)+x-s.x0] }

// polygon covers the inside of some rings, or all but that. A part that is thinner than a cell still takes one, so that no wall is lost.
func (m *Map) polygon(points []float64, soft int64, inverted bool) patch {
	edges, margin := m.edgesOf(points), soft+2*cell
	s := sheet{x1: int64(m.Width), y1: int64(m.Height)}
	if !inverted {
		low, high := edges[0].from, edges[0].from
		for _, e := range edges {
			low, high = vector{min(low.x, e.to.x), min(low.y, e.to.y)}, vector{max(high.x, e.to.x), max(high.y, e.to.y)}
		}
		s.x0, s.y0 = max(0, (low.x-margin)/cell), max(0, (low.y-margin)/cell)
		s.x1, s.y1 = max(s.x0, min(s.x1, (high.x+margin)/cell)), max(s.y0, min(s.y1, (high.y+margin)/cell))
	}
	s.distances = slices.Repeat([]int32{int32(margin)}, int((s.x1-s.x0)*(s.y1-s.y0)))
	for _, e := range edges {
		s.measure(e, margin)
	}
	s.cover(edges, inverted)
	p := outline{distance: func(p vector) int64 { return int64(*s.at(p.x/cell, p.y/cell)) }}.shade(soft)
	return patch{s.x0, s.y0, s.x1, s.y1, p.level}
}

// measure notes the distance to an edge in the cells within a margin of it.
func (s *sheet) measure(e edge, margin int64) {
	line := capsule(e.from, e.to, 0)
	for y := max(s.y0, (line.low.y-margin)/cell); y < min(s.y1, (line.high.y+margin)/cell+1); y++ {
		left, right := line.low.x, line.high.x
		if e.from.y != e.to.y {
			a, b := e.xAt(max(y*cell-margin, line.low.y)), e.xAt(min((y+1)*cell+margin, line.high.y))
			left, right = max(left, min(a, b)), min(right, max(a, b))
		}
		for x := max(s.x0, (left-margin)/cell); x < min(s.x1, (right+margin)/cell+1); x++ {
			*s.at(x, y) = int32(min(int64(*s.at(x, y)), line.distance(vector{x*cell + cell/2, y*cell + cell/2})))
		}
	}
}

func (e edge) xAt(y int64) int64 { return e.from.x + (e.to.x-e.from.x)*(y-e.from.y)/(e.to.y-e.from.y) }

// cover makes the distance negative in each cell whose middle is covered, and zero in one that a thin part passes through.
func (s *sheet) cover(edges []edge, inverted bool) {
	take := func(at *int32, isMiddle bool) {
		if isMiddle {
			*at = min(*at, -*at)
		} else {
			*at = min(*at, 0)
		}
	}
	scan(edges, inverted, s.x0, s.y0, s.x1, s.y1, func(x, y int64, isMiddle bool) { take(s.at(x, y), isMiddle) })
	for i, e := range edges {
		edges[i] = edge{vector{e.from.y, e.from.x}, vector{e.to.y, e.to.x}}
	}
	scan(edges, inverted, s.y0, s.x0, s.y1, s.x1, func(y, x int64, isMiddle bool) { take(s.at(x, y), isMiddle) })
}

// scan goes along the middle of each row. For each covered stretch it visits the cells whose middles are in it or, if none is, the nearest.
func scan(edges []edge, inverted bool, x0, y0, x1, y1 int64, visit func(x, y int64, isMiddle bool)) {
	const far = 1 << 50
	firstFrom := func(at int64) int64 { return (at + cell/2 - 1) >> 8 } // the first cell whose middle is not before a place
	crossings := make([][]int64, y1-y0)
	for _, e := range edges {
		for y := max(y0, firstFrom(min(e.from.y, e.to.y))); y < min(y1, firstFrom(max(e.from.y, e.to.y))); y++ {
			crossings[y-y0] = append(crossings[y-y0], e.xAt(y*cell+cell/2))
		}
	}
	for row, xs := range crossings {
		if inverted {
			xs = append(xs, -far, far)
		}
		slices.Sort(xs)
		for ends := range slices.Chunk(xs, 2) {
			from, to := firstFrom(ends[0]), firstFrom(ends[1])
			if x := (ends[0] + ends[1]) >> 9; from == to && ends[0] < ends[1] && x >= x0 && x < x1 {
				visit(x, y0+int64(row), false)
			}
			for x := max(from, x0); x < min(to, x1); x++ {
				visit(x, y0+int64(row), true)
			}
		}
	}
}
