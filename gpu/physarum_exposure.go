package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Expose shows the agents to visit so many times: where they are, and then after each further step of a copy of them.
// The trail is held still meanwhile, so the agents trace the present pattern and do not blur it. The run is not changed.
func (s *slime) Expose(steps, seed, tick int64, visit func(agents *device.Buffer)) {
	ghost := *s
	ghost.owned = nil
	defer ghost.Close()
	ghost.agents, ghost.spareAgents, ghost.visits = ghost.buffer(s.agents.Words), ghost.buffer(s.agents.Words), ghost.buffer(s.visits.Words)
	ghost.agents.CopyFrom(s.agents)
	if s.rules.Coasts {
		if ghost.velocities.Buffer = ghost.buffer(s.layout.VelocityWords); s.velocities.inUse {
			ghost.velocities.CopyFrom(s.velocities.Buffer)
		}
	}
	for visit(ghost.agents); steps > 1; steps-- {
		now := rules.NewInputs(seed, tick+steps, &scene.Point{})
		ghost.begin(&now)
		ghost.move(&now)
		visit(ghost.agents)
	}
}
