package rules

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// triedAgents is how many of a species show whether it can spawn, if its agents do not take room from one another.
const triedAgents = 256

// trySpawns places the first agents of each species as spawnAll would.
func trySpawns(s *scene.Scene, ground *terrain.Map, l *Layout) error {
	spawners, err := newSpawners(s, ground)
	for kind, first := 0, 0; kind < len(spawners); kind, first = kind+1, first+l.Census[kind] {
		for id := first; id < first+min(l.Census[kind], triedAgents) && err == nil; id++ {
			_, err = spawners[kind].place(new(fixed.NewDice(s.Seed, uint32(id))))
		}
	}
	return err
}

func refusal(_ State, err error) error { return err }

// TryStart tries a few agents, unless they are listed or keep a cell each.
func (p *Physarum) TryStart() error { return p.birthplaces.try(p.Terrain) }

// TryBirths is to Births what TryStart is to Start.
func (p *Physarum) TryBirths() (err error) {
	if b := p.birthplaces; p.Respawns() && !b.tried {
		err = b.try(terrain.New(b.scene, 1))
		b.tried = err == nil
	}
	return err
}

func (b *birthplaces) try(ground *terrain.Map) error {
	if b.scene.Start != "" || b.scene.World.Exclusive {
		return b.fill(make([]uint32, b.layout.Agents*b.layout.AgentWords), ground)
	}
	return trySpawns(b.scene, ground, &b.layout)
}

// TryStart tries a few boids, unless they are listed.
func (b *Boids) TryStart() error {
	if b.scene.Start != "" {
		return refusal(b.Start())
	}
	return trySpawns(b.scene, b.Terrain, &b.layout)
}

// TryStart places every body.
func (r *Strands) TryStart() error { return refusal(r.Start()) }

// TryStart places everyone.
func (c *Crowd) TryStart() error { return refusal(c.Start()) }
