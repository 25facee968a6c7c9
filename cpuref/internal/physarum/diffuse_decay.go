package physarum

import (
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// diffuseDecay adds the deposits to the trail, blurs it, and lets it fade.
func (s *Sim) diffuseDecay() {
	s.eachRow(func(r *row) {
		trail, visits := r.of(s.trail), r.of(s.visits)
		kind, limit := r.kind, s.Cap
		if s.Saturates() {
			for x := range trail {
				trail[x] = saturated(trail[x], visits[x], kind, s.DepositPower, limit)
			}
		} else {
			for x := range trail {
				trail[x] = deposited(trail[x], visits[x], kind, limit)
			}
		}
		if s.Blur == scene.BoxBlur || s.Blur == scene.GaussianBlur {
			s.blur(r.of(s.spare), r, s.trail, 1, 0)
		} else {
			copy(r.of(s.spare), trail)
		}
	})
	s.eachRow(func(r *row) {
		trail := r.of(s.trail)
		switch s.Blur {
		case scene.BoxBlur, scene.GaussianBlur:
			s.blur(trail, r, s.spare, 0, 1)
		case scene.CrossBlur:
			for _, way := range [...][2]int32{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				s.eachTap(r, s.spare, way[0], way[1], 1, func(_ int32, tap []uint32) { add(trail, tap) })
			}
			divide(trail, 5)
		}
		keep := s.Keep
		for x, cell := range trail {
			trail[x] = decayed(cell, keep)
		}
		if s.Terrain.Has(terrain.Wall) {
			for x, ground := range s.Terrain.Row(r.y) {
				if terrain.HasWall(ground) {
					trail[x] = 0
				}
			}
		}
	})
}

// blur writes the weighted mean of each cell of a row and its neighbours along one axis.
func (s *Sim) blur(out []uint32, r *row, cells []uint32, dx, dy int32) {
	if s.Blur == scene.BoxBlur {
		copy(out, r.of(cells))
		sum := func(_ int32, tap []uint32) { add(out, tap) }
		s.eachTap(r, cells, -dx, -dy, s.BlurRadius, sum)
		s.eachTap(r, cells, dx, dy, s.BlurRadius, sum)
		divide(out, uint32(2*s.BlurRadius+1))
		return
	}
	weights := rules.GaussianWeights(s.BlurRadius)
	weigh := func(distance int32, tap []uint32) {
		for x, cell := range tap {
			out[x] += weighed(cell, weights[distance])
		}
	}
	clear(out)
	weigh(0, r.of(cells))
	s.eachTap(r, cells, -dx, -dy, s.BlurRadius, weigh)
	s.eachTap(r, cells, dx, dy, s.BlurRadius, weigh)
	for x := range out {
		out[x] = weighedMean(out[x])
	}
}

// eachTap visits the row as seen from 1 to reach steps away in one direction.
// Where a wall is in the way a cell sees itself, so that the trail neither crosses walls nor is lost in them.
func (s *Sim) eachTap(r *row, cells []uint32, dx, dy, reach int32, visit func(distance int32, tap []uint32)) {
	own, walls := r.of(cells), s.Terrain.Has(terrain.Wall)
	clear(r.walled)
	for distance := int32(1); distance <= reach; distance++ {
		y, shift := s.inside(r.y+dy*distance, s.Height), dx*distance
		tap := cells[r.plane+y*s.Width:][:s.Width]
		if shift != 0 || walls {
			tap = s.shifted(r.scratch, tap, shift)
		}
		if walls {
			stopAtWalls(tap, own, s.shifted(r.ground, s.Terrain.Row(y), shift), r.walled)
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
func (s *Sim) shifted(out, cells []uint32, shift int32) []uint32 {
	rim := min(fixed.Abs(shift), s.Width)
	if shift >= 0 {
		copy(out, cells[rim:])
	} else {
		copy(out[rim:], cells)
	}
	for i := range rim {
		for _, x := range [...]int32{i, s.Width - 1 - i} {
			out[x] = cells[s.inside(x+shift, s.Width)]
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

// row is one row of one species' plane, with room to work in.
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

func (s *Sim) eachRow(visit func(*row)) {
	host.Parallel(len(s.Species)*int(s.Height), 1+4*grain/int(s.Width), func(from, to int) {
		r := row{scratch: make([]uint32, s.Width), ground: make([]uint32, s.Width), walled: make([]bool, s.Width)}
		for i := int32(from); i < int32(to); i++ {
			r.species, r.y = int(i/s.Height), i%s.Height
			r.kind, r.plane = &s.Species[r.species], s.plane(uint8(r.species))
			visit(&r)
		}
	})
}
