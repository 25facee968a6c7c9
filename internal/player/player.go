// Package player runs a script on a back end. Whatever changes a run is an event at a step,
// so live play, takes and keyframes are one mechanism, and all of them replay exactly.
package player

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/words"
)

// Player is a script in progress.
type Player struct {
	// Warn is told when a replay does not reach the state that its file recorded.
	Warn func(message string)

	script  *scene.Script
	pending []scene.Event
	time    *timeline
	backend rules.Backend

	ground  *terrain.Map
	drawn   *scene.Scene   // the scene whose regions are on the ground
	painted []*scene.Paint // and the strokes
	rules   rules.Rules
	sim     rules.Sim
	turn    rules.Turn
}

// Checkpoint is a state, and the step of the script at which it was taken.
type Checkpoint struct {
	Step  int64
	State rules.State
}

// New starts a resolved script from its beginning or, if from is not nil, from a checkpoint.
func New(script *scene.Script, backend rules.Backend, from *Checkpoint, warn func(string)) (*Player, error) {
	p := &Player{Warn: warn, script: script, pending: script.Events, time: newTimeline(script.Scene, scene.FullHD), backend: backend}
	var err error
	if from != nil {
		err = p.resume(from)
	} else if err = p.follow(toStart); err == nil {
		err = p.applyDue()
	}
	if err != nil {
		p.Close()
		if fault.IsInput(err) {
			err = script.Blame(scene.Event{}, err)
		}
		return nil, err
	}
	return p, nil
}

func (p *Player) resume(from *Checkpoint) error {
	p.pending = p.time.skip(p.pending, from.Step)
	r, err := p.compile()
	if err != nil {
		return err
	}
	s, l := from.State, r.Layout()
	if len(s.Agents) != l.Agents*l.AgentWords || int64(len(s.Cells)) != l.Cells() || len(s.Traces) != l.TraceWords {
		return fault.Inputf("the state does not fit the scene that it came with; use an unedited copy")
	}
	if err := r.Check(s); err != nil {
		return fault.Inputf("%w; use an unedited copy", err)
	}
	return p.replace(r, func() (rules.State, error) { return s, nil })
}

// Scene returns the parameters as they are now. It must not be changed.
func (p *Player) Scene() *scene.Scene { return p.time.scene }

// Settled returns a copy of the scene as it will be once the eases under way have ended.
func (p *Player) Settled() *scene.Scene { return p.time.settled() }

// Step is the number of steps done.
func (p *Player) Step() int64 { return p.time.step }

// Tick is the number of steps since the last restart.
func (p *Player) Tick() int64 { return p.time.step - p.time.origin }

// Rules returns the rules in force.
func (p *Player) Rules() rules.Rules { return p.rules }

// Sim returns the simulation. An event may replace it.
func (p *Player) Sim() rules.Sim { return p.sim }

// Pointer returns the gesture in force.
func (p *Player) Pointer() scene.Point { return p.time.pointer }

// Strokes returns the strokes of the brush that are on the ground.
func (p *Player) Strokes() []*scene.Paint { return p.time.strokes }

// History returns the events so far.
func (p *Player) History() []scene.Event { return p.time.history }

// Dissolve returns the scene whose look is fading out, or nil, and how far the present look has replaced it.
func (p *Player) Dissolve() (before *scene.Scene, share float64) {
	if d := &p.time.dissolve; d.before != nil {
		return d.before, d.progress(p.time.step)
	}
	return nil, 1
}

// Forecast returns a function that gives the scene at later and later steps, without simulating them.
func (p *Player) Forecast() func(step int64) *scene.Scene {
	t, pending := *p.time, p.pending
	t.eases, t.grids, t.strokes, t.history = slices.Clone(t.eases), maps.Clone(t.grids), nil, nil
	return func(step int64) *scene.Scene {
		pending = t.skip(pending, step)
		return t.scene
	}
}

// Script returns what leads to this moment and on from it, with a mark at this step.
func (p *Player) Script(mark *scene.Mark) *scene.Script {
	events := append(slices.Clone(p.time.history), scene.Event{Step: p.Step(), Action: mark})
	return &scene.Script{Name: p.script.Name, Scene: p.script.Scene, Events: append(events, withoutMarks(p.pending)...)}
}

func withoutMarks(events []scene.Event) []scene.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e scene.Event) bool {
		_, isMark := e.Action.(*scene.Mark)
		return isMark
	})
}

// Advance does one step, and then the events that are due.
func (p *Player) Advance() error {
	t := p.time
	p.turn = rules.NewTurn(t.scene.Seed, p.Tick(), &t.pointer)
	p.sim.Step(&p.turn)
	if err := p.follow(t.moveTo(t.step + 1)); err != nil {
		return err
	}
	return p.applyDue()
}

func (p *Player) applyDue() error {
	for len(p.pending) > 0 && p.pending[0].Step <= p.Step() {
		e := p.pending[0]
		p.pending = p.pending[1:]
		if mark, ok := e.Action.(*scene.Mark); ok {
			if err := p.check(mark); err != nil {
				return err
			}
		} else if _, err := p.do(e.Action); err != nil {
			return fmt.Errorf("at step %d: %w", e.Step, err)
		}
	}
	return nil
}

func (p *Player) check(mark *scene.Mark) error {
	if mark.Hash == "" {
		return nil
	}
	state, err := p.sim.State()
	if hash := state.Hash(); err == nil && hash != mark.Hash {
		p.Warn(fmt.Sprintf("%s recorded the state %s at step %d, but this replay reached %s; "+
			"if the file is unedited, run throng verify on it", p.script.Name, mark.Hash, p.Step(), hash))
	}
	return err
}

// Apply does an action now. If it fails, the run goes on as it was.
func (p *Player) Apply(action scene.Action) error {
	c, err := p.do(action)
	if _, gesture := action.(*scene.Point); err == nil && (gesture || c != toPicture) {
		p.pending = withoutMarks(p.pending) // the run has left the path that they recorded
	}
	return err
}

// DropTimeline forgets the events that are still to come, and takes up others, whose steps count from now.
func (p *Player) DropTimeline(others []scene.Event) error {
	p.pending = withoutMarks(others)
	for i := range p.pending {
		p.pending[i].Step += p.Step()
	}
	return p.applyDue()
}

func (p *Player) do(action scene.Action) (change, error) {
	before := *p.time
	before.eases = slices.Clone(before.eases)
	c, err := p.time.apply(action)
	if err = fault.Input(err); err == nil {
		err = p.follow(c)
	}
	if err != nil {
		for _, e := range p.time.history[len(before.history):] {
			if _, defines := e.Action.(*scene.Define); defines {
				before.history = append(before.history, e)
			}
		}
		*p.time, p.drawn = before, nil
		_ = p.follow(toRules) // these rules held a moment ago
	}
	return c, err
}

// follow brings the simulation into line with the timeline.
func (p *Player) follow(c change) error {
	if c == toPicture {
		return nil
	}
	r, err := p.compile()
	switch {
	case err != nil:
		return err
	case c == toStart:
		return p.replace(r, r.Start)
	case r.Layout() != p.rules.Layout():
		return p.replace(r, func() (rules.State, error) {
			state, err := p.sim.State()
			if err != nil {
				return state, err
			}
			return r.Adopt(p.rules, state)
		})
	}
	p.rules = r
	return p.sim.Tune(r)
}

func (p *Player) compile() (rules.Rules, error) {
	s, strokes := p.time.scene, p.time.strokes
	continues := len(strokes) >= len(p.painted) && (len(p.painted) == 0 || strokes[0] == p.painted[0])
	if p.drawn == nil || !continues || !s.SameGround(p.drawn) {
		p.ground, p.painted = rules.Terrain(s), nil
	}
	for _, stroke := range strokes[len(p.painted):] {
		p.ground.Paint(stroke)
	}
	p.drawn, p.painted = s, strokes
	r, err := rules.Compile(s, p.ground, p.rules)
	return r, fault.Input(err)
}

// replace loads a new state, into a new simulation if the layout has changed.
func (p *Player) replace(r rules.Rules, state func() (rules.State, error)) (err error) {
	sim := p.sim
	if sim != nil && r.Layout() == p.rules.Layout() {
		err = sim.Tune(r)
	} else if err = fitMemory(r.Layout()); err == nil {
		sim, err = p.backend(r)
	}
	if err != nil {
		return err
	}
	s, err := state()
	if err != nil {
		if sim != p.sim {
			sim.Close()
		}
		return fault.Input(err)
	}
	if sim.Load(s); sim != p.sim {
		p.Close()
	}
	if p.rules, p.sim = r, sim; r.Layout().Bytes() > 4<<20 {
		debug.FreeOSMemory() // the steps allocate nothing, so the collector would never come for the state's copy
	}
	return nil
}

// fitMemory refuses a state that the memory cannot hold, along with a back end's working copies of it.
func fitMemory(l rules.Layout) error {
	if need, free := 4*l.Bytes(), host.FreeMemory(); free > 0 && need > free {
		return fault.Inputf("this needs about %s of memory, but %s is free; try fewer --agents or a smaller --size", words.Bytes(need), words.Bytes(free))
	}
	return nil
}

// Close frees the simulation.
func (p *Player) Close() {
	if p.sim != nil {
		p.sim.Close()
		p.sim = nil
	}
}
