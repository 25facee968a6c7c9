package player

import (
	"runtime/debug"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// engine keeps a simulation in line with a timeline: it draws the ground, compiles the rules and loads the state.
type engine struct {
	backend rules.Backend
	rules   rules.Rules
	sim     rules.Sim
	// rehearsing makes no state, and only tries whether one could be made.
	rehearsing bool
	// doubts are about the last start, until the player has told of them.
	doubts []string

	ground *terrain.Map
	// The ground holds this scene's regions, and so many of the strokes made after so many wipes.
	drawn          *scene.Scene
	painted, wipes int
}

// follow brings the simulation into line with the timeline, after a change to the rules or a deeper one.
func (e *engine) follow(t *timeline, c change) error {
	r, err := e.compile(t)
	switch {
	case err != nil:
		return err
	case e.rehearsing && (c == toStart || r.Layout() != e.rules.Layout()):
		return e.replace(r, func() (rules.State, error) { return rules.State{}, r.TryStart() })
	case c == toStart:
		return e.replace(r, func() (rules.State, error) {
			state, err := r.Start()
			if crowd, ok := r.(*rules.Crowd); ok && err == nil {
				e.doubts = crowd.Doubts(state)
			}
			return state, err
		})
	case r.Layout() != e.rules.Layout():
		return e.replace(r, func() (rules.State, error) {
			state, err := e.sim.State()
			if err != nil {
				return state, err
			}
			return r.Adopt(e.rules, state)
		})
	}
	e.rules = r
	return e.sim.Tune(r)
}

// resume loads a state from a file. If that had to be upgraded, it returns the agents as the file had them.
func (e *engine) resume(t *timeline, s rules.State) (upgraded []uint32, err error) {
	r, err := e.compile(t)
	if err != nil {
		return nil, err
	}
	if crowd, ok := r.(*rules.Crowd); ok && crowd.IsOfFirstRelease(s) {
		upgraded, s = s.Agents, crowd.Upgrade(s)
	}
	if !r.Layout().Holds(s) {
		return nil, msg.Inputf("the state does not fit the scene that it came with; use an unedited copy")
	}
	if err := r.Check(s); err != nil {
		return nil, msg.Inputf("%w; use an unedited copy", err)
	}
	return upgraded, e.replace(r, func() (rules.State, error) { return s, nil })
}

func (e *engine) compile(t *timeline) (rules.Rules, error) {
	s := t.shown()
	if e.drawn == nil || t.wipes != e.wipes || !s.SameGround(e.drawn) {
		if err := fitMemory(rules.GroundBytes(s)); err != nil {
			return nil, err
		}
		e.ground, e.painted = rules.Terrain(s), 0
	}
	for _, stroke := range t.strokes[e.painted:] {
		e.ground.Paint(stroke)
	}
	e.drawn, e.painted, e.wipes = s, len(t.strokes), t.wipes
	r, err := rules.Compile(s, e.ground, e.rules)
	return r, msg.Input(err)
}

// forgetGround has the next compile draw the ground anew.
func (e *engine) forgetGround() { e.drawn = nil }

// replace loads a new state, into a new simulation if the layout has changed.
func (e *engine) replace(r rules.Rules, state func() (rules.State, error)) (err error) {
	sim := e.sim
	if sim != nil && r.Layout() == e.rules.Layout() {
		err = sim.Tune(r)
	} else if err = fitMemory(r.Layout().Bytes()); err == nil {
		sim, err = e.backend(r)
	}
	if err != nil {
		return err
	}
	s, err := state()
	if err != nil {
		if sim != e.sim {
			sim.Close()
		}
		return msg.Input(err)
	}
	if sim.Load(s); sim != e.sim {
		e.close()
	}
	if e.rules, e.sim = r, sim; r.Layout().Bytes() > 4<<20 && !e.rehearsing {
		debug.FreeOSMemory() // the steps allocate nothing, so the collector would never come for the state's copy
	}
	return nil
}

// fitMemory refuses a state or a ground that the memory cannot hold, along with a back end's working copies of it.
func fitMemory(bytes int64) error {
	if need, free := 4*bytes, host.FreeMemory(); free > 0 && need > free {
		return msg.NoRoomf("this needs about %s of memory, but %s is free; try fewer --agents or a smaller --size", msg.Bytes(need), msg.Bytes(free))
	}
	return nil
}

func (e *engine) close() {
	if e.sim != nil {
		e.sim.Close()
		e.sim = nil
	}
}
