// Package network finds the veins in slime's trail, and makes a graph of them.
//
// It thins the veins to lines one cell wide without opening or closing any loop, and follows those from node to node.
// It uses integers, and floats only where IEEE 754 fixes the result, so a state gives the same graph on every machine.
package network

import (
	"math"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Point is a place in the world, in cells. The middle of the first cell is (0.5, 0.5).
type Point struct{ X, Y float64 }

// Node is a junction, a dead end, or one place on a ring that has neither.
type Node struct {
	Point
	// Degree is the number of ends of veins that meet at it.
	Degree int
}

// Vein runs from one node to another, or back to the same one.
type Vein struct {
	From, To int
	// Path is its middle line. On a torus that runs on past the world's edge, so it may end at a copy of its node.
	Path []Point
	// Thickness is its mean width.
	Length, Thickness float64
}

// Network is a trail's veins.
type Network struct {
	Width, Height int
	// Trail is the sum of all the cells, in deposit units.
	Trail float64
	// Level is the trail above which a cell is in a vein, and Coverage the share of the cells that are.
	Level, Coverage float64
	Nodes           []Node
	Veins           []Vein
}

// Find returns the network of a flat trail, or trace.
func Find(r *rules.Physarum, field rules.Field, m scene.Measure) *Network {
	n := &Network{Width: int(r.Width), Height: int(r.Height)}
	g := n.findVeins(r, field, m)
	g.dropSpecks(int(m.Speck))
	if banks := newBanks(g); banks != nil {
		lines := g.thin(g.marked())
		lines = g.thin(g.prune(lines, banks))
		n.follow(g, lines, banks)
	}
	return n
}

// Length is that of all the veins.
func (n *Network) Length() (total float64) {
	for _, v := range n.Veins {
		total += v.Length
	}
	return total
}

// Junctions counts the nodes at which three or more veins meet.
func (n *Network) Junctions() (count int) {
	for _, node := range n.Nodes {
		count += int(rules.Flag(node.Degree > 2))
	}
	return count
}

// Loops is the most veins that could be cut without parting any two nodes.
func (n *Network) Loops() (count int) {
	joined := NewSets(len(n.Nodes))
	for _, v := range n.Veins {
		count += int(rules.Flag(!joined.Join(v.From, v.To)))
	}
	return count
}

func lengthOf(path []Point) (length float64) {
	for i := 1; i < len(path); i++ {
		dx, dy := path[i].X-path[i-1].X, path[i].Y-path[i-1].Y
		length += math.Sqrt(float64(dx*dx) + float64(dy*dy))
	}
	return length
}
