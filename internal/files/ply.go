package files

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// vertex is an agent, or one mass of its strand, in the units of the CSV.
type vertex struct {
	id, species     int
	place, velocity [3]float64
	// mass counts from 1 at a strand's head. It is 0 for an agent itself.
	mass int
}

// writePLY writes the agents as points in id order. Strands follow them, as points that edges join.
func writePLY(w io.Writer, s *Snapshot) error {
	agents, masses := 0, 0
	for range s.State.Rows(s.Rules) {
		agents++
	}
	if strands, ok := s.Rules.(*rules.Strands); ok {
		masses = strands.Masses
	}
	// A float holds any place exactly but a crowd's. On a map's grid it could be half a metre out.
	places := "float"
	if s.Scene.World.Frame.Anchor() != [2]float64{} {
		places = "double"
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	_, _ = fmt.Fprintf(out, "ply\nformat binary_little_endian 1.0\ncomment throng %s, step %d\nelement vertex %d\n", s.Scene.Model, s.Step, agents*(1+masses))
	_, _ = fmt.Fprintf(out, "property %s x\nproperty %[1]s y\nproperty %[1]s z\nproperty float vx\nproperty float vy\nproperty float vz\n", places)
	_, _ = fmt.Fprint(out, "property int id\nproperty int species\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n")
	if masses > 0 {
		_, _ = fmt.Fprintf(out, "property int mass\nelement edge %d\nproperty int vertex1\nproperty int vertex2\n", agents*(masses-1))
	}
	_, _ = fmt.Fprint(out, "end_header\n")

	var row []byte
	word, colours := binary.LittleEndian.AppendUint32, newTints(s)
	for v := range vertices(s) {
		row = row[:0]
		for _, at := range v.place {
			if places == "double" {
				row = binary.LittleEndian.AppendUint64(row, math.Float64bits(at))
			} else {
				row = word(row, math.Float32bits(float32(at)))
			}
		}
		for _, speed := range v.velocity {
			row = word(row, math.Float32bits(float32(speed)))
		}
		colour := colours.of(&v, masses)
		if row = append(word(word(row, uint32(v.id)), uint32(v.species)), colour[:]...); masses > 0 {
			row = word(row, uint32(v.mass))
		}
		_, _ = out.Write(row)
	}
	for i := range agents * masses {
		if (i+1)%masses != 0 {
			_, _ = out.Write(word(word(row[:0], uint32(agents+i)), uint32(agents+i+1)))
		}
	}
	return out.Flush()
}

func vertices(s *Snapshot) iter.Seq[vertex] {
	inUnits := func(x, y, z int32) [3]float64 {
		const unit = 1 << rules.Fraction
		return [3]float64{float64(x) / unit, float64(y) / unit, float64(z) / unit}
	}
	return func(yield func(vertex) bool) {
		l := s.Rules.Layout()
		slime := rules.SlimeOf(s.Rules)
		_, coasting := l.Velocities(s.State)
		for id, row := range s.State.Rows(s.Rules) {
			v, axes := vertex{id: id, species: int(row[0])}, len(s.Scene.World.Size)
			switch copy(v.place[:axes], row[1:]); {
			case len(coasting) > 0:
				v.velocity = inUnits(int32(coasting[2*id]), int32(coasting[2*id+1]), 0)
			case slime != nil && axes == 3:
				for axis, way := range row[1+axes:] {
					v.velocity[axis] = way * fixed.Float(slime.Species[v.species-1].Speed, rules.Fraction)
				}
			case slime != nil:
				heading, speed := fixed.Angle(row[1+axes]), slime.Species[v.species-1].Speed
				v.velocity = inUnits(fixed.Cosine(heading, speed), fixed.Sine(heading, speed), 0)
			default:
				copy(v.velocity[:], row[1+axes:])
			}
			if !yield(v) {
				return
			}
		}
		strands, ok := s.Rules.(*rules.Strands)
		for i := 0; ok && i < l.Agents*strands.Masses; i++ {
			id, mass := i/strands.Masses, i%strands.Masses
			m := strands.Mass(s.State, id, mass)
			if !yield(vertex{id, int(m.Species) + 1, inUnits(m.Place.X, m.Place.Y, m.Place.Z), inUnits(m.Velocity.X, m.Velocity.Y, m.Velocity.Z), mass + 1}) {
				return
			}
		}
	}
}
