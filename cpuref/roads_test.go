package cpuref_test

import (
	"container/heap"
	"math"
	"slices"

	"github.com/throng/throng/internal/measure/network"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

// roads is a graph of places.
type roads struct {
	places []network.Point
	ways   [][]way // from each place
	links  []float64
}

// way is a straight piece of a link. A link runs from one junction or food to the next.
type way struct {
	to, link int
	length   float64
}

func apart(a, b network.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func (r *roads) add(p network.Point) int {
	r.places, r.ways = append(r.places, p), append(r.ways, nil)
	return len(r.places) - 1
}

// join adds a way to the last link.
func (r *roads) join(a, b int) {
	length, link := apart(r.places[a], r.places[b]), len(r.links)-1
	r.ways[a], r.ways[b] = append(r.ways[a], way{b, link, length}), append(r.ways[b], way{a, link, length})
	r.links[link] += length
}

func foodsOf(s *scene.Scene) (foods []network.Point) {
	for point := range slices.Chunk(s.Areas(scene.Food)[0].Points, 2) {
		foods = append(foods, network.Point{X: point[0], Y: point[1]})
	}
	return foods
}

// veinsOf returns the network that a run's measures find, with the place on it of each food. That is −1 if no vein touches the food.
func veinsOf(run testkit.Run) (r *roads, stops []int) {
	n, foods := network.Find(run.Rules().(*rules.Physarum), run.Rules().Layout().Result(run.State()), run.Scene().Measure), foodsOf(run.Scene())
	r = new(roads)
	for _, node := range n.Nodes {
		r.add(node.Point)
	}
	// The paths are cut into pieces of a cell or two, so that a food can be anywhere along one.
	paths := make([][]int, len(n.Veins))
	for i, v := range n.Veins {
		paths[i] = []int{v.From}
		for j := 1; j < len(v.Path); j++ {
			a, b := v.Path[j-1], v.Path[j]
			for pieces, k := math.Ceil(apart(a, b)/2), 1.0; k <= pieces; k++ {
				paths[i] = append(paths[i], r.add(network.Point{X: a.X + (b.X-a.X)*k/pieces, Y: a.Y + (b.Y-a.Y)*k/pieces}))
			}
		}
		r.places[paths[i][len(paths[i])-1]].X = math.Inf(1) // its node stands for it
		paths[i][len(paths[i])-1] = v.To
	}
	for _, food := range foods {
		nearest, gap := -1, 8.0
		for i, p := range r.places {
			if apart(p, food) < gap {
				nearest, gap = i, apart(p, food)
			}
		}
		stops = append(stops, nearest)
	}
	for _, path := range paths {
		for j := 1; j < len(path); j++ {
			if j == 1 || slices.Contains(stops, path[j-1]) {
				r.links = append(r.links, 0)
			}
			r.join(path[j-1], path[j])
		}
	}
	return r, stops
}

// front is the places that a search has reached, nearest first.
type front []way

func (f front) Len() int           { return len(f) }
func (f front) Less(i, j int) bool { return f[i].length < f[j].length }
func (f front) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *front) Push(w any)        { *f = append(*f, w.(way)) }
func (f *front) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// search is Dijkstra's. It returns how far each of so many places is, and the place before it.
func search(places, start int, ways func(from int) []way) (distances []float64, before []int) {
	distances, before = slices.Repeat([]float64{math.Inf(1)}, places), make([]int, places)
	distances[start] = 0
	for f := (&front{{to: start}}); f.Len() > 0; {
		here := heap.Pop(f).(way)
		if here.length > distances[here.to] {
			continue
		}
		for _, w := range ways(here.to) {
			if far := here.length + w.length; far < distances[w.to] {
				distances[w.to], before[w.to] = far, here.to
				heap.Push(f, way{to: w.to, length: far})
			}
		}
	}
	return distances, before
}

// from searches the roads, but for one link.
func (r *roads) from(start, broken int) (distances []float64, before []int) {
	return search(len(r.places), start, func(place int) []way {
		return slices.DeleteFunc(slices.Clone(r.ways[place]), func(w way) bool { return w.link == broken })
	})
}

// meanPath is the mean of the shortest ways between any two stops.
func (r *roads) meanPath(stops []int) (mean float64) {
	for _, start := range stops {
		distances, _ := r.from(start, -1)
		for _, end := range stops {
			mean += distances[end] / float64(len(stops)*(len(stops)-1))
		}
	}
	return mean
}

// tolerance is the share of the links that can each fail and leave all the stops joined, by number and by length.
func (r *roads) tolerance(stops []int) (byNumber, byLength float64) {
	for link, length := range r.links {
		if distances, _ := r.from(stops[0], link); !slices.ContainsFunc(stops, func(stop int) bool { return math.IsInf(distances[stop], 1) }) {
			byNumber, byLength = byNumber+1/float64(len(r.links)), byLength+length/sum(r.links)
		}
	}
	return byNumber, byLength
}

// spanningTree is the minimum spanning tree, by Prim's method. Each place is a stop.
func spanningTree(places []network.Point) (tree *roads, stops []int) {
	tree = new(roads)
	for _, p := range places {
		tree.add(p)
	}
	for stops = []int{0}; len(stops) < len(places); {
		from, to, shortest := 0, 0, math.Inf(1)
		for i, p := range places {
			for _, j := range stops {
				if apart(p, places[j]) < shortest && !slices.Contains(stops, i) {
					from, to, shortest = j, i, apart(p, places[j])
				}
			}
		}
		tree.links, stops = append(tree.links, 0), append(stops, to)
		tree.join(from, to)
	}
	return tree, stops
}
