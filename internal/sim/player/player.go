// Package player runs a script on a back end. Whatever changes a run is an event at a step,
// so live play, takes and keyframes are one mechanism, and all of them replay exactly.
package player

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Options say how a script is played.
type Options struct {
	Backend rules.Backend
	// Load decodes a file that an event names while the script plays.
	Load scene.Loader
	// From, if set, is where to start in place of the beginning.
	From *Checkpoint
	// Warn is told of an event from the channel that was refused, and of a replay that does not reach the state that its file recorded.
	Warn func(message string)
}

// Checkpoint is a state, and the step of the script at which it was taken.
type Checkpoint struct {
	Step  int64
	State rules.State
}

// Player is a script in progress. Only its Events channel may be used from another goroutine.
type Player struct {
	Warn func(message string)

	script  *scene.Script
	pending []scene.Event
	time    *timeline
	engine  engine
	inputs  rules.Inputs

	events chan scene.Action
	// staged are the actions that the timeline has and the rules do not, and unstaged is the timeline without them.
	staged   []scene.Action
	unstaged timeline
	stale    bool // the rules are behind the timeline
}

// New starts a resolved script.
func New(script *scene.Script, o Options) (*Player, error) {
	p := &Player{
		Warn: o.Warn, script: script, pending: script.Events, time: newTimeline(script.Scene, scene.FullHD, o.Load),
		engine: engine{backend: o.Backend}, events: make(chan scene.Action, queuedEvents),
	}
	var err error
	if o.From != nil {
		p.pending = p.time.skip(p.pending, o.From.Step)
		err = p.engine.resume(p.time, o.From.State)
	} else if err = p.engine.follow(p.time, toStart); err == nil {
		err = p.applyDue()
	}
	if err != nil {
		p.Close()
		if msg.IsInput(err) {
			err = script.ErrorAt(scene.Event{}, err)
		}
		return nil, err
	}
	return p, nil
}

// Advance takes what the channel holds, does one step, and then the script's events that are due.
func (p *Player) Advance() error {
	p.Flush()
	t := p.time
	p.inputs = rules.NewInputs(t.scene.Seed, p.Tick(), &t.pointer)
	if !t.scene.Is3D() {
		p.inputs.From.Z, p.inputs.To.Z = 0, 0 // or the pointer would pull agents out of the plane
	}
	p.engine.sim.Step(&p.inputs)
	p.stale = t.moveTo(t.step+1) == toRules
	return p.applyDue()
}

// Close frees the simulation.
func (p *Player) Close() { p.engine.close() }

// Scene returns the parameters as they are now. It must not be changed.
func (p *Player) Scene() *scene.Scene { return p.time.scene }

// Settled returns a copy of the scene as it will be once the eases under way have ended.
func (p *Player) Settled() *scene.Scene { return p.time.settled() }

// Step is the number of steps done.
func (p *Player) Step() int64 { return p.time.step }

// Tick is the number of steps since the last restart.
func (p *Player) Tick() int64 { return p.time.step - p.time.origin }

// Morphs is the number of other scenes that the run has moved to.
func (p *Player) Morphs() int { return p.time.morphs }

// Rules returns the rules in force.
func (p *Player) Rules() rules.Rules { return p.engine.rules }

// SettledRules returns the rules of the Settled scene.
func (p *Player) SettledRules() (rules.Rules, error) {
	return rules.Compile(p.Settled(), p.engine.ground, p.engine.rules)
}

// Sim returns the simulation. An event may replace it.
func (p *Player) Sim() rules.Sim { return p.engine.sim }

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
	t.eases, t.grids, t.strokes, t.history = slices.Clip(t.eases), maps.Clone(t.grids), nil, nil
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
