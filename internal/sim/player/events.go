package player

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// An event reaches the simulation in two moves. Staging it changes the timeline, which is cheap.
// Committing compiles the rules, once for all that were staged.

// queuedEvents is how many events the channel holds before a sender must wait.
const queuedEvents = 1024

// Events is the channel that every control sends down, from any goroutine. An action that is sent
// happens before the next step, and goes into the history. One that is refused goes to Warn instead.
func (p *Player) Events() chan<- scene.Action { return p.events }

// Send sends down the channel from the player's own goroutine, which cannot wait for room and so makes it.
func (p *Player) Send(action scene.Action) {
	for {
		select {
		case p.events <- action:
			return
		default:
			p.Receive()
		}
	}
}

// Receive stages what the channel holds. Scene shows it from then on, and Rules and Sim after the next Flush.
func (p *Player) Receive() {
	for range len(p.events) {
		p.warnOf(p.stageLive(<-p.events))
	}
}

// Flush is Receive, and then brings the simulation up to date.
func (p *Player) Flush() {
	p.Receive()
	p.warnOf(p.commit())
	p.recordHistory()
}

// recordHistory hands on the events that have been committed.
func (p *Player) recordHistory() {
	for i := 0; p.record != nil && i < len(p.time.history); i++ {
		p.record(p.time.history[i])
	}
	if p.time.history = p.time.history[:0]; cap(p.time.history) > queuedEvents {
		p.time.history, p.unstaged = nil, timeline{}
	}
}

func (p *Player) warnOf(err error) {
	if err != nil {
		p.Warn(err.Error())
	}
}

// Apply does an action now, for a caller that must know whether it was taken. If not, the run goes on as it was.
func (p *Player) Apply(action scene.Action) error {
	p.Flush()
	defer p.recordHistory()
	return cmp.Or(p.stageLive(action), p.commit())
}

// StartFrom restarts from a table of agents. The history keeps it, under a name that stands for the key start.
func (p *Player) StartFrom(name string, agents scene.AgentTable) error {
	err := p.Apply(&scene.Define{Name: scene.AgentsGridName(name), Grid: agents.Grid()})
	if err == nil {
		err = p.Apply(&scene.Set{Key: "start", To: toml.String(name)})
	}
	if err != nil {
		return err
	}
	return p.Apply(new(scene.Restart))
}

// ReplaceTimeline forgets the events that are still to come, and takes up a script's, whose times count from now.
func (p *Player) ReplaceTimeline(script *scene.Script) error {
	p.script, p.pending, p.cues, p.replayed = script, script.Events, nil, 0
	p.pending = slices.Collect(p.Pending())
	for i, e := range p.pending {
		p.pending[i] = e.Later(p.time.moment())
	}
	return p.applyDue()
}

// applyDue does the script's events for this step.
func (p *Player) applyDue() (refusals error) {
	for ; len(p.pending) > 0 && p.pending[0].Step <= p.Step(); p.pending = p.pending[1:] {
		var err error
		if mark, ok := p.pending[0].Action.(*scene.Mark); ok {
			err = p.checkHash(mark)
		} else if p.pending[0].Cue != nil {
			p.cues = append(p.cues, p.pending[0])
		} else {
			_, err = p.stage(p.pending[0])
		}
		refusals = errors.Join(refusals, err)
	}
	refusals = errors.Join(refusals, p.fireCues(), p.commit())
	p.time.departed = p.time.departed || refusals != nil
	p.recordHistory()
	return refusals
}

// blame puts the place of a script's event before an error. An event from a control has no line, and needs no place.
func (p *Player) blame(line int, err error) error {
	if line == 0 {
		return err
	}
	return fmt.Errorf("%s:%d: at step %d: %w", p.script.Name, line, p.Step(), err)
}

func (p *Player) checkHash(mark *scene.Mark) error {
	if mark.Hash == "" || p.time.departed || p.script.Uncorrected {
		return nil
	}
	state, err := p.engine.sim.State()
	if hash := state.Hash(); err == nil && hash != mark.Hash {
		p.Warn(fmt.Sprintf("%s recorded the state %s at step %d, but this replay reached %s; "+
			"if the file is unedited, run throng verify on it", p.script.Name, mark.Hash, p.Step(), hash))
	}
	return err
}

// stageLive stages an action that is not the script's.
func (p *Player) stageLive(action scene.Action) error {
	if err := scene.Check(action); err != nil {
		return msg.Input(err)
	}
	c, err := p.stage(scene.Event{Action: action})
	if set, ok := action.(*scene.Set); ok && err == nil && p.Scene().Start != "" && strings.HasSuffix(set.Key, ".agents") {
		p.Warn(set.Key + ` has no effect while the agents come from the key start; set start to "" first`)
	}
	if err != nil {
		return err
	}
	switch a := action.(type) {
	case *scene.Point, *scene.Signals, *scene.Sync:
		c = toRules
	case *scene.Set:
		if a.Key == "steps_per_second" && len(p.time.levels) > 0 {
			c = toRules
		}
	case *scene.Morph:
		// A morph leaves the tempo, but a scene that the user picks or saves brings its own.
		if a.Scene.Tempo != p.time.scene.Tempo {
			err = p.stageLive(&scene.Set{Key: "tempo", To: toml.Number(a.Scene.Tempo)})
		}
	}
	p.time.departed = p.time.departed || c != toPicture
	return err
}

// stage adds an event to the timeline. One that may rebuild the state cannot wait
// for the commit, since the new state depends on the scene as it is at that moment.
func (p *Player) stage(e scene.Event) (change, error) {
	before := *p.time
	c, err := p.time.apply(e)
	if define, ok := e.Action.(*scene.Define); ok && define.Name == scene.ResumedState && !p.engine.rehearsing {
		err = p.resume(rules.State{Agents: define.Grid.Words()})
	}
	switch {
	case err != nil:
		p.time.rewind(before)
		return c, p.blame(e.Line, msg.Input(err))
	case c >= toLayout:
		if err = p.follow(c); err != nil {
			p.undo(before)
			return c, p.blame(e.Line, err)
		}
		p.staged, p.stale = p.staged[:0], false
	default:
		if len(p.staged) == 0 {
			p.unstaged = before
		}
		p.staged, p.stale = append(p.staged, e), p.stale || c == toRules
	}
	return c, nil
}

// commit compiles the staged events together. If the result is refused, it goes back
// and takes them one at a time, so that only those at fault are lost.
func (p *Player) commit() error {
	staged := p.staged
	if p.staged = staged[:0]; !p.stale {
		return nil
	}
	p.stale = false
	err := p.follow(toRules)
	switch {
	case err == nil:
		return nil
	case len(staged) == 0:
		return p.holdEases(err)
	}
	staged, departed := slices.Clone(staged), p.time.departed
	p.undo(p.unstaged)
	refusals := p.commit()
	if refusals == nil && len(staged) == 1 {
		return p.blame(staged[0].Line, err)
	}
	for _, e := range staged {
		_, err := p.stage(e)
		refusals = errors.Join(refusals, cmp.Or(err, p.commit()))
	}
	p.time.departed = departed
	return refusals
}

// holdEases stops the eases where they were a step ago, since they have led to rules that are refused.
// It does so with events, so that a take replays what was shown.
func (p *Player) holdEases(refusal error) error {
	line := 0
	for _, e := range p.easing {
		if was, err := p.uneased.Find(e.key); err == nil && changeOf(was[0]) == toRules {
			_, _ = p.time.apply(scene.Event{Action: &scene.Set{Key: e.key, To: was[0].Value()}}) // it had that value
			line = max(line, e.line)
		}
	}
	p.easing = nil
	return p.blame(line, cmp.Or(p.follow(toRules), refusal))
}

// undo returns to an earlier timeline, after the engine has tried to follow a later one.
func (p *Player) undo(to timeline) {
	p.time.rewind(to)
	p.engine.forgetGround()
	p.stale = true
}
