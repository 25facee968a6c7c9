package rules

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/tubes"
)

// Dead is added to the species of an agent that is not alive. A birth may take its id.
const Dead = 8

// Growth is how agents are born and die. Its twin is in shaders/slime/world.glsl.
type Growth struct {
	Rate            uint32 // a fixed.Share
	Sparse, Crowded int32
	// The MulHigh of a trail and Body is how much of a whole tube it is, out of 255.
	Body uint32
}

// Divides reports whether agents are born and die in a step, if they ever do.
func Divides(tick uint32) bool { return tick%3 == 2 }

func (p *Physarum) compileGrowth(s *scene.Scene) {
	if p.layout.Grows = s.Growth.Active; !s.Growth.Active {
		return
	}
	// A whole tube has the trail of an agent to every ten cells.
	kept := min(s.Trail.Keep, 0.99)
	body := amount(&s.Trail, s.Species[0].Slime.Deposit*kept/(1-kept)/10)
	p.Growth = Growth{fixed.Share(s.Growth.Rate), int32(s.Growth.Sparse), int32(s.Growth.Crowded), uint32((255 << 32) / int64(max(body, 256)))}
	if s.Tubes.Active {
		p.Tubes = tubes.NewRules(s, p.Terrain.Crumbs)
		p.layout.Grain, p.layout.TubeWords = int(p.Tubes.Grain), p.Tubes.Words()
	}
}

// bury leaves alive only those that the scene starts with: the first of each species.
func (b *birthplaces) bury(agents []uint32) {
	for kind, first := 0, 0; kind < b.layout.Planes; kind, first = kind+1, first+b.layout.Census[kind] {
		for id := first + b.scene.Living(kind); id < first+b.layout.Census[kind]; id++ {
			agents[id*SlimeWords+2] |= Dead << 16
		}
	}
}

func isDead(agent []uint32) bool { return (agent[2]>>16)&Dead != 0 }
