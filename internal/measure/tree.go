package measure

import (
	"math"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/measure/network"
	"github.com/throng/throng/internal/sim/rules"
)

// leafPlaces is the most places in a box that is not halved.
const leafPlaces = 12

type place = [3]int32

// tree sorts places into boxes within boxes. Unlike a flock's own grid, it samples nobody, and finds a neighbour at any distance.
type tree struct {
	places []place
	// period is the world's size if it is a torus, and otherwise too long to matter.
	period place
	boxes  []box
}

// box holds the places from first up to end. If it is halved, one half is the next box, and the other is the second.
type box struct {
	low, high          place
	first, end, second int32
}

func newTree(places []rules.Vector, period rules.Vector) *tree {
	t := &tree{places: make([]place, len(places))}
	for i, p := range places {
		t.places[i] = place{p.X, p.Y, p.Z}
	}
	for axis := range t.period {
		if t.period[axis] = *period.Axis(axis); t.period[axis] == 0 {
			t.period[axis] = math.MaxInt32
		}
	}
	if len(places) > 0 {
		t.add(0, int32(len(places)))
	}
	return t
}

// add makes the box of some places, and halves it across its longest side.
func (t *tree) add(first, end int32) {
	b := box{low: t.places[first], high: t.places[first], first: first, end: end}
	for _, p := range t.places[first:end] {
		for axis, at := range p {
			b.low[axis], b.high[axis] = min(b.low[axis], at), max(b.high[axis], at)
		}
	}
	own := len(t.boxes)
	if t.boxes = append(t.boxes, b); end-first <= leafPlaces {
		return
	}
	longest, middle := 0, first
	for axis := range b.low {
		if b.high[axis]-b.low[axis] > b.high[longest]-b.low[longest] {
			longest = axis
		}
	}
	for i := first; i < end; i++ {
		if 2*t.places[i][longest] <= b.low[longest]+b.high[longest] {
			t.places[i], t.places[middle] = t.places[middle], t.places[i]
			middle++
		}
	}
	if middle == end { // they are all on one spot
		middle = (first + end) / 2
	}
	t.add(first, middle)
	t.boxes[own].second = int32(len(t.boxes))
	t.add(middle, end)
}

// gap is the square of the shortest way from a place to anywhere between two corners.
func (t *tree) gap(p, low, high *place) (square int64) {
	for axis, at := range p {
		way := int64(min(max(low[axis]-at, at-high[axis], 0), t.period[axis]-max(high[axis]-at, at-low[axis])))
		square += way * way
	}
	return square
}

// nearest returns the square of the way from a place to its nearest other in a box, if that is less than the best so far.
func (t *tree) nearest(i, in int32, best int64) int64 {
	p, b := &t.places[i], &t.boxes[in]
	if b.second == 0 {
		for j := b.first; j < b.end; j++ {
			if j != i {
				best = min(best, t.gap(p, &t.places[j], &t.places[j]))
			}
		}
		return best
	}
	near, far := in+1, b.second
	toNear, toFar := t.gap(p, &t.boxes[near].low, &t.boxes[near].high), t.gap(p, &t.boxes[far].low, &t.boxes[far].high)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < best {
		best = t.nearest(i, near, best)
	}
	if toFar < best {
		best = t.nearest(i, far, best)
	}
	return best
}

// meanNearest is the mean way from a place to its nearest other.
func (t *tree) meanNearest() float64 {
	if len(t.places) < 2 {
		return math.NaN()
	}
	ways, sum := make([]float64, len(t.places)), 0.0
	host.Parallel(len(ways), 4096, func(from, to int) {
		for i := from; i < to; i++ {
			ways[i] = math.Sqrt(float64(t.nearest(int32(i), 0, math.MaxInt64)))
		}
	})
	for _, way := range ways {
		sum += way
	}
	return sum / float64(len(ways))
}

// groups counts the sets of places that chains of links join, each at most so long.
func (t *tree) groups(link int64) int {
	if len(t.places) == 0 {
		return 0
	}
	count, sets := len(t.places), network.NewSets(len(t.places))
	// whole marks the boxes whose places are known to be in one group. A dense flock is joined by boxes, and not by pairs.
	whole := make([]bool, len(t.boxes))
	together := func(a, b int32) bool { return sets.First(int(t.boxes[a].first)) == sets.First(int(t.boxes[b].first)) }

	var join func(a, b int32)
	join = func(a, b int32) {
		one, other := &t.boxes[a], &t.boxes[b]
		switch {
		case t.between(one, other) > link*link, whole[a] && whole[b] && together(a, b):
		case one.second == 0 && other.second == 0:
			for i := one.first; i < one.end; i++ {
				for j := max(other.first, i+1); j < other.end; j++ {
					if t.gap(&t.places[i], &t.places[j], &t.places[j]) <= link*link && sets.Join(int(i), int(j)) {
						count--
					}
				}
			}
		case one.end-one.first > other.end-other.first:
			join(a+1, b)
			join(one.second, b)
		default:
			join(a, b+1)
			join(a, other.second)
		}
	}
	for i := int32(len(t.boxes)) - 1; i >= 0; i-- { // each box after its halves
		if b := &t.boxes[i]; b.second != 0 {
			join(i+1, b.second)
			whole[i] = whole[i+1] && whole[b.second] && together(i+1, b.second)
		} else {
			before := count
			join(i, i)
			whole[i] = before-count == int(b.end-b.first)-1
		}
	}
	return count
}

// between is the square of the shortest way from one box to another.
func (t *tree) between(a, b *box) int64 {
	var origin, low, high place
	for axis := range origin {
		low[axis], high[axis] = b.low[axis]-a.high[axis], b.high[axis]-a.low[axis]
	}
	return t.gap(&origin, &low, &high)
}
