// Package roster reads a table of agents from a CSV file, as throng or a spreadsheet wrote it.
package roster

import (
	"encoding/binary"
	"fmt"
	"math"
)

// Fraction is the number of fractional bits in every value of an Agent but its species.
const Fraction = 16

// NoHeading is the heading of an agent from a file that has no column for it.
const NoHeading = math.MinInt32

// Agent is one row.
type Agent struct {
	Species  int32 // from 0
	Position [3]int32
	Velocity [3]int32
	Heading  int32 // degrees
}

// RowBytes is the size of a packed Agent.
const RowBytes = 32

// Roster is agents in id order, packed as little-endian words.
type Roster []byte

// Len is the number of agents.
func (r Roster) Len() int { return len(r) / RowBytes }

// At unpacks one agent.
func (r Roster) At(id int) Agent {
	word := func(i int) int32 { return int32(binary.LittleEndian.Uint32(r[id*RowBytes+4*i:])) }
	return Agent{word(0), [3]int32{word(1), word(2), word(3)}, [3]int32{word(4), word(5), word(6)}, word(7)}
}

func (r Roster) with(a Agent) Roster {
	p, v := a.Position, a.Velocity
	for _, word := range [...]int32{a.Species, p[0], p[1], p[2], v[0], v[1], v[2], a.Heading} {
		r = binary.LittleEndian.AppendUint32(r, uint32(word))
	}
	return r
}

// Census counts the agents of each species.
func (r Roster) Census(species int) ([]int64, error) {
	counts := make([]int64, species)
	for id := range r.Len() {
		kind := int(r.At(id).Species)
		if kind < 0 || kind >= species {
			return nil, fmt.Errorf("agent %d is of species %d, but the scene has %d; add a [[species]] for it", id, kind+1, species)
		}
		counts[kind]++
	}
	for kind, count := range counts {
		if count == 0 {
			return nil, fmt.Errorf("no agent is of species %d; add a row for it, or remove its [[species]]", kind+1)
		}
	}
	return counts, nil
}
