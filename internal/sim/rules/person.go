package rules

import (
	"fmt"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/floor"
)

// Stage is how far a person has got.
type Stage int32

// The stages.
const (
	Awaited Stage = iota // yet to come in by a source
	Inside
	// Leaving is out, and walking on from the exit. Those behind still keep their distance, so a door limits its flow wherever the exit is drawn.
	Leaving
	Gone
)

// Person is one of a crowd. Its twin is in shaders/crowd/person.glsl.
type Person struct {
	// Place stays where they stepped on an exit.
	Place, Velocity Vector
	Species         int32
	Stage           Stage
	// Entered and Left are ticks. Left is zero until they leave.
	Entered, Left uint32
	// Way is the direction that their route last had, and Beyond how far they have walked since they left.
	Way, Beyond Vector
	// ToGo is the cost of the rest of their route, or zero while they wait. Whoever has less goes first.
	ToGo uint32
}

// Stranded is the ToGo of a person who stands on an exit that is not theirs. No route has that cost.
const Stranded = 1

// PersonWords is the size of a Person in a State.
const PersonWords = 8

// ReadPeople unpacks a State's agents, reusing a slice.
func ReadPeople(people []Person, agents []uint32) []Person {
	for people = people[:0]; len(agents) > 0; agents = agents[PersonWords:] {
		people = append(people, readPerson(agents))
	}
	return people
}

func readPerson(w []uint32) Person {
	return Person{Vector{X: int32(w[0]), Y: int32(w[1])}, floor.Unpack(w[2]), int32(w[3] & 7), Stage((w[3] >> 3) & 3), w[3] >> 5, w[4], floor.Unpack(w[5]), floor.Unpack(w[6]), w[7]}
}

// PeopleWords is the inverse of ReadPeople.
func PeopleWords(people []Person) []uint32 {
	words := make([]uint32, 0, len(people)*PersonWords)
	for _, p := range people {
		words = append(words, uint32(p.Place.X), uint32(p.Place.Y), floor.Pack(p.Velocity), uint32(p.Species)|(uint32(p.Stage)<<3)|(p.Entered<<5),
			p.Left, floor.Pack(p.Way), floor.Pack(p.Beyond), p.ToGo)
	}
	return words
}

// IsOut reports whether a person has left.
func (p Person) IsOut() bool { return p.Stage >= Leaving }

// Coordinates gives a place in the scene's own coordinates.
func (c *Crowd) Coordinates(p Vector) (x, y float64) {
	return c.scene.World.Frame.Out(float64(p.X)/Metre, float64(p.Y)/Metre)
}

// Describe appends a person's values in metres and seconds, and nothing for one who is not inside.
func (c *Crowd) Describe(values []float64, agent []uint32) []float64 {
	p := readPerson(agent)
	if p.Stage != Inside {
		return values
	}
	const second = scene.CrowdSteps
	x, y := c.Coordinates(p.Place)
	down := p.Velocity.Y * int32(c.scene.World.Frame.Down())
	return append(values, float64(p.Species+1), x, y, float64(p.Velocity.X)*second/Metre, float64(down)*second/Metre)
}

// Check refuses people who are outside the world, too fast or of no species.
func (c *Crowd) Check(s State) error {
	for id, p := range ReadPeople(nil, s.Agents) {
		if p.Place != c.Floor.Confined(p.Place) || p.Velocity.Peak() > 2*Fastest || p.Way.Peak() > fixed.Unit ||
			int(p.Species) >= len(c.Walkers) || p.Beyond.Peak() > Followed+Fastest {
			return fmt.Errorf("person %d is not in the world", id)
		}
	}
	for kind, w := range c.Walkers {
		if s.Cells[kind] > w.End {
			return fmt.Errorf("species %d awaits more people than it has", kind+1)
		}
	}
	return nil
}

// IsOfFirstRelease reports whether a state has the shape that the first release gave this crowd.
func (c *Crowd) IsOfFirstRelease(s State) bool {
	return len(s.Agents) == c.layout.Agents*BoidWords(2) && len(s.Cells) == 0
}

// Upgrade returns such a state in today's form. There a person was a Boid, and one who had left had 8 less for a species,
// and the tick in the velocity's two parts.
func (c *Crowd) Upgrade(s State) State {
	people := make([]Person, c.layout.Agents)
	for id := range people {
		b := ReadBoid(s.Agents[id*BoidWords(2):], 2)
		if people[id] = (Person{Place: b.Place, Velocity: b.Velocity, Species: b.Species, Stage: Inside}); b.Species < 0 {
			people[id] = Person{Place: b.Place, Species: b.Species + 8, Stage: Gone, Left: uint32((b.Velocity.Y << 15) | b.Velocity.X)}
		}
	}
	return c.stateOf(PeopleWords(people))
}

// Adopt keeps the people, whose number and floor are the same, since a scene that changes those starts afresh.
func (c *Crowd) Adopt(_ Rules, s State) (State, error) { return c.stateOf(s.Agents), nil }

// stateOf returns the state in which these people are, with nobody due at a source but its first, and no queue yet seen.
func (c *Crowd) stateOf(agents []uint32) State {
	s := State{Agents: agents, Cells: make([]uint32, c.layout.Cells())}
	for kind, w := range c.Walkers {
		next := &s.Cells[kind]
		for *next = w.End; *next > w.End-uint32(c.layout.Census[kind]) && int(*next)*PersonWords <= len(agents); *next-- {
			if readPerson(agents[(*next-1)*PersonWords:]).Stage != Awaited {
				break
			}
		}
	}
	for i := range scene.MaxInlets {
		s.Cells[CreditWord+i] = Due
	}
	return s
}
