package network

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// Tour yields each vein once, turned and ordered so that a pen seldom lifts, and then has not far to go. A pen must lift at each node
// of odd degree, so those are paired off by hops through the air. Veins and hops together then make circuits, which Hierholzer's method finds.
func (n *Network) Tour() iter.Seq[Vein] {
	return func(yield func(Vein) bool) {
		order, moves := n.ploughed(), slices.Clone(n.Veins)
		for pair := range slices.Chunk(slices.DeleteFunc(slices.Clone(order), func(node int) bool { return n.Nodes[node].Degree%2 == 0 }), 2) {
			moves = append(moves, Vein{From: pair[0], To: pair[1]})
		}
		movesAt, made := make([][]int, len(n.Nodes)), make([]bool, len(moves))
		for i, m := range moves {
			movesAt[m.From], movesAt[m.To] = append(movesAt[m.From], i), append(movesAt[m.To], i)
		}
		for _, start := range order {
			// The way out is drawn on the way back, once nothing is left to do further on.
			for way := []Vein{{From: start}}; len(way) > 0; {
				back := way[len(way)-1]
				if next := slices.IndexFunc(movesAt[back.From], func(move int) bool { return !made[move] }); next >= 0 {
					move := movesAt[back.From][next]
					way, made[move] = append(way, moves[move].toward(back.From)), true
				} else if way = way[:len(way)-1]; back.Path != nil && !yield(back) {
					return
				}
			}
		}
	}
}

// toward turns a vein, if it must, to end at one of its nodes.
func (v Vein) toward(node int) Vein {
	if v.To != node {
		v.From, v.To, v.Path = v.To, v.From, slices.Clone(v.Path)
		slices.Reverse(v.Path)
	}
	return v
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
	// beyond says past which edge a place is, as −1, 0 or 1, and at what share of the way there from another it crosses that.
	beyond := func(from, to, size float64) (side, share float64) {
		if edge := max(0, min(to, size)); edge != to {
			return math.Copysign(1, to), (edge - from) / (to - from)
		}
		return 0, math.Inf(1)
	}
	corner := Point{width * math.Floor(path[0].X/width), height * math.Floor(path[0].Y/height)}
	var piece []Point
	for i := 0; i < len(path); {
		to := Point{path[i].X - corner.X, path[i].Y - corner.Y}
		from := to
		if i > 0 {
			from = piece[len(piece)-1]
		}
		right, across := beyond(from.X, to.X, width)
		down, upright := beyond(from.Y, to.Y, height)
		if right == 0 && down == 0 {
			piece, i = append(piece, to), i+1
			continue
		}
		share, shift := across, Point{X: right * width}
		if upright < across {
			share, shift = upright, Point{Y: down * height}
		}
		at := Point{max(0, min(from.X+float64(share*(to.X-from.X)), width)), max(0, min(from.Y+float64(share*(to.Y-from.Y)), height))}
		pieces, piece = append(pieces, append(piece, at)), []Point{{max(0, min(at.X-shift.X, width)), max(0, min(at.Y-shift.Y, height))}}
		corner = Point{corner.X + shift.X, corner.Y + shift.Y}
	}
	return append(pieces, piece)
}
