package evacuate

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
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
	Lines     []Line    `json:"lines,omitempty"`
	Fates     []Fate    `json:"-"`
}

// Fate is what became of one person in one run.
type Fate struct {
	// Run, Species and Exit count from 1. Exit is an exit's Number, or zero for someone who is not out.
	Run, ID, Species, Exit int
	Stage                  rules.Stage
	Entered, Left          float64
	// X and Y are where they left, or are stuck.
	X, Y float64
}

// Line is one [[line]], and its means over the runs.
type Line struct {
	Length float64 `json:"length"`
	People float64 `json:"people"`
	// Flow is the people a second, from the first to cross it until the last.
	Flow float64 `json:"flow"`
}

// Exit is one connected patch of exit, and its means over the runs.
type Exit struct {
	// X and Y are the middle of where people left by it or, if none did, of the patch.
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	People float64 `json:"people"`
	// Flow is the people a second, from the first to leave by it until the last.
	Flow float64 `json:"flow"`
	// Number is that of its [[exit]]. Other patches, such as a plan's green, have the numbers after those.
	Number int `json:"number"`
}

// Summarise reports on runs of a crowd, given its rules at the start.
func Summarise(name string, c *rules.Crowd, runs []Run) Report {
	var times []float64
	r := Report{Scene: name, People: c.Layout().Agents, Evacuated: c.Layout().Agents, Runs: len(runs)}
	for _, run := range runs {
		r.Each, r.Evacuated = append(r.Each, run.Seconds), min(r.Evacuated, len(run.Departures()))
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
	r.addExits(c, runs)
	for i, line := range c.Scene().Areas(scene.Gauge) {
		var passed passage
		for _, run := range runs {
			if i < len(run.Crossings) {
				passed.add(run.Crossings[i])
			}
		}
		r.Lines = append(r.Lines, Line{lengthOf(line.Points), passed.people / float64(len(runs)), passed.flow()})
	}
	return r
}

// passage sums up, over some runs, the people who passed somewhere.
type passage struct{ people, flows, flowing float64 }

// add takes one run's times, in order.
func (p *passage) add(seconds []float64) {
	p.people += float64(len(seconds))
	if last := len(seconds) - 1; last > 0 && seconds[last] > seconds[0] {
		p.flows, p.flowing = p.flows+float64(last)/(seconds[last]-seconds[0]), p.flowing+1
	}
}

func (p *passage) flow() float64 { return p.flows / max(p.flowing, 1) }

func (r *Report) addExits(c *rules.Crowd, runs []Run) {
	m := mapExits(c, runs)
	r.Exits = m.exits
	passed, used := make([]passage, len(r.Exits)), make([]mean, len(r.Exits))
	for i, run := range runs {
		times := make([][]float64, len(passed))
		for id, p := range run.People {
			f := Fate{Run: i + 1, ID: id, Species: int(p.Species) + 1, Stage: p.Stage, Entered: Seconds(p.Entered), Left: Seconds(p.Left)}
			if f.X, f.Y = c.Coordinates(p.Place); p.IsOut() {
				exit := m.patchOf[c.Floor.CellUnder(p.Place)] - 1
				f.Exit, times[exit] = r.Exits[exit].Number, append(times[exit], f.Left)
				used[exit].add(p.Place)
			}
			r.Fates = append(r.Fates, f)
		}
		for exit, seconds := range times {
			slices.Sort(seconds)
			passed[exit].add(seconds)
		}
	}
	for i := range r.Exits {
		e := &r.Exits[i]
		if e.People, e.Flow = passed[i].people/float64(len(runs)), passed[i].flow(); used[i].count > 0 {
			e.X, e.Y = c.Coordinates(used[i].place())
		}
	}
}

// ByNumber returns the exits in the order of their numbers. Exits has them in reading order.
func (r Report) ByNumber() []Exit {
	return slices.SortedFunc(slices.Values(r.Exits), func(a, b Exit) int { return a.Number - b.Number })
}
