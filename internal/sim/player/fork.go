package player

import (
	"slices"

	"github.com/throng/throng/internal/scene"
)

// IsSteady reports whether the scene and the ground will stay as they are: only the pointer has anything still to do.
func (p *Player) IsSteady() bool {
	for e := range p.Pending() {
		if _, points := e.Action.(*scene.Point); !points || e.Cue != nil && e.Cue.On != "" {
			return false
		}
	}
	return len(p.time.eases)+len(p.time.levels) == 0 && p.Input == nil && !p.time.frozen && p.time.dissolve.looks == nil
}

// Fork returns a copy of a run that IsSteady. It goes on by itself from here, and records nothing.
func (p *Player) Fork() (*Player, error) {
	state, err := p.Sim().State()
	if err != nil {
		return nil, err
	}
	time := *p.time
	time.history = nil
	fork := &Player{script: p.script, pending: slices.Collect(p.Pending()), time: &time, engine: p.engine}
	if fork.engine.sim, err = p.engine.backend(p.Rules()); err != nil {
		return nil, err
	}
	fork.engine.sim.Load(state)
	return fork, nil
}
