// Package slime is what flat slime and slime in 3D share: the trail, and how an agent reads it.
package slime

import (
	"slices"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// Grain is the fewest agents that are worth a goroutine.
const Grain = 1 << 12

// Field is the cells. Each slice has a plane of them for each species.
type Field struct {
	*rules.Physarum
	// Cells is the trail. While agents sense, Scents has what each species smells.
	Cells, Scents []uint32
	Visits        []uint32
	// Births has the agents as they were born, if any respawn.
	Births []uint32

	spare, trace, histogram []uint32
}

// NewField returns an empty one.
func NewField(r *rules.Physarum) Field {
	l := r.Layout()
	planes := func() []uint32 { return host.ScatteredWords(l.Planes * l.PlaneCells()) }
	f := Field{Physarum: r, Cells: planes(), spare: planes(), Visits: planes(), histogram: make([]uint32, l.Planes*rules.SurveyBins)}
	if l.Traced {
		f.trace = planes()
	}
	return f
}

// Tune swaps in rules of the same layout.
func (f *Field) Tune(r rules.Rules) (err error) {
	f.Physarum = rules.SlimeOf(r)
	f.Births, err = f.Physarum.Births()
	return err
}

// Close does nothing: the garbage collector frees a slime.
func (f *Field) Close() {}

// LoadCells takes a state's trail, trace and histogram. It returns the rest of its Traces.
func (f *Field) LoadCells(state rules.State) []uint32 {
	trail, trace, _ := f.Layout().Split(state)
	copy(f.Cells, trail)
	copy(f.trace, trace)
	return state.Traces[copy(f.histogram, state.Traces):]
}

// StateWith returns a state that has copies of those, each followed by some more words.
func (f *Field) StateWith(agents, cells []uint32, traces ...[]uint32) rules.State {
	return rules.State{Agents: agents, Cells: slices.Concat(f.Cells, f.trace, cells), Traces: slices.Concat(append([][]uint32{f.histogram}, traces...)...)}
}

// Result is the trace if there is one, and otherwise the trail.
func (f *Field) Result() []uint32 {
	if f.trace != nil {
		return f.trace
	}
	return f.Cells
}

// Lay ends a step, once the visits have been counted.
func (f *Field) Lay(now *rules.Inputs) {
	for crumb := range slices.Chunk(f.Crumbs, 2) {
		cell := crumb[0]
		f.Cells[cell] = fed(f.Cells[cell], crumb[1], &f.Species[int32(cell)/f.Plane(1)], f.Cap)
	}
	f.diffuseDecay()
	host.Parallel(len(f.trace), 64*Grain, func(from, to int) {
		for i := from; i < to; i++ {
			f.trace[i] = decayed(traced(f.trace[i], f.Visits[i]), f.TraceKeep)
		}
	})
	f.survey(now)
}

// MixScents works out what each species smells in each cell. Those are signed numbers, kept in unsigned words.
func (f *Field) MixScents() {
	if f.Scents = f.Cells; !f.Weighs() && f.Terrain.IsBare() {
		return
	}
	f.Scents = f.spare
	f.eachRow(func(r *row) {
		first, scents := r.y*f.Width, r.of(f.Scents)
		clear(scents)
		for other, attraction := range r.kind.Attraction[:len(f.Species)] {
			for i, amount := range f.Cells[f.Plane(uint8(other))+first:][:len(scents)] {
				scents[i] += uint32(fixed.MulHighSigned(int32(amount<<(32-rules.AttractionFraction)), attraction))
			}
		}
		for i, ground := 0, f.Terrain.For(r.species); ground.Cells != nil && i < len(scents); i++ {
			scents[i] = uint32(scent(r.kind, int32(scents[i]), ground.Cells[first+int32(i)]))
		}
	})
}

// Inside brings a coordinate into the world: round the torus, or to the nearest edge.
func (f *Field) Inside(at, size int32) int32 {
	if uint32(at) < uint32(size) {
		return at
	}
	if f.Bounce {
		return max(0, min(at, size-1))
	}
	return (at%size + size) % size
}

// Plane is the index of a species' first cell.
func (f *Field) Plane(species uint8) int32 { return int32(species) * f.Width * f.Height * f.Depth }
