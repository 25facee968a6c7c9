package player

import (
	"math"
	"strings"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Need is a layout that a script comes to, and the line of the event that leads to it.
type Need struct {
	rules.Layout
	Line int
}

// Rehearse plays a resolved script's events without simulating, to find any that the run would refuse: agents that do not fit,
// a spawn inside a wall. It returns the layouts that a back end must hold. Events before a mark have happened once, and are passed over.
func Rehearse(script *scene.Script) (needs []Need, err error) {
	var p *Player
	p = newPlayer(script, Options{Backend: func(r rules.Rules) (rules.Sim, error) {
		needs = append(needs, Need{r.Layout(), p.time.line})
		return standIn{}, standIn{}.Tune(r)
	}})
	p.pending, p.time.rough = scene.Foreseen(p.pending), true
	step, mark := script.End()
	if mark != nil {
		p.pending = p.time.skip(p.pending, step)
	}
	if len(p.pending) == 0 {
		return nil, nil
	}
	opening, err := p.engine.compile(p.time)
	if err != nil {
		return nil, script.ErrorAt(0, err)
	}
	p.engine.rules, p.engine.sim, p.engine.rehearsing = opening, standIn{}, true
	for err == nil && p.nextChange() < math.MaxInt64 {
		err = p.moveTo(p.nextChange())
	}
	if err != nil && mark == nil {
		// An opening that cannot start has spoilt whichever event came first.
		if first := newPlayer(script, Options{}).tryStart(); first != nil {
			err = script.ErrorAt(0, first)
		}
	}
	return needs, err
}

// wallStops is how often a wall is tried on its way, since it may cover what it leaves clear at both ends.
const wallStops = 16

// nextChange is the next step worth trying: that of an event, of the end of an ease, or of a moving wall's next stop.
func (p *Player) nextChange() int64 {
	next := int64(math.MaxInt64)
	if len(p.pending) > 0 {
		next = p.pending[0].Step
	}
	for _, e := range p.time.eases {
		if next = min(next, e.end()); strings.HasPrefix(e.key, "wall.") {
			next = min(next, p.Step()+1+e.steps/wallStops)
		}
	}
	return next
}

// OpeningRules compiles a resolved script as it is at its first step, with what is painted then.
func OpeningRules(script *scene.Script) (rules.Rules, error) {
	p := newPlayer(script, Options{})
	p.time.skip(p.pending, 0)
	return p.engine.compile(p.time)
}

func (p *Player) tryStart() error {
	r, err := p.engine.compile(p.time)
	if err != nil {
		return err
	}
	return r.TryStart()
}

// standIn is a simulation that refuses what every back end would, and holds nothing.
type standIn struct{}

func (standIn) Step(*rules.Inputs)          {}
func (standIn) Load(rules.State)            {}
func (standIn) Close()                      {}
func (standIn) State() (rules.State, error) { return rules.State{}, nil }

func (standIn) Tune(r rules.Rules) (err error) {
	if slime := rules.SlimeOf(r); slime != nil {
		err = slime.TryBirths()
	}
	return msg.Input(err)
}
