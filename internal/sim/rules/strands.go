package rules

import (
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// A strand's rates are for each second of this many steps, whatever the pace on screen.
const strandSteps = 60

// Strand is how one species of strand swings. Its twin is in shaders/strands/world.glsl.
type Strand struct {
	Radius int32
	Spread int32
	// Stiffness and Drag are shares of a stretch and of a velocity in each step, with 16 fractional bits.
	Stiffness, Drag int32
	Turbulence      int32
	// Waves and Flutter are the turbulence's angle for each 16th of a unit, with 8 fractional bits, and for each step, with 16.
	Waves, Flutter int32
	_              int32
}

// Strands is the rules of a flock on springs. In a State, an agent is its body as a boid, the unit
// vector that the body faces, and then the place and velocity of each mass from the head down.
type Strands struct {
	Flock
	Strands    []Strand
	Masses     int
	Iterations int
	Wind       Vector
	// Widest is the largest radius of any species.
	Widest int32
	// Salt gives each strand the lasting random numbers of its own.
	Salt uint32

	path          scene.Path
	centre, reach Vector
	period        int64
}

// The words of a strand in a State.
const (
	FacingWord = 7
	MassesWord = 10
	MassWords  = 6
)

func compileStrands(s *scene.Scene, ground *terrain.Map, _ Rules) (Rules, error) {
	r := &Strands{
		Masses: int(s.World.Masses), Iterations: int(s.World.Iterations), Salt: fixed.Key(s.Seed, -2),
		path: s.Target.Path, period: int64(math.Round(s.Target.Period)),
	}
	for axis, side := range s.World.Size {
		*r.centre.Axis(axis), *r.reach.Axis(axis) = fixed.From(s.Target.At[axis]*side, Fraction), fixed.From(s.Target.Radius*side, Fraction)
		*r.Wind.Axis(axis) = fixed.From(s.World.Wind[axis]/(strandSteps*strandSteps), Fraction)
	}
	cubeRoot := fixed.Float(int32(fixed.Exp2((fixed.Log2(uint32(s.Agents()))+(16<<16))/3)), 16)
	for _, sp := range s.Species {
		m := &sp.Strand
		r.Strands = append(r.Strands, Strand{
			Radius: fixed.From(m.Radius, Fraction), Spread: fixed.From(min(m.Spread*m.Radius*cubeRoot, scene.MaxSide), Fraction),
			Stiffness: fixed.From(m.Stiffness/(strandSteps*strandSteps), 16), Drag: fixed.From(m.Drag/strandSteps, 16),
			Turbulence: fixed.From(m.Turbulence/(strandSteps*strandSteps), Fraction),
			Waves:      fixed.From(fixed.Turn/16/m.EddySize, 8), Flutter: fixed.From(fixed.Turn/m.EddyPeriod, 16),
		})
		r.Widest = max(r.Widest, fixed.From(m.Radius, Fraction))
	}
	// Bodies move while they are pushed apart, so the grid reaches further than they touch.
	r.Flock = compileFlock(s, ground, MassesWord+MassWords*r.Masses, 4*r.Widest, 16)
	r.layout.Variant = r.Masses
	return r, nil
}

// Target returns where the heads aim in a step.
func (r *Strands) Target(now *Inputs) Vector {
	angle := int32(int64(now.Tick) % r.period * fixed.Turn / r.period)
	var offset Vector
	switch {
	case now.Gesture == Lead:
		return now.To.Clamp(Vector{}, r.Last())
	case r.path == scene.Circle:
		offset = Vector{X: fixed.Cosine(angle, r.reach.X), Z: fixed.Sine(angle, r.reach.Z)}
	case r.path == scene.Eight:
		offset = Vector{X: fixed.Cosine(angle, r.reach.X), Y: fixed.Sine(2*angle, r.reach.Y/2), Z: fixed.Sine(angle, r.reach.Z/2)}
	}
	return r.centre.Plus(offset)
}

// Anchor is a strand's own offset from the target, spread evenly through a ball.
func (r *Strands) Anchor(id uint32, spread int32) Vector {
	dice := fixed.Random(r.Salt, id, ForPlace)
	way := fixed.Noise(dice, fixed.Unit, 3).Plus(fixed.Noise(fixed.Random(r.Salt, id, ForSpread), fixed.Unit, 3)).Resized(fixed.Unit)
	reach := max(fixed.Hash(dice+1), fixed.Hash(dice+2), fixed.Hash(dice+3))
	return way.Times(int32(fixed.MulHigh(reach, uint32(spread))) >> 8).Round(fixed.UnitFraction - 8)
}

// Rider is the mass that carries a strand's body: any in the last three quarters.
func (r *Strands) Rider(id uint32) int {
	return r.Masses - 1 - int(fixed.MulHigh(fixed.Random(r.Salt, id, ForTurning), uint32(3*r.Masses/4)))
}

// Room returns the corners of the box that a species' masses keep within.
func (r *Strands) Room(species int32) (low, high Vector) {
	radius := r.Strands[species].Radius
	low = Vector{X: radius, Y: radius, Z: radius}.Clamp(Vector{}, r.Last().Floor(1))
	return low, r.Last().Minus(low)
}

// Start gathers each strand at a point near the target, clear of the solids and of the other bodies.
func (r *Strands) Start() (State, error) {
	s, room := NewState(r.layout), newPacking(2*r.Widest)
	for id := range r.layout.Agents {
		body, err := r.born(id, room)
		if err != nil {
			return s, err
		}
		words := s.Agents[id*r.layout.AgentWords:]
		body.Write(words, 3)
		words[FacingWord+2] = fixed.Unit
		for mass := range r.Masses {
			copy(words[MassesWord+mass*MassWords:], words[1:FacingWord])
		}
	}
	return s, nil
}

func (r *Strands) born(id int, room *packing) (Boid, error) {
	if r.scene.Start != "" {
		return r.listed(id)
	}
	kind, dice := int32(speciesOf(&r.layout, id)), fixed.NewDice(r.scene.Seed, uint32(id))
	strand := &r.Strands[kind]
	low, high := r.Room(kind)
	home := r.Target(&Inputs{}).Plus(r.Anchor(uint32(id), strand.Spread)).Clamp(low, high)
	for try, reach := 0, int32(0); try < 1000; try, reach = try+1, min(reach+reach/32+strand.Radius/4+1, r.Size.Peak()) {
		p := home.Plus(fixed.Noise(dice.Roll(), reach, 3))
		if p == p.Clamp(low, high) && !r.Solids.Touch(p, strand.Radius) && room.take(p, strand.Radius) {
			return Boid{Place: p, Species: kind}, nil
		}
	}
	return Boid{}, errors.New("the bodies do not fit in the world; use fewer agents, a smaller radius or a larger world")
}

// Adopt starts afresh, but for the strands that both flocks have.
func (r *Strands) Adopt(from Rules, old State) (State, error) {
	s, err := r.Start()
	if was, ok := from.(*Strands); ok && err == nil && was.Masses == r.Masses && was.Size == r.Size && len(r.Solids) == 0 {
		for id, n := 0, r.layout.AgentWords; id < min(r.layout.Agents, was.layout.Agents); id++ {
			copy(s.Agents[id*n+1:(id+1)*n], old.Agents[id*n+1:])
		}
	}
	return s, err
}

// Mass returns one of a strand's masses, from its head.
func (r *Strands) Mass(s State, id, mass int) Boid {
	words := s.Agents[id*r.layout.AgentWords:]
	b := ReadBoid(words[MassesWord+mass*MassWords-1:], 3)
	b.Species = int32(words[0])
	return b
}

// Check refuses masses that are outside the world or too fast.
func (r *Strands) Check(s State) error {
	for id := range r.layout.Agents {
		for mass := range r.Masses {
			if !r.holds(r.Mass(s, id, mass)) {
				return fmt.Errorf("strand %d is not in the world", id)
			}
		}
	}
	return r.Flock.Check(s)
}
