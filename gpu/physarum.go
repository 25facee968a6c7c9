package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/sim/rules"
)

// slime is a flat Physarum on the device.
type slime struct {
	planes
	claims, cradles                     *device.Buffer
	responses, rich                     *device.Buffer
	masks                               mirror
	velocities, spareVelocities, memory optional
	tubes                               *slimeTubes

	copiedResponses *rules.Motion
	table           []response // on its way to the device

	counted device.Defines // world, with the number of agents
	passes  slimePasses
}

func newSlime(d *device.Device, r *rules.Physarum) *slime {
	s, l := &slime{planes: newPlanes(d, r, 2)}, r.Layout()
	cells, bins := s.pitch*l.Height, (s.pitch>>s.shape.tileShift)*(((l.Height-1)>>s.shape.tileShift)+1)
	s.responses = s.buffer(l.Planes * rules.ResponseLevels * device.WordsIn[response]())
	s.claims, s.cradles = s.buffer(l.Variant*cells), s.buffer(int(rules.Flag(l.Grows))*cells)
	s.rich = s.buffer(device.WordsIn[richConstants]())
	s.velocities.Buffer, s.spareVelocities.Buffer, s.memory.Buffer = s.buffer(1), s.buffer(1), s.buffer(1)
	s.tubes = &slimeTubes{survey: s.buffer(l.TubeWords / 4), levels: s.buffer(l.TubeWords / 4)}
	if l.Grows {
		bins = 2 * l.Agents
	}
	s.grid, s.counted = s.newGrid(l.Agents, bins), s.world.With("AGENTS", l.Agents)
	return s
}

// Step advances the slime by one tick.
func (s *slime) Step(now *rules.Inputs) {
	s.begin(now)
	s.useVelocities(s.rules.Coasts)
	if s.isSortDue() && !s.layout.Grows {
		s.sort("physarum/count.comp", "physarum/scatter.comp", s.sortVelocities)
	}
	if s.move(now); s.layout.Grows && rules.Divides(now.Tick) {
		s.grow()
	}
	s.layTrail()
	if s.finish(now.Tick); s.rules.Tubes != nil {
		s.pumpTubes(now)
	}
	if s.use(&s.memory, 2*s.trail.Words, now.Remembers != 0); s.memory.inUse {
		s.remember()
	}
}

func (s *slime) move(now *rules.Inputs) {
	switch p := &s.passes; {
	case now.HasWaves():
		s.moveRichly(p.generalRich)
	case s.rules.IsRich(now):
		s.moveRichly(s.leanOrGeneral(now, p.leanRich, p.generalRich))
	default:
		s.senseRotate(s.leanOrGeneral(now, p.leanMove, p.generalMove))
	}
}

// senseRotate moves the agents, and counts their visits. Under exclusion they first claim cells, and a second pass grants their wishes.
func (s *slime) senseRotate(move device.Shader) {
	l := &s.layout
	// Besides the agents, it reads the trail, and reads and writes the visits.
	work := device.Work{Items: (l.Agents + 3) / 4, Bytes: 20*int64(l.Agents) + 12*int64(min(l.PlaneCells(), l.Agents))}
	var room [10]device.Binding
	bindings := append(room[:0], s.constants.As("Rules"), s.inputs.As("Inputs"), s.agents.As("agents"), s.tags.As("tags"), s.trail.As("trail"),
		s.ground.As("terrain"), s.responses.As("responses"), s.births.As("births"))
	if s.visits.Clear(); !s.rules.Exclusive {
		s.device.Run(move, work, append(bindings, s.visits.As("visits"))...)
		return
	}
	s.claims.Clear()
	s.device.Run(move, work, append(bindings, s.spareAgents.As("wishes"), s.claims.As("claims"))...)
	s.exclude()
	s.agents, s.spareAgents = s.spareAgents, s.agents
}

// exclude grants the wishes in the spare agents.
func (s *slime) exclude() {
	s.inColony("physarum/exclude.comp", device.Each(s.layout.Agents, 36), s.agents.As("agents"), s.tags.As("tags"), s.spareAgents.As("wishes"), s.visits.As("visits"))
}

func (s *slime) layTrail() {
	if s.feed(); s.rules.Saturates() {
		s.saturate()
	}
	s.diffuseDecay(s.fastest(s.passes.blurs))
}

// Tune swaps in rules of the same layout.
func (s *slime) Tune(tuned rules.Rules) error {
	r := tuned.(*rules.Physarum)
	if err := s.tune(r, writeSlimes); err != nil {
		return err
	}
	s.copyResponses()
	s.copyRich()
	if features := featuresOf(r); features != s.passes.features {
		s.passes = s.passesFor(features)
	}
	return s.device.Err()
}

// response is a Motion as shaders/physarum/move.glsl fetches it, at one go.
type response [4]int32

func responseOf(m rules.Motion) response {
	return response{(m.Front << 9) | (m.Speed >> 9), (m.Along << 9) | (m.Speed & 511), m.Across, m.TurnAngle}
}

func (s *slime) copyResponses() {
	switch r := s.rules; {
	case r.Responses == nil:
		// Shaders then read each species' first row.
		for kind := range r.Species {
			s.table = append(s.table[:0], responseOf(r.Species[kind].Motion))
			device.Write(s.responses, kind*rules.ResponseLevels*device.WordsIn[response](), s.table)
		}
		s.copiedResponses = nil
	case s.copiedResponses != &r.Responses[0]:
		s.table = s.table[:0]
		for _, m := range r.Responses {
			s.table = append(s.table, responseOf(m))
		}
		device.Write(s.responses, 0, s.table)
		s.copiedResponses = &r.Responses[0]
	}
}

// Buffers says where the state is now.
func (s *slime) Buffers() draw.Buffers {
	b := s.buffers()
	b.Slime.Masks, b.Slime.Memory, b.Slime.Remembered, b.Slime.Sim = s.masks.Buffer, s.memory.Buffer, s.memory.inUse, s
	return b
}
