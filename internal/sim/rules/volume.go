package rules

import (
	"fmt"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Volume is the rules of slime in three dimensions.
type Volume struct{ *Physarum }

// SlimeOf returns the rules of slime, flat or not, or nil for those of another model.
func SlimeOf(r Rules) *Physarum {
	if v, ok := r.(*Volume); ok {
		return v.Physarum
	}
	p, _ := r.(*Physarum)
	return p
}

// SporeWords is the size of a Spore in a State: its place, and then 16 bits for each part of its heading, and for its species.
const SporeWords = 5

// Spore is an agent of slime in 3D. Its heading is a unit.
type Spore struct {
	Place, Heading Vector
	Species        int32
}

// ReadSpore unpacks one.
func ReadSpore(words []uint32) Spore {
	return Spore{
		Vector{X: int32(words[0]), Y: int32(words[1]), Z: int32(words[2])},
		Vector{X: int32(int16(words[3])), Y: int32(words[3]) >> 16, Z: int32(int16(words[4]))}, int32(words[4] >> 16),
	}
}

// Put is the inverse of ReadSpore.
func (s Spore) Put(words []uint32) {
	words[0], words[1], words[2] = uint32(s.Place.X), uint32(s.Place.Y), uint32(s.Place.Z)
	words[3], words[4] = uint32(uint16(s.Heading.X))|(uint32(s.Heading.Y)<<16), uint32(uint16(s.Heading.Z))|(uint32(s.Species)<<16)
}

func isUnit(v Vector) bool { return fixed.Abs(v.Length()-fixed.Unit) <= fixed.Unit/256 }

// facing is a way as a heading. One that is a unit already keeps its bits, and none is any.
func facing(way Vector, dice *fixed.Dice) Vector {
	switch {
	case isUnit(way):
		return way
	case way == Vector{}:
		return fixed.AnyWay(dice.Roll())
	}
	return way.Resized(fixed.Unit)
}

// way is heading, in 3D. Those that go around circle the upright axis.
func (sp *spawner) way(dice *fixed.Dice, p Vector) Vector {
	out := p.Minus(sp.centre)
	switch sp.Heading {
	case scene.Anywhere:
		out = Vector{}
	case scene.Inward:
		out = out.Times(-1)
	case scene.Around:
		out = Vector{X: -out.Z, Z: out.X}
	}
	return facing(out, dice)
}

// Start returns the agents as they are born, on a clean trail.
func (v *Volume) Start() (State, error) {
	s := NewState(v.layout)
	return s, v.birthplaces.fill(s.Agents, v.Terrain)
}

// Adopt stretches another volume over this one, as a flat Physarum does.
func (v *Volume) Adopt(from Rules, old State) (State, error) {
	s, err := v.Start()
	was, ok := from.(*Volume)
	if err != nil || !ok {
		return s, err
	}
	ancestor := func(id int) Spore { return ReadSpore(old.Agents[v.ancestorOf(id, was.Physarum)*SporeWords:]) }
	for id := range v.layout.Agents {
		a, words := ancestor(id), s.Agents[id*SporeWords:]
		a.Place = Vector{X: stretch(a.Place.X, v.Width, was.Width), Y: stretch(a.Place.Y, v.Height, was.Height), Z: stretch(a.Place.Z, v.Depth, was.Depth)}
		if cell := a.Place.Floor(Fraction); !v.Terrain.IsWall(cell.X, cell.Z*v.Height+cell.Y) {
			a.Species = ReadSpore(words).Species
			a.Put(words)
		}
	}
	v.adoptCells(s, was.Physarum, old, func(id int) int { return int(ancestor(id).Species) })
	return s, nil
}

// Columns names what Describe gives. The velocity is the heading, whose length is 1.
func (v *Volume) Columns() []string { return []string{"species", "x", "y", "z", "vx", "vy", "vz"} }

// Describe appends an agent's values.
func (v *Volume) Describe(values []float64, agent []uint32) []float64 {
	a := ReadSpore(agent)
	return append(values, float64(a.Species+1), fixed.Float(a.Place.X, Fraction), fixed.Float(a.Place.Y, Fraction), fixed.Float(a.Place.Z, Fraction),
		fixed.Float(a.Heading.X, fixed.UnitFraction), fixed.Float(a.Heading.Y, fixed.UnitFraction), fixed.Float(a.Heading.Z, fixed.UnitFraction))
}

// Check refuses agents that are outside the world, of no species, or that face no way.
func (v *Volume) Check(s State) error {
	last := lastIn(Vector{X: v.Width, Y: v.Height, Z: v.Depth}.Times(1 << Fraction))
	for id := range v.layout.Agents {
		if a := ReadSpore(s.Agents[id*SporeWords:]); a.Place != a.Place.Clamp(Vector{}, last) || int(a.Species) >= len(v.Species) || !isUnit(a.Heading) {
			return fmt.Errorf("agent %d is not in the world", id)
		}
	}
	return nil
}
