// Package player runs a script on a back end. Whatever changes a run is an event at a step,
// so live play, takes and keyframes are one mechanism, and all of them replay exactly.
package player

import (
	"cmp"
	"iter"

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
	// Clock, if set, is the time at the start, in place of zero.
	Clock *scene.Sync
	// Warn is told of an event from the channel that was refused, and of a replay that does not reach the state that its file recorded.
	Warn func(message string)
	// Record, if set, is told of each event that has happened, in order. The player keeps none of them.
	Record func(scene.Event)
}

// Checkpoint is a state, and the step of the script at which it was taken.
type Checkpoint struct {
	Step  int64
	State rules.State
}

// Player is a script in progress. Only its Events channel may be used from another goroutine.
type Player struct {
	Warn func(message string)
	// Input, if set, is listened to before each step.
	Input Input

	record  func(scene.Event)
	script  *scene.Script // that the pending events are from
	pending []scene.Event
	cues    []scene.Event // whose step has come, and that may yet fire
	time    *timeline
	engine  engine
	inputs  rules.Inputs

	events chan scene.Action
	// staged are the events that the timeline has and the rules do not, and unstaged is the timeline without them.
	staged   []scene.Event
	unstaged timeline
	stale    bool // the rules are behind the timeline
	// easing are the eases that the last step moved on, and uneased is the scene before it.
	easing  []ease
	uneased *scene.Scene
	// replayed is the step up to which the script has its own music.
	replayed           int64
	warnedOfModulation bool
	doubted            []string
}

// New starts a resolved script.
func New(script *scene.Script, o Options) (*Player, error) {
	p := newPlayer(script, o)
	var err error
	if o.From != nil {
		p.pending = p.time.skip(p.pending, o.From.Step)
		err = p.resume(o.From.State)
	} else {
		err = p.follow(toStart)
	}
	if script.FollowsMusic() {
		p.replayed, _ = script.End()
	}
	if msg.IsInput(err) {
		err = script.ErrorAt(0, err)
	} else if err == nil {
		if o.Clock != nil {
			err = p.stageLive(o.Clock)
		}
		err = cmp.Or(err, p.applyDue())
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// resume loads a state from a file. No replay reaches one that had to be upgraded, so the history keeps it.
func (p *Player) resume(s rules.State) error {
	return p.withModulation(func(t *timeline) error {
		upgraded, err := p.engine.resume(t, s)
		if err == nil && upgraded != nil && p.script.Uncorrected {
			_, err = p.time.apply(scene.Event{Action: &scene.Define{Name: scene.ResumedState, Grid: scene.WordsGrid(upgraded)}})
		}
		return err
	})
}

func newPlayer(script *scene.Script, o Options) *Player {
	return &Player{
		Warn: o.Warn, record: o.Record, script: script, pending: script.Events, time: newTimeline(script.Scene, scene.FullHD, o.Load),
		engine: engine{backend: o.Backend}, events: make(chan scene.Action, queuedEvents),
	}
}

// Advance takes what the channel holds, does one step, and then the script's events that are due.
// If any of those is refused, it says so, and the run can go on without it.
func (p *Player) Advance() error {
	p.Receive()
	p.listen()
	p.Flush()
	if p.time.sense() == toRules {
		p.stale, p.easing = true, nil
		p.warnOf(p.commit())
	}
	if !p.time.frozen {
		p.inputs = p.time.inputs()
		p.engine.sim.Step(&p.inputs)
	}
	return p.moveTo(p.Step() + 1)
}

func (p *Player) moveTo(step int64) error {
	p.easing, p.uneased = p.time.eases, p.time.scene
	p.stale = p.time.moveTo(step) == toRules
	return p.applyDue()
}

// Close frees the simulation.
func (p *Player) Close() { p.engine.close() }

// Scene returns the parameters as they are now, with each where its modulators have it. It must not be changed.
func (p *Player) Scene() *scene.Scene { return p.time.shown() }

// BlackedOut reports whether the picture is to be black.
func (p *Player) BlackedOut() bool { return p.time.blackout }

// Frozen reports whether the agents stand still.
func (p *Player) Frozen() bool { return p.time.frozen }

// Moment returns the show's time.
func (p *Player) Moment() scene.Moment { return p.time.moment() }

// Settled returns a copy of the scene as it will be once the eases under way have ended, with its own values and not its modulators'.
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

// Dissolve appends the looks that are fading out.
func (p *Player) Dissolve(looks []scene.Faded) []scene.Faded {
	looks, _ = p.time.dissolve.at(looks, p.time.step)
	for i := range looks {
		looks[i].Scene = p.time.keepDriving(looks[i].Scene)
	}
	return looks
}

// Pending yields the script's events that are still to come.
func (p *Player) Pending() iter.Seq[scene.Event] {
	return func(yield func(scene.Event) bool) {
		for _, e := range p.cues {
			if e.Step = p.Step() + 1; !yield(e) {
				return
			}
		}
		for _, e := range p.pending {
			if _, isMark := e.Action.(*scene.Mark); !isMark && !yield(e) {
				return
			}
		}
	}
}
