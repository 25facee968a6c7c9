package tubes

import "slices"

// trialCount is how many ways of supplying the slime are solved together.
const trialCount = 8

// trials has a number for each.
type trials [trialCount]float64

// circuit solves Kirchhoff's laws directly. It takes out one node at a time, always one with the fewest wires, and joins
// its neighbours by wires that carry what it did. Nothing is subtracted from a conductance, so rounding cannot build up.
type circuit struct {
	wires  [][]wire // of each node, in the order of their far ends
	inflow []trials
}

type wire struct {
	to          int32
	conductance float64
}

func newCircuit(nodes int) *circuit { return &circuit{make([][]wire, nodes), make([]trials, nodes)} }

// join adds one direction of a wire.
func (c *circuit) join(from, to int32, conductance float64) {
	if conductance == 0 || from == to {
		return
	}
	at, found := slices.BinarySearchFunc(c.wires[from], to, func(w wire, to int32) int { return int(w.to - to) })
	if !found {
		c.wires[from] = slices.Insert(c.wires[from], at, wire{to: to})
	}
	c.wires[from][at].conductance += conductance
}

func total(wires []wire) (sum float64) {
	for _, w := range wires {
		sum += w.conductance
	}
	return sum
}

// solve returns each node's pressure. What flows into each joined piece must sum to nothing. It uses the circuit up.
func (c *circuit) solve() []trials {
	order, pressure := c.reduce(), make([]trials, len(c.wires))
	for _, node := range slices.Backward(order) {
		sum, own := total(c.wires[node]), c.inflow[node]
		for _, w := range c.wires[node] {
			for trial, p := range &pressure[w.to] {
				own[trial] += float64(w.conductance * p)
			}
		}
		for trial := range own {
			pressure[node][trial] = own[trial] / sum
		}
	}
	return pressure
}

// reduce takes out all nodes but the last of each piece, and returns their order. Each keeps the wires that it had then.
func (c *circuit) reduce() (order []int32) {
	var waiting [][]int32 // by their number of wires; a node may be listed under a number that it no longer has
	gone, fewest := make([]bool, len(c.wires)), 1
	wait := func(node int32) {
		n := len(c.wires[node])
		for len(waiting) <= n {
			waiting = append(waiting, nil)
		}
		waiting[n], fewest = append(waiting[n], node), max(min(fewest, n), 1)
	}
	for node := range c.wires {
		wait(int32(node))
	}
	var scratch []wire
	for fewest < len(waiting) {
		last := len(waiting[fewest]) - 1
		if last < 0 {
			fewest++
			continue
		}
		node := waiting[fewest][last]
		if waiting[fewest] = waiting[fewest][:last]; gone[node] || len(c.wires[node]) != fewest {
			continue
		}
		gone[node], order = true, append(order, node)
		sum := total(c.wires[node])
		for _, w := range c.wires[node] {
			for trial, amount := range &c.inflow[node] {
				c.inflow[w.to][trial] += float64(w.conductance / sum * amount)
			}
			scratch = bypassed(scratch[:0], c.wires[w.to], c.wires[node], w.conductance/sum, w.to, node)
			c.wires[w.to] = append(c.wires[w.to][:0], scratch...)
			wait(w.to)
		}
	}
	return order
}

// bypassed merges a node's own wires with a share of those of a neighbour that is taken out.
func bypassed(merged, own, gained []wire, share float64, node, neighbour int32) []wire {
	for len(own)+len(gained) > 0 {
		var next wire
		switch {
		case len(gained) == 0 || len(own) > 0 && own[0].to < gained[0].to:
			next, own = own[0], own[1:]
		case len(own) == 0 || gained[0].to < own[0].to:
			next, gained = wire{gained[0].to, share * gained[0].conductance}, gained[1:]
		default:
			next, own, gained = wire{own[0].to, own[0].conductance + float64(share*gained[0].conductance)}, own[1:], gained[1:]
		}
		if next.to != node && next.to != neighbour {
			merged = append(merged, next)
		}
	}
	return merged
}
