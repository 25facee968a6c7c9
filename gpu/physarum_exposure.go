package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Expose shows the agents to visit so many times: where they are, and then after each further step of a copy of the slime.
// So a long exposure is a picture of one state, like any other, and the run is not changed.
func (s *slime) Expose(steps, seed, tick int64, visit func(agents *device.Buffer)) {
	ghost := *s
	ghost.owned = nil
	defer ghost.Close()
	ghost.agents, ghost.spareAgents, ghost.visits = ghost.buffer(s.agents.Words), ghost.buffer(s.agents.Words), ghost.buffer(s.visits.Words)
	ghost.trail, ghost.spareTrail = ghost.buffer(s.trail.Words), ghost.buffer(s.trail.Words)
	ghost.agents.CopyFrom(s.agents)
	ghost.trail.CopyFrom(s.trail)
	if s.rules.Coasts {
		if ghost.velocities.Buffer = ghost.buffer(s.layout.VelocityWords); s.velocities.inUse {
			ghost.velocities.CopyFrom(s.velocities.Buffer)
		}
	}
	visit(ghost.agents)
	for step := range steps - 1 {
		now := rules.NewInputs(seed, tick+step, &scene.Point{})
		ghost.begin(&now)
		ghost.move(&now)
		ghost.layTrail()
		visit(ghost.agents)
	}
}
