package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/tubes"
)

// slimeTubes is the tubes' state, which is on the CPU, and its way to and from the device.
type slimeTubes struct {
	tubes.Pump
	survey, levels *device.Buffer
	reading        device.Reading // of a survey, until it has been received
}

func (t *slimeTubes) load(words []uint32) {
	t.reading = nil
	t.Load(words)
	device.Write(t.levels, 0, t.Levels())
}

func (t *slimeTubes) receive() {
	if t.reading != nil {
		t.reading.Wait()
		t.reading = nil
	}
}

// inColony runs a pass that includes shaders/physarum/colony.glsl.
func (s *slime) inColony(file string, work device.Work, more ...device.Binding) {
	var room [10]device.Binding
	bindings := append(room[:0], s.constants.As("Rules"), s.inputs.As("Inputs"), s.ground.As("terrain"), s.claims.As("crowd"), s.tubes.levels.As("levels"), s.trail.As("trail"))
	s.device.Run(device.Compute(file, s.world), work, append(bindings, more...)...)
}

// grow lets agents die and divide. The grid's scan ranks the free ids and the parents, and its ranks list the parents.
func (s *slime) grow() {
	d, g, all, children := s.device, s.grid, device.Each(s.layout.Agents, 24), s.spareAgents.As("children")
	constants, inputs := s.constants.As("Rules"), s.inputs.As("Inputs")
	s.claims.Clear()
	s.cradles.Clear()
	d.Run(device.Compute("physarum/muster.comp", s.world), all,
		constants, inputs, s.agents.As("agents"), s.tags.As("tags"), s.visits.As("visits"), s.claims.As("crowd"), g.counts().As("counts"))
	s.inColony("physarum/divide.comp", all, s.agents.As("agents"), s.tags.As("tags"), children, s.cradles.As("cradles"))
	d.Run(device.Compute("physarum/enrol.comp", s.counted), all, constants, inputs, children, s.cradles.As("cradles"), g.counts().As("counts"))
	g.scan()
	d.Run(device.Compute("physarum/queue.comp", s.counted), all, s.tags.As("tags"), g.starts().As("starts"), g.ranks.As("parents"))
	d.Run(device.Compute("physarum/bear.comp", s.counted), all, constants, g.starts().As("starts"), g.ranks.As("parents"), children, s.agents.As("agents"), s.tags.As("tags"))
}

// pumpTubes does the part of their round that is due.
func (s *slime) pumpTubes(now *rules.Inputs) {
	switch t := s.tubes; {
	case tubes.IsSurveyDue(now.Tick):
		t.receive()
		t.Surveyed(s.rules.Tubes)
		device.Write(t.levels, 0, t.Levels())
		s.surveyTubes()
		t.reading = t.survey.StartRead(0, t.Survey)
	case tubes.IsAdaptingDue(now.Tick):
		t.receive()
		t.Adapt(s.rules.Tubes, now.Key)
	}
}

func (s *slime) surveyTubes() {
	s.inColony("physarum/survey_tubes.comp", device.Each(s.rules.Tubes.Nodes(), 8*s.layout.Grain), s.tubes.survey.As("survey"))
}
