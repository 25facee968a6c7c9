package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
)

// writeSlimes packs agents as shaders/physarum/world.glsl does.
func writeSlimes(agents, tags *device.Buffer, words []uint32) {
	writeAgents(agents, tags, words, rules.SlimeWords, func(packed, a []uint32) ([]uint32, uint32) {
		return append(packed, (a[0]<<8)|(a[2]>>8)&0xff, (a[1]<<8)|a[2]&0xff), a[2] >> 16
	})
}

// Load replaces the state.
func (s *slime) Load(state rules.State) {
	memory := s.layout.Memory(state)
	agents, velocities := s.layout.Velocities(state)
	writeSlimes(s.agents, s.tags, agents)
	s.useVelocities(len(velocities) > 0)
	device.Write(s.velocities.Buffer, 0, velocities)
	s.use(&s.memory, 2*s.trail.Words, len(memory) > 0)
	s.writeCells(s.memory.Buffer, memory)
	s.writeCells(s.visits, state.Traces[s.layout.Planes*rules.SurveyBins:s.layout.TraceWords])
	if _, _, pump := s.layout.Split(state); len(pump) > 0 {
		s.tubes.load(pump)
	}
	s.load(state)
}

// State reads the state back, with the agents in id order again.
func (s *slime) State() (rules.State, error) {
	state := s.state()
	s.readAgents(s.agents, 2, func(id int, species uint32, packed []uint32) {
		x, y, a := packed[0], packed[1], state.Agents[id*rules.SlimeWords:]
		a[0], a[1], a[2] = x>>8, y>>8, ((x&0xff)<<8)|y&0xff|(species<<16)
	})
	if s.velocities.inUse {
		state.Agents = append(state.Agents, make([]uint32, s.layout.VelocityWords)...)
		_, velocities := s.layout.Velocities(state)
		s.readAgents(s.velocities.Buffer, 2, func(id int, _ uint32, velocity []uint32) { copy(velocities[2*id:], velocity) })
	}
	s.readCells(s.visits, state.Traces[s.layout.Planes*rules.SurveyBins:])
	if s.memory.inUse {
		state.Traces = append(state.Traces, make([]uint32, s.layout.MemoryWords)...)
		s.readCells(s.memory.Buffer, s.layout.Memory(state))
	}
	if _, _, pump := s.layout.Split(state); len(pump) > 0 {
		s.tubes.receive()
		copy(pump, s.tubes.Words())
	}
	return state, s.device.Err()
}
