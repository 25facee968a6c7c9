package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
)

// load packs the boid that each agent's words begin with, as shaders/flock/store.glsl does.
func (f *flock) load(state rules.State) {
	var packed []int32
	for first := 0; first < f.layout.Agents; first += batch {
		packed = packed[:0]
		for id := first; id < min(first+batch, f.layout.Agents); id++ {
			b := rules.ReadBoid(state.Agents[id*f.layout.AgentWords:], f.dimensions)
			if p, v, tag := b.Place, b.Velocity, int32(id)|(b.Species<<idBits); f.dimensions == 2 {
				packed = append(packed, p.X<<8, p.Y, v.X&0xffff|(v.Y<<16), tag)
			} else {
				packed = append(packed, p.X<<8, p.Y, p.Z, tag, v.X, v.Y, v.Z, 0)
			}
		}
		device.Write(f.agents, 4*f.texels()*first, packed)
	}
}

// state is the inverse of load.
func (f *flock) state() rules.State {
	state, size := rules.NewState(f.layout), 4*f.texels()
	packed := make([]uint32, size*min(batch, f.layout.Agents))
	for first := 0; first < f.layout.Agents; first += batch {
		words := packed[:size*min(batch, f.layout.Agents-first)]
		for f.agents.Read(size*first, words); len(words) > 0; words = words[size:] {
			b := rules.Boid{Place: rules.Vector{X: int32(words[0] >> 8), Y: int32(words[1])}, Species: int32(words[3]) >> idBits}
			if f.dimensions == 2 {
				b.Velocity = rules.Vector{X: int32(int16(words[2])), Y: int32(words[2]) >> 16}
			} else {
				b.Place.Z, b.Velocity = int32(words[2]), rules.Vector{X: int32(words[4]), Y: int32(words[5]), Z: int32(words[6])}
			}
			if id := int(words[3] & ((1 << idBits) - 1)); id < f.layout.Agents {
				b.Write(state.Agents[id*f.layout.AgentWords:], f.dimensions)
			}
		}
	}
	return state
}
