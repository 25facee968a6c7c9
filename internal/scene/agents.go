package scene

import (
	"encoding/binary"
	"fmt"
	"math"
)

// RowFraction is the number of fractional bits in every value of an AgentRow but its species.
const RowFraction = 16

// RowLimit bounds those values: each is less than it, and more than its negative.
const RowLimit = 32767

// NoHeading is the heading of an agent from a file that has no column for it.
const NoHeading = math.MinInt32

// AgentRow is one row of an AgentTable.
type AgentRow struct {
	Species  int32 // from 0
	Position [3]int32
	Velocity [3]int32
	Heading  int32 // degrees
}

// RowBytes is the size of a packed AgentRow.
const RowBytes = 32

// AgentTable is agents in id order, packed as little-endian words.
type AgentTable []byte

// Len is the number of agents.
func (r AgentTable) Len() int { return len(r) / RowBytes }

// At unpacks one agent.
func (r AgentTable) At(id int) AgentRow {
	word := func(i int) int32 { return int32(binary.LittleEndian.Uint32(r[id*RowBytes+4*i:])) }
	return AgentRow{word(0), [3]int32{word(1), word(2), word(3)}, [3]int32{word(4), word(5), word(6)}, word(7)}
}

// With appends an agent.
func (r AgentTable) With(a AgentRow) AgentTable {
	p, v := a.Position, a.Velocity
	for _, word := range [...]int32{a.Species, p[0], p[1], p[2], v[0], v[1], v[2], a.Heading} {
		r = binary.LittleEndian.AppendUint32(r, uint32(word))
	}
	return r
}

// Grid returns the table as a scene keeps it.
func (r AgentTable) Grid() *Grid { return &Grid{Width: RowBytes, Height: r.Len(), Data: r} }

// Census counts the agents of each species.
func (r AgentTable) Census(species int) ([]int64, error) {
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
