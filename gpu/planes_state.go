package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

// batch is how many agents cross to or from the device at once, which bounds the memory that crossing takes.
const batch = 1 << 16

// A tag is an agent's id, with its species above these bits.
const idBits = 28

// writeAgents sends agents that each have so many words in a state. pack appends one's words for the device, and returns its species. tags may be nil.
func writeAgents(agents, tags *device.Buffer, words []uint32, each int, pack func(packed, agent []uint32) ([]uint32, uint32)) {
	var packed, tagged []uint32
	for first, n, sent := 0, len(words)/each, 0; first < n; first, sent = first+batch, sent+len(packed) {
		packed, tagged = packed[:0], tagged[:0]
		for id := first; id < min(first+batch, n); id++ {
			var species uint32
			packed, species = pack(packed, words[id*each:])
			tagged = append(tagged, uint32(id)|(species<<idBits))
		}
		if device.Write(agents, sent, packed); tags != nil {
			device.Write(tags, first, tagged)
		}
	}
}

// readAgents visits the words of each agent in a buffer that is in their order, with the agent's id and species, on all cores.
func (p *planes) readAgents(from *device.Buffer, each int, visit func(id int, species uint32, words []uint32)) {
	packed, tags := make([]uint32, each*min(batch, p.layout.Agents)), make([]uint32, min(batch, p.layout.Agents))
	for first := 0; first < p.layout.Agents; first += batch {
		n := min(batch, p.layout.Agents-first)
		from.Read(each*first, packed[:each*n])
		p.tags.Read(first, tags[:n])
		host.Parallel(n, batch/8, func(from, to int) {
			for i := from; i < to; i++ {
				// A faulty driver may return any id. The agent that goes missing then shows in a comparison.
				if id := int(tags[i] & ((1 << idBits) - 1)); id < p.layout.Agents {
					visit(id, tags[i]>>idBits, packed[each*i:][:each])
				}
			}
		})
	}
}

// eachBand visits the bands in the order in which the device holds them. rows calls its argument
// with each row of the band twice over: in scratch, and in cells, which is laid out as in a State.
func (p *planes) eachBand(cells []uint32, visit func(word int, scratch []uint32, rows func(func(banded, plain []uint32)))) {
	l, band, stack := &p.layout, 1<<p.shape.bandShift, p.layout.Height*p.layout.Depth
	scratch := make([]uint32, band*stack)
	for plane := range len(cells) / l.PlaneCells() {
		for x := 0; x < l.Width; x += band {
			visit((plane*p.pitch+x)*stack, scratch, func(pair func(banded, plain []uint32)) {
				for y := range stack {
					pair(scratch[y*band:][:band], cells[(plane*stack+y)*l.Width+x:][:min(band, l.Width-x)])
				}
			})
		}
	}
}

func (p *planes) writeCells(to *device.Buffer, cells []uint32) {
	p.eachBand(cells, func(word int, scratch []uint32, rows func(func(banded, plain []uint32))) {
		rows(func(banded, plain []uint32) { copy(banded, plain) })
		device.Write(to, word, scratch)
	})
}

func (p *planes) readCells(from *device.Buffer, cells []uint32) {
	p.eachBand(cells, func(word int, scratch []uint32, rows func(func(banded, plain []uint32))) {
		from.Read(word, scratch)
		rows(func(banded, plain []uint32) { copy(plain, banded) })
	})
}

// load takes a state's trail, trace and histogram.
func (p *planes) load(state rules.State) {
	trail, trace, _ := p.layout.Split(state)
	p.writeCells(p.trail, trail)
	p.writeCells(p.trace, trace)
	device.Write(p.histogram, 0, state.Traces[:p.layout.Planes*rules.SurveyBins])
	p.SortNext()
}

// state returns a state that has only those.
func (p *planes) state() rules.State {
	state := rules.NewState(p.layout)
	trail, trace, _ := p.layout.Split(state)
	p.readCells(p.trail, trail)
	p.readCells(p.trace, trace)
	p.histogram.Read(0, state.Traces[:p.layout.Planes*rules.SurveyBins])
	return state
}
