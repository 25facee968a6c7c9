package slime

import (
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// The rule of the trail, for one cell. Its twin is shaders/slime/trail.glsl.

// fed is the trail once a crumb has left its share of the species' food.
func fed(trail, share uint32, kind *rules.Slime, limit uint32) uint32 {
	return min(trail+fixed.MulHigh(kind.Feed<<1, share), limit)
}

// deposited is the trail once its visits have left theirs.
func deposited(trail, visits uint32, kind *rules.Slime, limit uint32) uint32 {
	return min(trail+min(visits, kind.MostVisits)*kind.Deposit, limit)
}

// saturated is deposited, for visits that leave deposit × visits^power. That is at most 2,048 deposits.
func saturated(trail, visits uint32, kind *rules.Slime, power, limit uint32) uint32 {
	if visits == 0 {
		return min(trail, limit)
	}
	log := min(int32(fixed.MulHigh(uint32(fixed.QuickLog2(visits))<<1, power)), (11<<16)-1)
	laid := fixed.MulHigh((kind.Deposit>>kind.DepositShift)<<11, fixed.QuickExp2(log)<<16) >> (10 - (log >> 16))
	return min(trail+(min(laid, (1<<26)>>kind.DepositShift)<<kind.DepositShift), limit)
}

// traced is the trace once its visits are counted in it.
func traced(trace, visits uint32) uint32 {
	return min(trace+(min(visits, 0xffff)<<rules.TrailFraction), rules.FullTrace)
}

// mean turns a sum of n cells into their mean, to the nearest. The reciprocal is 2^32 / n, rounded up.
func mean(sum, n, reciprocal uint32) uint32 { return fixed.MulHigh(sum+n/2, reciprocal) }

// weighed is a cell's share of a gaussian sum. It has six more fractional bits, which keep the rounding of products out of the sum.
func weighed(cell, weight uint32) uint32 { return fixed.MulHigh(cell<<6, weight) }

// weighedMean drops those bits again.
func weighedMean(sum uint32) uint32 { return (sum + 32) >> 6 }

// decayed rounds down, which lets a faint trail reach zero.
func decayed(trail, keep uint32) uint32 { return fixed.MulHigh(trail<<1, keep) }

// Remembered moves a mean a fifth of the way to a new value. A mean is kept as one more than it is, so that zero is none.
func Remembered(mean, value uint32) uint32 {
	if mean == 0 {
		return value + 1
	}
	return fixed.MulHigh(4*mean+value+1, rules.Reciprocal(5))
}
