package player

import (
	"math"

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
		return standIn{r.Layout()}, standIn{}.Tune(r)
	}})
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
	p.engine.rules, p.engine.sim = opening, standIn{opening.Layout()}
	for err == nil && p.nextChange() < math.MaxInt64 {
		err = p.moveTo(p.nextChange())
	}
	if err != nil && mark == nil {
		// An opening that cannot start has spoilt whichever event came first.
		if _, first := newPlayer(script, Options{}).start(); first != nil {
			err = script.ErrorAt(0, first)
		}
	}
	return needs, err
}

// nextChange is the step of the next event, or that at which an ease ends before it.
func (p *Player) nextChange() int64 {
	next := int64(math.MaxInt64)
	if len(p.pending) > 0 {
		next = p.pending[0].Step
	}
	for _, e := range p.time.eases {
		next = min(next, e.end())
	}
	return next
}

func (p *Player) start() (rules.State, error) {
	r, err := p.engine.compile(p.time)
	if err != nil {
		return rules.State{}, err
	}
	return r.Start()
}

// standIn is a simulation that refuses what every back end would, and holds nothing.
type standIn struct{ layout rules.Layout }

func (standIn) Step(*rules.Inputs)            {}
func (standIn) Load(rules.State)              {}
func (standIn) Close()                        {}
func (s standIn) State() (rules.State, error) { return rules.NewState(s.layout), nil }

func (standIn) Tune(r rules.Rules) (err error) {
	if slime, ok := r.(*rules.Physarum); ok {
		_, err = slime.Births()
	}
	return msg.Input(err)
}
