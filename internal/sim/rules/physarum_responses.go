package rules

import (
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// response is how one species' sensor distance, sensor angle, turn angle and speed follow the trail t under an agent.
// Each is base + gain × t^power, and the power has 16 fractional bits.
type response struct{ base, gain, power [4]int32 }

func responseOf(c *Character) response { return response{c.Base, c.Gain, c.Power} }

// motion evaluates the response, given each t^power with 16 fractional bits.
func (r response) motion(raised [4]int32) Motion {
	at := func(i int) int32 { return r.base[i] + int32(int64(r.gain[i])*int64(raised[i])/(1<<16)) }
	length := func(i int) int32 { return max(0, min(at(i), (1<<17)-1)) }
	distance, spread := length(0), at(1)
	return Motion{Front: distance, Along: fixed.Cosine(spread, distance), Across: fixed.Sine(spread, distance), TurnAngle: at(2), Speed: length(3)}
}

// responseTable is what one species' rows of Physarum.Responses were made from.
type responseTable struct {
	response
	curves [4]*curve
}

// curve is t^power for each level of t.
type curve [ResponseLevels]int32

var levelLogs = func() (logs [ResponseLevels]int64) {
	for level := 1; level < ResponseLevels; level++ {
		logs[level] = int64(fixed.Log2(uint32((level << 16) / (ResponseLevels - 1))))
	}
	return logs
}()

func newCurve(power int32) *curve {
	c := new(curve)
	for level := 1; level < ResponseLevels; level++ {
		c[level] = int32(fixed.Exp2(int32((levelLogs[level] * int64(power)) >> 16)))
	}
	return c
}

// compileResponses fills in Responses and Reach, for the plain rule. It keeps the old rules' rows, or their curves, if it can.
func (p *Physarum) compileResponses(s *scene.Scene, old *Physarum) {
	responds := !p.needed && slices.ContainsFunc(s.Species, func(sp scene.Species) bool {
		m := &sp.Slime
		return m.SensorDistance.Gain != 0 || m.SensorAngle.Gain != 0 || m.TurnAngle.Gain != 0 || m.Speed.Gain != 0
	})
	for i := range s.Species {
		if p.reachTo(p.Species[i].Motion); responds {
			p.Species[i].Sensitivity = uint32(fixed.From(1/s.Species[i].Slime.Saturation, 30+TrailFraction-p.layout.Fraction))
			p.tables = append(p.tables, old.tableFor(i, responseOf(&p.Characters[i])))
		}
	}
	if responds && old != nil && slices.Equal(p.tables, old.tables) {
		p.Responses, p.Reach = old.Responses, old.Reach
		return
	}
	p.Responses = slices.Grow(p.Responses, len(p.tables)*ResponseLevels)
	for _, t := range p.tables {
		for level := range ResponseLevels {
			row := t.motion([4]int32{t.curves[0][level], t.curves[1][level], t.curves[2][level], t.curves[3][level]})
			p.Responses = append(p.Responses, row)
			p.reachTo(row)
		}
	}
}

// tableFor returns a species' table, with each curve that these rules, which may be nil, already have.
func (p *Physarum) tableFor(species int, r response) responseTable {
	t := responseTable{response: r}
	for i, power := range r.power {
		if p != nil && species < len(p.tables) && p.tables[species].power[i] == power {
			t.curves[i] = p.tables[species].curves[i]
		} else {
			t.curves[i] = newCurve(power)
		}
	}
	return t
}

func (p *Physarum) reachTo(m Motion) {
	p.Reach = max(p.Reach, (m.Front>>SensorFraction)+2, (m.Speed>>Fraction)+2)
}
