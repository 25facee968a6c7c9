package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
)

// batch is how many agents cross to or from the device at once, which bounds the memory that crossing takes.
const batch = 1 << 16

// A tag is an agent's id, with its species above these bits.
const idBits = 28

// writeSlimes packs agents as shaders/physarum/world.glsl does. tags may be nil.
func writeSlimes(agents, tags *device.Buffer, words []uint32) {
	var packed, tagged []uint32
	for first, n := 0, len(words)/rules.SlimeWords; first < n; first += batch {
		packed, tagged = packed[:0], tagged[:0]
		for id := first; id < min(first+batch, n); id++ {
			a := words[id*rules.SlimeWords:]
			packed = append(packed, (a[0]<<8)|(a[2]>>8)&0xff, (a[1]<<8)|a[2]&0xff)
			tagged = append(tagged, uint32(id)|((a[2]>>16)<<idBits))
		}
		if device.Write(agents, 2*first, packed); tags != nil {
			device.Write(tags, first, tagged)
		}
	}
}

// eachBand visits the bands in the order in which the device holds them. rows calls its argument
// with each row of the band twice over: in scratch, and in cells, which is laid out as in a State.
func (s *slime) eachBand(cells []uint32, visit func(word int, scratch []uint32, rows func(func(banded, plain []uint32)))) {
	l, band := &s.layout, 1<<s.shape.bandShift
	scratch := make([]uint32, band*l.Height)
	for plane := range len(cells) / (l.Width * l.Height) {
		for x := 0; x < l.Width; x += band {
			visit((plane*s.pitch+x)*l.Height, scratch, func(pair func(banded, plain []uint32)) {
				for y := range l.Height {
					pair(scratch[y*band:][:band], cells[(plane*l.Height+y)*l.Width+x:][:min(band, l.Width-x)])
				}
			})
		}
	}
}

func (s *slime) writeCells(to *device.Buffer, cells []uint32) {
	s.eachBand(cells, func(word int, scratch []uint32, rows func(func(banded, plain []uint32))) {
		rows(func(banded, plain []uint32) { copy(banded, plain) })
		device.Write(to, word, scratch)
	})
}

func (s *slime) readCells(from *device.Buffer, cells []uint32) {
	s.eachBand(cells, func(word int, scratch []uint32, rows func(func(banded, plain []uint32))) {
		from.Read(word, scratch)
		rows(func(banded, plain []uint32) { copy(plain, banded) })
	})
}

// Load replaces the state.
func (s *slime) Load(state rules.State) {
	bins, memory := s.layout.Planes*rules.SurveyBins, s.layout.Memory(state)
	agents, velocities := s.layout.Velocities(state)
	writeSlimes(s.agents, s.tags, agents)
	s.useVelocities(len(velocities) > 0)
	device.Write(s.velocities.Buffer, 0, velocities)
	s.use(&s.memory, 2*s.trail.Words, len(memory) > 0)
	s.writeCells(s.memory.Buffer, memory)
	device.Write(s.histogram, 0, state.Traces[:bins])
	s.writeCells(s.trail, state.Cells)
	s.writeCells(s.visits, state.Traces[bins:s.layout.TraceWords])
	s.SortNext()
}

// State reads the state back, with the agents in id order again.
func (s *slime) State() (rules.State, error) {
	state, bins := rules.NewState(s.layout), s.layout.Planes*rules.SurveyBins
	packed, tags := make([]uint32, 2*min(batch, s.layout.Agents)), make([]uint32, min(batch, s.layout.Agents))
	var moving []uint32
	if s.velocities.inUse {
		state.Agents, moving = append(state.Agents, make([]uint32, s.layout.VelocityWords)...), make([]uint32, len(packed))
	}
	_, velocities := s.layout.Velocities(state)
	for first := 0; first < s.layout.Agents; first += batch {
		n := min(batch, s.layout.Agents-first)
		if moving != nil {
			s.velocities.Read(2*first, moving[:2*n])
		}
		s.agents.Read(2*first, packed[:2*n])
		s.tags.Read(first, tags[:n])
		for i, tag := range tags[:n] {
			// A faulty driver may return any id. The agent that goes missing then shows in a comparison.
			if id := int(tag & ((1 << idBits) - 1)); id < s.layout.Agents {
				x, y, a := packed[2*i], packed[2*i+1], state.Agents[id*rules.SlimeWords:]
				a[0], a[1], a[2] = x>>8, y>>8, ((x&0xff)<<8)|y&0xff|((tag>>idBits)<<16)
				if moving != nil {
					copy(velocities[2*id:], moving[2*i:][:2])
				}
			}
		}
	}
	s.histogram.Read(0, state.Traces[:bins])
	s.readCells(s.trail, state.Cells)
	s.readCells(s.visits, state.Traces[bins:])
	if s.memory.inUse {
		state.Traces = append(state.Traces, make([]uint32, s.layout.MemoryWords)...)
		s.readCells(s.memory.Buffer, s.layout.Memory(state))
	}
	return state, s.device.Err()
}
