package network

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// Tour yields each vein once, turned and ordered so that a pen seldom lifts, and then has not far to go.
func (n *Network) Tour() iter.Seq[Vein] {
	return func(yield func(Vein) bool) {
		veinsAt, drawn := make([][]int, len(n.Nodes)), make([]bool, len(n.Veins))
		for i, v := range n.Veins {
			veinsAt[v.From], veinsAt[v.To] = append(veinsAt[v.From], i), append(veinsAt[v.To], i)
		}
		for _, start := range n.ploughed() {
			// At a dead end, the pen goes back to the last node that has a vein left.
			for way := []int{start}; len(way) > 0; {
				at := way[len(way)-1]
				next := slices.IndexFunc(veinsAt[at], func(vein int) bool { return !drawn[vein] })
				if next < 0 {
					way = way[:len(way)-1]
					continue
				}
				v := n.Veins[veinsAt[at][next]]
				if drawn[veinsAt[at][next]] = true; v.From != at {
					v.From, v.To, v.Path = v.To, v.From, slices.Clone(v.Path)
					slices.Reverse(v.Path)
				}
				if way = append(way, v.To); !yield(v) {
					return
				}
			}
		}
	}
}

// ploughed lists the nodes in bands across the world, each the other way from the last.
func (n *Network) ploughed() []int {
	const bands = 16
	order := make([]int, len(n.Nodes))
	for i := range order {
		order[i] = i
	}
	along := func(node int) float64 {
		p := n.Nodes[node]
		band := int(p.Y * bands / float64(n.Height))
		return float64(2*band*n.Width) + math.Abs(p.X-float64(band%2*n.Width))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(along(a), along(b)) })
	return order
}

// Cut cuts a path where it crosses a torus's edge, and brings each piece into the world.
func (n *Network) Cut(path []Point) (pieces [][]Point) {
	width, height := float64(n.Width), float64(n.Height)
	cornerOf := func(p Point) Point { return Point{width * math.Floor(p.X/width), height * math.Floor(p.Y/height)} }
	var piece []Point
	corner := cornerOf(path[0])
	for _, p := range path {
		if own := cornerOf(p); own != corner {
			edge := Point{max(0, min(p.X-corner.X, width)), max(0, min(p.Y-corner.Y, height))}
			pieces = append(pieces, append(piece, edge))
			piece, corner = []Point{{edge.X + corner.X - own.X, edge.Y + corner.Y - own.Y}}, own
		}
		piece = append(piece, Point{p.X - corner.X, p.Y - corner.Y})
	}
	return append(pieces, piece)
}
