package evacuate

import (
	"fmt"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/floor"
	"github.com/throng/throng/internal/sim/rules"
)

const (
	// patience is the steps without progress after which a crowd counts as jammed.
	patience = 30 * scene.CrowdSteps
	// endurance is the steps in which somebody must leave, beyond the longest walk, however busy the rest look.
	endurance = 600 * scene.CrowdSteps
)

// watch decides when a run has jammed.
type watch struct {
	run       *runner.Runner
	lastEvent int64
	// marks are the people as they were when each last made progress.
	marks []rules.Person
	floor *floor.Floor
	// moved and left are the steps at which somebody last did.
	moved, left int64
	out         int
	walk        int64 // in steps: the longest, since somebody left
}

func newWatch(r *runner.Runner) *watch {
	return &watch{run: r, lastEvent: r.Show().Script.Length(), marks: make([]rules.Person, r.Rules().Layout().Agents), left: r.Step()}
}

// jam says where people are stuck, once they are.
func (w *watch) jam(s Sight) string {
	c, step, out := s.Crowd, w.run.Step(), s.Out()
	if out != w.out || step < w.lastEvent {
		w.out, w.left, w.walk = out, step, 0
	}
	if c.Floor != w.floor || step < w.lastEvent {
		w.floor, w.moved = c.Floor, step
	}
	var interval int64
	for _, inlet := range c.Inlets {
		if inlet.Rate > 0 {
			interval = max(interval, rules.Due/int64(inlet.Rate))
		}
	}
	for id, p := range s.People {
		wait := int64(c.DelayOf(uint32(id), p.Species))
		// To be progress, and no mere fidgeting, a move must be a metre, or a good part of what someone very slow can do.
		stride := min(rules.Metre, c.SpeedOf(uint32(id), &p)*patience/2)
		if mark := &w.marks[id]; p.Stage != mark.Stage || p.Place.Minus(mark.Place).Length() > stride || p.Stage == rules.Inside && s.Tick < int64(p.Entered)+wait {
			*mark, w.moved = p, step
		}
		if cost := costOf(c, id, p); p.Stage == rules.Inside && cost != floor.Unreachable {
			w.walk = max(w.walk, wait+4*((cost<<c.Floor.Fraction)/floor.Stride)/int64(max(c.SpeedOf(uint32(id), &p), 1)))
		}
	}
	switch {
	case step-w.moved > patience+interval:
		return stuck(s)
	case step-w.left > endurance+w.walk+interval: // modulators, repeats and a freeze may never end, and can look like progress for ever
		return fmt.Sprintf("%d are not out, and nobody has left for %d s", len(s.People)-out, endurance/scene.CrowdSteps)
	}
	return ""
}

func costOf(c *rules.Crowd, id int, p rules.Person) int64 {
	return int64(c.RouteOf(uint32(id), p.Species).Costs[c.Floor.CellUnder(p.Place)])
}

// stuck names the person who is nearest to an exit.
func stuck(s Sight) string {
	c, inside, who := s.Crowd, 0, "all are sealed off from every exit, and one"
	foremost, nearest := rules.Vector{}, int64(floor.Unreachable+1)
	for id, p := range s.People {
		if p.Stage != rules.Inside {
			continue
		}
		if inside++; costOf(c, id, p) < nearest {
			foremost, nearest = p.Place, costOf(c, id, p)
		}
		if c.CanLeave(uint32(id), &p) {
			who = "the foremost"
		}
	}
	if inside == 0 {
		return fmt.Sprintf("%d never came in, since their sources are shut or covered", len(s.People)-s.Out())
	}
	return fmt.Sprintf("%d still inside made no progress for %d s; %s is at %s", inside, patience/scene.CrowdSteps, who, c.Where(foremost))
}
