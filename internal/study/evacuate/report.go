package evacuate

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/sim/rules"
)

// Report sums up some runs. Its times are until the last person is out, so they leave out runs that jammed, unless all did.
type Report struct {
	Scene     string    `json:"scene"`
	People    int       `json:"people"`
	Evacuated int       `json:"evacuated"` // the fewest of any run
	Runs      int       `json:"runs"`
	Seconds   float64   `json:"seconds"` // the mean
	Deviation float64   `json:"seconds_sd"`
	P95       float64   `json:"seconds_p95"`
	Each      []float64 `json:"seconds_each"`
	Exits     []Exit    `json:"exits"`
	Jams      []string  `json:"jams,omitempty"`
}

// Exit is one connected patch of exit, and its means over the runs.
type Exit struct {
	// X and Y are the middle of where people left by it or, if none did, of the patch.
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	People float64 `json:"people"`
	// Flow is the people a second, from the first to leave by it until the last.
	Flow float64 `json:"flow"`
}

// Summarise reports on runs of a crowd, given its rules at the start.
func Summarise(name string, c *rules.Crowd, runs []Run) Report {
	var times []float64
	r := Report{Scene: name, People: c.Layout().Agents, Evacuated: c.Layout().Agents, Runs: len(runs)}
	for _, run := range runs {
		r.Each, r.Evacuated = append(r.Each, run.Seconds), min(r.Evacuated, len(run.Departures))
		if run.Jam == "" {
			times = append(times, run.Seconds)
		} else {
			r.Jams = append(r.Jams, fmt.Sprintf("seed %d jammed: %s", run.Seed, run.Jam))
		}
	}
	if len(times) == 0 {
		times = r.Each
	}
	n := float64(len(times))
	for _, seconds := range times {
		r.Seconds += seconds / n
	}
	for _, seconds := range times {
		r.Deviation += (seconds - r.Seconds) * (seconds - r.Seconds) / max(n-1, 1)
	}
	r.Deviation, r.P95 = math.Sqrt(r.Deviation), slices.Sorted(slices.Values(times))[int(math.Ceil(0.95*n))-1]
	r.Exits = exits(c, runs)
	return r
}

func exits(c *rules.Crowd, runs []Run) []Exit {
	labels, all := labelExits(c, runs)
	sums := make([]struct{ x, y, people, flow, flowing float64 }, len(all))
	for _, run := range runs {
		times := make([][]float64, len(all))
		for _, d := range run.Departures {
			exit := labels[c.CellUnder(d.Place)] - 1
			times[exit] = append(times[exit], d.Seconds)
			s := &sums[exit]
			s.x, s.y, s.people = s.x+float64(d.Place.X), s.y+float64(d.Place.Y), s.people+1
		}
		for exit, t := range times {
			if last := len(t) - 1; last > 0 && t[last] > t[0] {
				sums[exit].flow += float64(last) / (t[last] - t[0])
				sums[exit].flowing++
			}
		}
	}
	for i, s := range sums {
		if s.people > 0 {
			all[i] = Exit{s.x / s.people / rules.Metre, s.y / s.people / rules.Metre, s.people / float64(len(runs)), s.flow / max(s.flowing, 1)}
		}
	}
	return all
}

const unlabelled = -1

// labelExits numbers the patches of exit from 1, in reading order. A place where anyone left is
// an exit too, since the timeline may have opened it later.
func labelExits(c *rules.Crowd, runs []Run) (labels []int32, all []Exit) {
	labels = make([]int32, len(c.Routes.Costs))
	for cell, cost := range c.Routes.Costs {
		if cost == 0 {
			blot(labels, c, int32(cell), 2) // JPEG leaves specks beside an exit
		}
	}
	for _, run := range runs {
		for _, d := range run.Departures {
			if cell := c.CellUnder(d.Place); labels[cell] == 0 {
				blot(labels, c, cell, int32(c.Terrain.Density/2))
			}
		}
	}
	for first := range int32(len(labels)) {
		if labels[first] != unlabelled {
			continue
		}
		var x, y, cells float64
		labels[first] = int32(len(all) + 1)
		for front := []int32{first}; len(front) > 0; front = front[1:] {
			middle := c.Middle(front[0])
			x, y, cells = x+float64(middle.X), y+float64(middle.Y), cells+1
			for _, next := range c.Terrain.Around(front[0]) {
				if next >= 0 && labels[next] == unlabelled {
					labels[next], front = labels[first], append(front, next)
				}
			}
		}
		all = append(all, Exit{X: x / cells / rules.Metre, Y: y / cells / rules.Metre})
	}
	return labels, all
}

// blot marks the cells within reach of one as exit, so that near patches join into one.
func blot(labels []int32, c *rules.Crowd, cell, reach int32) {
	w := c.Terrain.Width
	for y := max(cell/w-reach, 0); y <= min(cell/w+reach, c.Terrain.Height-1); y++ {
		for x := max(cell%w-reach, 0); x <= min(cell%w+reach, w-1); x++ {
			labels[y*w+x] = unlabelled
		}
	}
}
