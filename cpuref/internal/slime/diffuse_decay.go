package slime

import (
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// way is a step along an axis.
type way struct{ x, y, z int32 }

func (w way) back() way { return way{-w.x, -w.y, -w.z} }

var axes = []way{{x: 1}, {y: 1}, {z: 1}}

// diffuseDecay adds the deposits to the trail, blurs it along each axis in turn, and lets it fade.
func (f *Field) diffuseDecay() {
	ways := axes[:2+rules.Flag(f.Layout().Size[2] > 0)]
	for i, along := range ways {
		f.eachRow(func(r *row) {
			if i == 0 {
				f.deposit(r)
			}
			out, last := r.of(f.spare), i == len(ways)-1
			switch {
			case f.Blur == scene.BoxBlur || f.Blur == scene.GaussianBlur:
				f.blur(out, r, along)
			case f.Blur == scene.CrossBlur && last:
				f.box(out, r, 1, ways...)
			default:
				copy(out, r.of(f.Cells))
			}
			if last {
				f.decay(out, r)
			}
		})
		f.Cells, f.spare = f.spare, f.Cells
	}
}

func (f *Field) deposit(r *row) {
	trail, visits := r.of(f.Cells), r.of(f.Visits)
	kind, limit := r.kind, f.Cap
	if f.Saturates() {
		for x := range trail {
			trail[x] = saturated(trail[x], visits[x], kind, f.DepositPower, limit)
		}
		return
	}
	for x := range trail {
		trail[x] = deposited(trail[x], visits[x], kind, limit)
	}
}

func (f *Field) decay(trail []uint32, r *row) {
	keep := f.Keep
	for x, cell := range trail {
		trail[x] = decayed(cell, keep)
	}
	if f.Terrain.Has(terrain.Wall) {
		for x, ground := range f.Terrain.Row(r.y) {
			if terrain.HasWall(ground) {
				trail[x] = 0
			}
		}
	}
}

// box writes the mean of each cell of a row and those within a reach of it along some axes.
func (f *Field) box(out []uint32, r *row, reach int32, ways ...way) {
	copy(out, r.of(f.Cells))
	sum := func(_ int32, tap []uint32) { add(out, tap) }
	for _, along := range ways {
		f.eachTap(r, along.back(), reach, sum)
		f.eachTap(r, along, reach, sum)
	}
	divide(out, uint32(2*reach)*uint32(len(ways))+1)
}

// blur writes the weighted mean of each cell of a row and its neighbours along one axis.
func (f *Field) blur(out []uint32, r *row, along way) {
	if f.Blur == scene.BoxBlur {
		f.box(out, r, f.BlurRadius, along)
		return
	}
	weights := rules.GaussianWeights(f.BlurRadius)
	weigh := func(distance int32, tap []uint32) {
		for x, cell := range tap {
			out[x] += weighed(cell, weights[distance])
		}
	}
	clear(out)
	weigh(0, r.of(f.Cells))
	f.eachTap(r, along.back(), f.BlurRadius, weigh)
	f.eachTap(r, along, f.BlurRadius, weigh)
	for x := range out {
		out[x] = weighedMean(out[x])
	}
}

// eachTap visits the row as seen from 1 to reach steps away in one direction.
// Where a wall is in the way a cell sees itself, so that the trail neither crosses walls nor is lost in them.
func (f *Field) eachTap(r *row, along way, reach int32, visit func(distance int32, tap []uint32)) {
	own, walls := r.of(f.Cells), f.Terrain.Has(terrain.Wall)
	clear(r.walled)
	for distance := int32(1); distance <= reach; distance++ {
		y, shift := f.Inside(r.y/f.Height+along.z*distance, f.Depth)*f.Height+f.Inside(r.y%f.Height+along.y*distance, f.Height), along.x*distance
		tap := f.Cells[r.plane+y*f.Width:][:f.Width]
		if shift != 0 || walls {
			tap = f.shifted(r.scratch, tap, shift)
		}
		if walls {
			stopAtWalls(tap, own, f.shifted(r.ground, f.Terrain.Row(y), shift), r.walled)
		}
		visit(distance, tap)
	}
}

// stopAtWalls gives a cell its own trail as its tap, once any of its taps has been on a wall.
func stopAtWalls(tap, own, ground []uint32, walled []bool) {
	for x, cell := range ground {
		if walled[x] || terrain.HasWall(cell) {
			walled[x], tap[x] = true, own[x]
		}
	}
}

// shifted fills out so that out[x] is cells[x + shift].
func (f *Field) shifted(out, cells []uint32, shift int32) []uint32 {
	rim := min(fixed.Abs(shift), f.Width)
	if shift >= 0 {
		copy(out, cells[rim:])
	} else {
		copy(out[rim:], cells)
	}
	for i := range rim {
		for _, x := range [...]int32{i, f.Width - 1 - i} {
			out[x] = cells[f.Inside(x+shift, f.Width)]
		}
	}
	return out
}

func add(sums, cells []uint32) {
	for x, cell := range cells[:len(sums)] {
		sums[x] += cell
	}
}

// divide turns sums of n cells into their means, to the nearest.
func divide(sums []uint32, n uint32) {
	reciprocal := rules.Reciprocal(n)
	for x, sum := range sums {
		sums[x] = mean(sum, n, reciprocal)
	}
}

// row is one row of one species' plane, with room to work in. Its y runs on through the slices of a volume.
type row struct {
	kind     *rules.Slime
	species  int
	plane, y int32
	scratch  []uint32
	ground   []uint32
	walled   []bool
}

func (r *row) of(cells []uint32) []uint32 {
	return cells[int(r.plane)+int(r.y)*len(r.scratch):][:len(r.scratch)]
}

func (f *Field) eachRow(visit func(*row)) {
	rows := f.Height * f.Depth
	host.Parallel(len(f.Species)*int(rows), 1+4*Grain/int(f.Width), func(from, to int) {
		r := row{scratch: make([]uint32, f.Width), ground: make([]uint32, f.Width), walled: make([]bool, f.Width)}
		for i := int32(from); i < int32(to); i++ {
			r.species, r.y = int(i/rows), i%rows
			r.kind, r.plane = &f.Species[r.species], f.Plane(uint8(r.species))
			visit(&r)
		}
	})
}
