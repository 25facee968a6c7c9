package terrain

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Galaxies lie on a foam of voids, as in the Voronoi model of Icke and van de Weygaert: a few on the walls between two voids,
// most on the filaments where three meet, and many in the knots of four. They fill the ellipsoid inside the world.

// foamSide is the world's longest side, in the units of a foam.
const foamSide = 1 << 14

type foam struct {
	size  fixed.Vector
	voids []void
	// scatter is how far galaxies stray from their filament, and bend how far that strays from a straight line.
	scatter, bend int32
}

type void struct {
	middle fixed.Vector
	name   uint32
}

func square(v fixed.Vector) int64 {
	return int64(v.X)*int64(v.X) + int64(v.Y)*int64(v.Y) + int64(v.Z)*int64(v.Z)
}

func (f *foam) anywhere(dice *fixed.Dice) fixed.Vector {
	return fixed.Vector{X: dice.Below(f.size.X), Y: dice.Below(f.size.Y), Z: dice.Below(f.size.Z)}
}

// roomy is the one of a few random places that is farthest from any void, which keeps those about one size.
func (f *foam) roomy(dice *fixed.Dice) fixed.Vector {
	best := f.anywhere(dice)
	gap := func(p fixed.Vector) int64 { return square(f.around(p, nil)[0].middle.Minus(p)) }
	for tries := 0; tries < 3 && len(f.voids) > 0; tries++ {
		if p := f.anywhere(dice); gap(p) > gap(best) {
			best = p
		}
	}
	return best
}

func (m *Map) galaxies(s *scene.Scene, r *scene.Region) []grain {
	longest, axes := max(m.Width, m.Height, m.Depth), len(s.World.Size)
	f := foam{size: fixed.Vector{X: m.Width * foamSide / longest, Y: m.Height * foamSide / longest, Z: m.Depth * foamSide / longest * int32(axes-2)}}
	dice, gaps := fixed.NewDice(s.Seed, (1<<31)|(1<<29)), int32(0)
	for range r.Voids {
		f.voids = append(f.voids, void{f.roomy(&dice), dice.Roll()})
	}
	for _, v := range f.voids {
		gaps += f.around(v.middle, nil)[1].middle.Minus(v.middle).Length()
	}
	f.scatter, f.bend = gaps/int32(r.Voids)/24, gaps/int32(r.Voids)/16
	grains := make([]grain, r.Count)
	host.Parallel(len(grains), 1<<10, func(from, to int) {
		for i := from; i < to; i++ {
			dice := fixed.NewDice(s.Seed, (3<<30)|uint32(i))
			p, weight := f.galaxy(&dice, axes)
			grains[i] = m.grainAt([3]int32{p.X * longest / foamSide, p.Y * longest / foamSide, p.Z * longest / foamSide}, weight)
		}
	})
	return grains
}

// around lists the voids that are nearest to a place, in order.
func (f *foam) around(p fixed.Vector, room []void) []void {
	const most = 8
	near := room[:0]
	for _, v := range f.voids {
		at, far := len(near), square(v.middle.Minus(p))
		for at > 0 && square(near[at-1].middle.Minus(p)) > far {
			at--
		}
		if at < most {
			near = slices.Insert(near, at, v)[:min(len(near)+1, most)]
		}
	}
	return near
}

// settled moves a place until it is as far from each of its nearest voids, so many of them. It also returns a random number that those share.
func (f *foam) settled(p fixed.Vector, between int) (fixed.Vector, uint32) {
	var room [9]void
	near := f.around(p, room[:])
	for range 12 {
		slices.SortStableFunc(near, func(a, b void) int { return cmp.Compare(square(a.middle.Minus(p)), square(b.middle.Minus(p))) })
		a, b := near[0].middle, near[between-1].middle
		way, excess := b.Minus(a), square(b.Minus(p))-square(a.Minus(p))
		for axis := range 3 {
			*p.Axis(axis) += int32(int64(*way.Axis(axis)) * excess / max(2*square(way), 1))
		}
	}
	var names uint32
	for _, v := range near[:between] {
		names += v.name
	}
	return p, fixed.Hash(names)
}

// galaxy returns a place and a weight. Each filament and knot has a richness of its own.
func (f *foam) galaxy(dice *fixed.Dice, axes int) (p fixed.Vector, weight uint32) {
	between := max(2, axes+[...]int{-1, 0, 0, 0, 0, 0, 0, 1, 1, 1}[dice.Below(10)])
	var richness uint32
	for range 64 {
		p, richness = f.settled(f.anywhere(dice), between)
		wave := func(along int32) int32 { return fixed.Sine(along*fixed.Turn/max(40*f.bend, 1), f.bend) }
		p = p.Plus(fixed.Vector{X: wave(p.Y + p.Z/2), Y: wave(p.Z - p.X/2), Z: wave(p.X+p.Y/2) * int32(axes-2)})
		for reach := f.scatter * (1 + dice.Below(4)*dice.Below(3)) / 2; reach > f.scatter/8; reach /= 2 {
			p = p.Plus(fixed.Noise(dice.Roll(), reach, axes))
		}
		var out fixed.Vector // from the middle, as a share of the ellipsoid
		for axis := range axes {
			side := max(*f.size.Axis(axis), 1)
			*out.Axis(axis) = (2**p.Axis(axis) - side) * 1024 / side
		}
		if out.Length() < 800+dice.Below(200) && max(dice.Roll(), dice.Roll()) < richness|(1<<28) {
			break
		}
	}
	if weight = 1 << (dice.Below(3) + dice.Below(3)); between > axes {
		weight <<= fixed.Hash(richness) % 4
	}
	return p, weight
}
