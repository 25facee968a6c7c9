package network

import (
	"math"
	"math/bits"
	"slices"
)

// links has a bit for each way along a line from a cell. So that every loop of links goes round a hole,
// none crosses a corner where two sides would do, and none runs along the top of a square of four cells.
func (g *grid) links(cell int32) uint8 {
	const sides, right, left, squareAtRight, squareAtLeft = 0b01010101, 1 << 2, 1 << 6, 0b00011100, 0b01110000
	around := g.around(cell)
	links := around &^ bits.RotateLeft8(around&sides, 1) &^ bits.RotateLeft8(around&sides, -1)
	if around&squareAtRight == squareAtRight {
		links &^= right
	}
	if around&squareAtLeft == squareAtLeft {
		links &^= left
	}
	return links
}

// stretch is the cells of a line from one node to the next, with both of those, and the middle of each.
type stretch struct {
	cells []int32
	path  []Point
	// back is the way by which it leaves its last cell.
	back int
}

// walk follows a line from a cell until it forks, ends, or is there again.
func (g *grid) walk(start int32, way int) stretch {
	cell, at := start, g.middle(start)
	for s := (stretch{cells: []int32{cell}, path: []Point{at}}); ; {
		cell, at = g.ring(cell)[way], Point{at.X + float64(ways[way].x), at.Y + float64(ways[way].y)}
		s.cells, s.path, s.back = append(s.cells, cell), append(s.path, at), (way+4)%len(ways)
		onward := g.links(cell) &^ (1 << s.back)
		if bits.OnesCount8(onward) != 1 || cell == start {
			return s
		}
		way = bits.TrailingZeros8(onward)
	}
}

func (g *grid) middle(cell int32) Point {
	return Point{float64(cell%g.width) + 0.5, float64(cell/g.width) + 0.5}
}

// stretches cuts the lines at their forks. A ring that has none is one stretch, and a cell by itself is none.
func (g *grid) stretches(lines []int32) (all []stretch) {
	walked := make([]uint8, len(g.cells)) // a bit for each way
	for _, rings := range [...]bool{false, true} {
		for _, cell := range lines {
			for links := g.links(cell); (bits.OnesCount8(links) == 2) == rings && links&^walked[cell] != 0; {
				way := bits.TrailingZeros8(links &^ walked[cell])
				s := g.walk(cell, way)
				last := len(s.cells) - 1
				for _, inner := range s.cells[1:last] {
					walked[inner] = 0xff
				}
				walked[cell] |= 1 << way
				walked[s.cells[last]] |= 1 << s.back
				all = append(all, s)
			}
		}
	}
	return all
}

// follow makes the nodes and veins of some thinned lines, which are in the order of their cells.
func (n *Network) follow(g *grid, lines []int32, b *banks) {
	stretches := g.stretches(lines)
	ends := func(s stretch) (from, to int) {
		from, _ = slices.BinarySearch(lines, s.cells[0])
		to, _ = slices.BinarySearch(lines, s.cells[len(s.cells)-1])
		return from, to
	}
	// Where two veins cross, thinning leaves two forks side by side. Those within half a vein's width are one junction.
	junctions := NewSets(len(lines))
	stretches = slices.DeleteFunc(stretches, func(s stretch) bool {
		from, to := ends(s)
		forks := min(bits.OnesCount8(g.links(lines[from])), bits.OnesCount8(g.links(lines[to]))) > 2
		return forks && lengthOf(s.path) <= max(b.widthAt(lines[from]), b.widthAt(lines[to]))/2+1 && junctions.Join(from, to)
	})

	// A node lies amid the ends of its veins.
	numbers, shifts := make([]int, len(lines)), []Point{}
	nodeOf := func(end int) int {
		first := junctions.First(end)
		if numbers[first] == 0 {
			n.Nodes, shifts = append(n.Nodes, Node{Point: g.middle(lines[first])}), append(shifts, Point{})
			numbers[first] = len(n.Nodes)
		}
		i := numbers[first] - 1
		at := g.copyNear(n.Nodes[i].Point, g.middle(lines[end]))
		n.Nodes[i].Degree++
		shifts[i] = Point{shifts[i].X + at.X - n.Nodes[i].X, shifts[i].Y + at.Y - n.Nodes[i].Y}
		return i
	}
	for _, s := range stretches {
		from, to := ends(s)
		v := Vein{From: nodeOf(from), To: nodeOf(to), Path: s.path}
		for _, cell := range s.cells {
			v.Thickness += b.widthAt(cell)
		}
		v.Thickness /= float64(len(s.cells))
		n.Veins = append(n.Veins, v)
	}
	for i, shift := range shifts {
		node := &n.Nodes[i]
		inQuarters := func(sum float64) float64 { return math.Round(4*sum/float64(node.Degree)) / 4 }
		node.Point = g.copyNear(Point{float64(g.width) / 2, float64(g.height) / 2}, Point{node.X + inQuarters(shift.X), node.Y + inQuarters(shift.Y)})
	}
	for i := range n.Veins {
		v := &n.Veins[i]
		g.attach(v.Path, n.Nodes[v.From].Point, n.Nodes[v.To].Point)
		smooth(v.Path, v.Thickness)
		v.Length = lengthOf(v.Path)
	}
}

// copyNear moves a place on a torus to the copy of the world that is centred on another.
func (g *grid) copyNear(centre, p Point) Point {
	if g.hasMargin {
		return p
	}
	along := func(at, centre, size float64) float64 { return at - size*math.Floor((at-centre)/size+0.5) }
	return Point{along(p.X, centre.X, float64(g.width)), along(p.Y, centre.Y, float64(g.height))}
}

// attach moves a path to the copy of the world that its first node is in, and its ends onto its nodes.
func (g *grid) attach(path []Point, from, to Point) {
	was, start, last := path[0], g.copyNear(from, path[0]), len(path)-1
	for i, p := range path {
		path[i] = Point{p.X + start.X - was.X, p.Y + start.Y - was.Y}
	}
	path[0], path[last] = from, g.copyNear(path[last], to)
}

// smooth takes the stairs out of a path, which would add up to 8% to its length. A thick vein's banks give it longer ones.
func smooth(path []Point, thickness float64) {
	for range int(max(4, min(thickness*thickness/6, 48))) {
		before := path[0]
		for i := 1; i < len(path)-1; i++ {
			p, after := path[i], path[i+1]
			path[i], before = Point{(before.X + 2*p.X + after.X) / 4, (before.Y + 2*p.Y + after.Y) / 4}, p
		}
	}
}
