// Package tubes is Tero's model of the flow through slime: foods pump fluid, and a tube's width follows its flux.
//
// The pressure is solved on the CPU for both back ends, on a lattice of nodes that is coarser than the cells.
// It uses floats only where IEEE 754 fixes the result, and keeps integers, so it is the same on every machine.
package tubes

import (
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// A round begins with a survey of the slime. Some steps later, when a GPU has had time to send it back, the tubes
// start to adapt to it beside the run. The agents feel the result from the start of the next round.
const (
	round    = 16
	readBack = 4
	// mostNodes bounds the time that a round takes.
	mostNodes = 1 << 16
)

// IsSurveyDue reports whether a step ends with a Surveyed, and IsAdaptingDue with an Adapt.
func IsSurveyDue(tick uint32) bool { return tick%round == round-1 }

// IsAdaptingDue is described with IsSurveyDue.
func IsAdaptingDue(tick uint32) bool { return tick%round == readBack-1 && tick >= round }

// The bytes of a node's word in a survey: the least slime along its link to the right and its link down, the slime on it, and the most food round it.
const (
	Right = 8 * iota
	Down
	Here
	Food
)

// The halves of a node's level. Vigour is out of 256, and agents starve as it falls. Boost is the further deposits of a visit, in 256ths.
const (
	Vigour = 16 * iota
	Boost
)

// Rules are a scene's tubes.
type Rules struct {
	scene.Tubes
	// Across and Down count the nodes. Each has a square of cells, whose side is the Grain, and lies on its middle one.
	Across, Down int32
	width        int32
	crumbs       []terrain.Crumb
	power        int32 // with 16 fractional bits
}

// NewRules prepares the tubes of a scene, some of whose food may be crumbs.
func NewRules(s *scene.Scene, crumbs []terrain.Crumb) *Rules {
	r := &Rules{Tubes: s.Tubes, width: int32(s.World.Size[0]), crumbs: crumbs, power: fixed.From(s.Tubes.Power, 16)}
	for ; ; r.Grain++ {
		r.Across, r.Down = (r.width-1)/int32(r.Grain)+1, (int32(s.World.Size[1])-1)/int32(r.Grain)+1
		if r.Nodes() <= mostNodes {
			return r
		}
	}
}

// Nodes counts them.
func (r *Rules) Nodes() int { return int(r.Across * r.Down) }

// Words is the size of a Pump in a state.
func (r *Rules) Words() int { return 4*r.Nodes() + 1 }

// NodeOf returns the node whose square has a cell.
func (r *Rules) NodeOf(x, y int32) int32 { return y/int32(r.Grain)*r.Across + x/int32(r.Grain) }

// Pump is the state of the tubes. Each slice has a word for each node. Zeros are ground that no slime has touched.
type Pump struct {
	// Survey is the back end's to fill, between Surveyed and Adapt.
	Survey []uint32
	// starved is the Levels, with their vigour taken from 256.
	starved []uint32
	// widths have 24 fractional bits. ages count the steps since slime came.
	widths, ages []uint32
	// sought is how the slime stood when it last began to search, or zero if it has since joined all the foods.
	sought   uint32
	adapting chan struct{}
}

// Load replaces the state.
func (p *Pump) Load(words []uint32) {
	p.wait()
	parts := slices.Collect(slices.Chunk(slices.Clone(words), len(words)/4))
	p.sought = words[len(words)-1]
	p.Survey, p.starved, p.widths, p.ages = parts[0], parts[1], parts[2], parts[3]
}

// Words returns a copy of the state, or nothing if none was loaded.
func (p *Pump) Words() []uint32 {
	p.wait()
	if p.Survey == nil {
		return nil
	}
	return slices.Concat(p.Survey, p.starved, p.widths, p.ages, []uint32{p.sought})
}

// Levels returns what the agents feel at each node.
func (p *Pump) Levels() []uint32 {
	levels := make([]uint32, len(p.starved))
	for node, word := range p.starved {
		levels[node] = word&^0xffff | (256 - min(word&0xffff, 256))
	}
	return levels
}

// Adapt starts to move each tube's width toward what its flux calls for. The key decides which foods give, and which take.
func (p *Pump) Adapt(r *Rules, key uint32) {
	p.wait()
	done := make(chan struct{})
	p.adapting = done
	go func() {
		defer close(done)
		p.adapt(r, key)
	}()
}

func (p *Pump) wait() {
	if p.adapting != nil {
		<-p.adapting
		p.adapting = nil
	}
}

// Surveyed ends a round, before the next survey is filled in. It brings the adapted tubes into the Levels.
func (p *Pump) Surveyed(r *Rules) {
	p.wait()
	fed := p.foodNodes(r)
	for node := range int32(r.Nodes()) {
		width := p.widthAt(node)
		for _, l := range r.linksOf(node) { // so that a vein has room to shift
			if p.body(l) > 0 {
				width = max(width, p.widthAt(l.to)/4)
			}
		}
		vigour := min(width/r.Thinnest, 1)
		if fed[node] || p.isYoung(r, node) {
			vigour = 1
		}
		p.starved[node] = ((256 - uint32(256*vigour)) << Vigour) | (uint32(256*r.Boost*width) << Boost)
	}
}

func (p *Pump) widthAt(node int32) float64 { return float64(p.widths[node]) / (1 << 24) }

func (p *Pump) isYoung(r *Rules, node int32) bool { return float64(p.ages[node]) <= r.Youth }
