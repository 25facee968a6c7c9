package rules

import (
	"math/bits"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// The number formats of a trail, and of what a picture keeps of it.
const (
	// TrailFraction is the usual fractional bits of a cell, which has 26 bits in all. A trace always has so many.
	TrailFraction = scene.UsualFraction
	// FullTrace is the most that a cell of a trace holds.
	FullTrace = 65535 << TrailFraction
	// SurveyBins is the size of each species' histogram, with which State.Traces begins. A flat world's visits follow.
	SurveyBins = 256
	// SurveySamples is the cells of each species that a survey reads.
	SurveySamples = 1 << 15
	// MostRemembered bounds the visits that go into a cell's mean.
	MostRemembered = 0x3ffff
	// RememberedFraction is the fractional bits of that mean.
	RememberedFraction = 8
)

// Trail is how a trail spreads and fades.
type Trail struct {
	Blur       scene.Blur
	BlurRadius int32
	Cap        uint32
	// Each of these is a fixed.Share.
	Keep, TraceKeep, DepositPower uint32
	// Crumbs has two words for each cell that a table of points feeds: its index in the trail, and its fixed.Share of the species' food.
	Crumbs []uint32
}

// amount converts some trail, as far as a cell can hold it.
func amount(t *scene.Trail, value float64) int32 {
	return fixed.From(max(-t.Most(), min(value, t.Most())), int(t.FractionBits))
}

func (p *Physarum) compileTrail(t *scene.Trail, old *Physarum) {
	p.Trail = Trail{
		Blur: t.Blur, BlurRadius: int32(t.BlurRadius), Cap: uint32(amount(t, t.Cap)),
		Keep: fixed.Share(t.Keep), TraceKeep: fixed.Share(t.TraceKeep), DepositPower: fixed.Share(t.DepositPower),
	}
	if old != nil && old.Terrain == p.Terrain {
		p.Crumbs = old.Crumbs
		return
	}
	for species := range p.layout.Planes {
		for _, crumb := range p.Terrain.For(species).Crumbs {
			p.Crumbs = append(p.Crumbs, uint32(species*p.layout.PlaneCells())+crumb.Cell, crumb.Share)
		}
	}
}

// lay fills in what a species lays and smells.
func (k *Slime) lay(m *scene.Slime, t *scene.Trail, limit uint32) {
	level := func(worth float64) int32 {
		return fixed.From(max(-t.Most(), min(worth, t.Most()))/255, int(t.FractionBits))
	}
	k.Deposit, k.Food, k.Light = uint32(amount(t, m.Deposit)), level(m.Food), level(m.Light)
	k.MostVisits, k.DepositShift = limit/max(k.Deposit, 1)+1, uint32(max(bits.Len32(max(k.Deposit, 1)-1)-20, 0))
	if k.Feed = uint32(max(amount(t, m.Food), 0)); m.Hunger > 0 {
		k.Hunger = max(amount(t, m.Hunger), 1)
	}
}

// Saturates reports whether the deposit on a cell grows more slowly than the agents there.
func (t *Trail) Saturates() bool { return t.DepositPower < 1<<31 }

// GaussianWeights returns the binomial weights of the gaussian blur, from the centre outward. Both sides sum to 2^32.
func GaussianWeights(radius int32) (weights [scene.MaxBlurRadius + 1]uint32) {
	r := uint64(radius)
	choose := uint64(1)
	for k := uint64(0); k <= r; k++ {
		weights[r-k] = uint32(choose << (32 - 2*r))
		choose = choose * (2*r - k) / (k + 1)
	}
	return weights
}

// Reciprocal returns what a sum of n cells is multiplied by, in a MulHigh, for its mean.
func Reciprocal(n uint32) uint32 { return ^uint32(0)/n + 1 }

// Surveys reports whether a step ends with a survey of the trail, and the shift by which the old histogram then fades.
// The trail changes fastest at the start, so the levels follow it more closely there.
func Surveys(tick uint32) (due bool, fade uint32) {
	if tick < 32 {
		return true, 1
	}
	return tick%4 == 3, 3
}

// Field is what slime has laid down: a plane of cells for each species.
type Field struct {
	Cells    []uint32
	Fraction int // of each cell's bits
}

// Amount converts a cell to the units of species.deposit or, for a trace, to visits.
func (f Field) Amount(cell uint32) float32 { return float32(cell) / float32(int32(1)<<f.Fraction) }

// Split divides the Cells of slime's state. The trace and the tubes are empty if it has none.
func (l Layout) Split(s State) (trail, trace, tubes []uint32) {
	cells, end := l.Planes*l.PlaneCells(), len(s.Cells)-l.TubeWords
	return s.Cells[:cells], s.Cells[cells:end], s.Cells[end:]
}

// Result is the trace of slime's state if it has one, and otherwise its trail.
func (l Layout) Result(s State) Field {
	trail, trace, _ := l.Split(s)
	if l.Traced {
		return Field{trace, TrailFraction}
	}
	return Field{trail, l.Fraction}
}
