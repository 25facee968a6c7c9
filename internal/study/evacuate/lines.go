package evacuate

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// gauges times people across a scene's lines. Between two looks, a person is taken to walk straight.
type gauges struct {
	// crossed has the second of each person's first crossing of each line, or zero.
	crossed [][]float64
	was     []rules.Person
	tick    int64
}

// isTimed holds for half a metre beyond an exit too, so that a line across a green doorway counts those who leave by it.
func isTimed(p rules.Person) bool {
	return p.Stage == rules.Inside || p.Stage == rules.Leaving && p.Beyond.Length() < rules.Metre/2
}

// isDone reports whether nobody can still cross a line.
func (g *gauges) isDone() bool { return !slices.ContainsFunc(g.was, isTimed) }

func (g *gauges) observe(s Sight) {
	lines := s.Crowd.Scene().Areas(scene.Gauge)
	if s.Tick < g.tick {
		*g = gauges{} // the timeline has restarted the run
	}
	for i, line := range lines {
		if i == len(g.crossed) {
			g.crossed = append(g.crossed, make([]float64, len(s.People)))
		}
		for id, was := range g.was {
			p := s.People[id]
			if !isTimed(was) || g.crossed[i][id] > 0 || !line.Applies(int(p.Species)) {
				continue
			}
			if share, crosses := crossing(s.Crowd, line.Points, was.Place.Plus(was.Beyond), p.Place.Plus(p.Beyond)); crosses {
				g.crossed[i][id] = max(Seconds(g.tick)+share*Seconds(s.Tick-g.tick), 1e-9)
			}
		}
	}
	if g.tick = s.Tick; len(lines) > 0 {
		g.was = append(g.was[:0], s.People...)
	}
}

// crossing is the share of a move at which it meets a line.
func crossing(c *rules.Crowd, points []float64, from, to rules.Vector) (share float64, crosses bool) {
	x, y := c.Coordinates(from)
	endX, endY := c.Coordinates(to)
	dx, dy := endX-x, endY-y
	for ; len(points) >= 4; points = points[2:] {
		ax, ay, alongX, alongY := points[0]-x, points[1]-y, points[2]-points[0], points[3]-points[1]
		turn := dx*alongY - dy*alongX
		if share, along := (ax*alongY-ay*alongX)/turn, (ax*dy-ay*dx)/turn; share >= 0 && share <= 1 && along >= 0 && along <= 1 {
			return share, true
		}
	}
	return 0, false
}

func (g *gauges) crossings() (all [][]float64) {
	for _, seconds := range g.crossed {
		all = append(all, slices.DeleteFunc(slices.Sorted(slices.Values(seconds)), func(second float64) bool { return second == 0 }))
	}
	return all
}

func lengthOf(points []float64) (length float64) {
	for ; len(points) >= 4; points = points[2:] {
		length += math.Hypot(points[2]-points[0], points[3]-points[1])
	}
	return length
}
