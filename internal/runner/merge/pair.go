package merge

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
)

const (
	// foresight is the share of a join over which a difference of velocity counts as one of place.
	foresight = 0.2
	// shadows is how many lines slide uses.
	shadows = 48
	// softness blurs a cut, as a share of the cloud's spread. A sharp one would show as a crack in the flock.
	softness = 0.15
	// mostTrades bounds the work of trade.
	mostTrades = 1 << 22
)

// point is an agent's place and its way ahead, axis by axis in turn.
type point struct {
	at    [6]float32
	along float32 // what it is being sorted by
	id    int32
}

// pairAll returns each agent's partner. A strand's place in the bundle goes with its id, so it is its own.
func pairAll(ctx context.Context, from, to *Path, steps float64, stride int) []int32 {
	partners := make([]int32, len(from.places))
	if from.masses > 0 {
		for id := range partners {
			partners[id] = int32(id)
		}
		return partners
	}
	way := func(p *Path, id int32) mgl64.Vec3 { return vector(p.boid(int(id)).Velocity).Mul(foresight * steps) }
	groups := func(p *Path) [][]point {
		groups := make([][]point, scene.MaxSpecies*stride)
		for id := range int32(len(partners)) {
			b, ahead, pt := p.boid(int(id)), way(p, id), point{id: id}
			for axis, place := range vector(b.Place) {
				pt.at[2*axis], pt.at[2*axis+1] = float32(place), float32(ahead[axis])
			}
			group := &groups[int(b.Species)*stride+int(id)%stride]
			*group = append(*group, pt)
		}
		return groups
	}
	cost := func(a, b point) float64 {
		return from.shortest(to.places[b.id].Sub(from.places[a.id])).LenSqr() + way(to, b.id).Sub(way(from, a.id)).LenSqr()
	}
	theirs, dice := groups(to), rand.New(rand.NewPCG(1, 1))
	for i, ours := range groups(from) {
		if len(ours) > 1 {
			slide(ctx, ours, theirs[i], 2*from.flock.Dimensions, dice)
			halve(ctx, ours, theirs[i], dice)
			trade(ours, theirs[i], cost, dice)
		}
		for k, p := range ours {
			partners[p.id] = theirs[i][k].id
		}
	}
	return partners
}

// slide moves one cloud smoothly onto another, by making their shadows the same on one line after another.
// This is the sliced transport of Rabin, Peyré, Delon and Bernot (2011).
func slide(ctx context.Context, ours, theirs []point, axes int, dice *rand.Rand) {
	for n := 0; n < shadows && ctx.Err() == nil; n++ {
		var (
			line   [6]float32
			square float32
		)
		for axis := range axes {
			line[axis] = float32(dice.NormFloat64())
			square += line[axis] * line[axis]
		}
		sortBoth(ours, theirs, func(p *point) (along float32) {
			for axis, part := range line {
				along += part * p.at[axis]
			}
			return along
		})
		for k := range ours {
			for axis, part := range line {
				ours[k].at[axis] += part * (theirs[k].along - ours[k].along) / square
			}
		}
	}
}

// halve puts two clouds of one shape in one order, by cutting both across the widest axis again and again.
func halve(ctx context.Context, ours, theirs []point, dice *rand.Rand) {
	if len(ours) < 2 || ctx.Err() != nil {
		return
	}
	var variances [6]float64
	for axis := range variances {
		var sum, squares float64
		for k := range theirs {
			at := float64(theirs[k].at[axis] - theirs[0].at[axis])
			sum, squares = sum+at, squares+at*at
		}
		n := float64(len(theirs))
		variances[axis] = max(0, squares/n-sum*sum/(n*n))
	}
	widest := slices.Max(variances[:])
	axis, blur := slices.Index(variances[:], widest), softness*math.Sqrt(widest)
	sortBoth(ours, theirs, func(p *point) float32 { return p.at[axis] + float32(blur*dice.NormFloat64()) })
	half := len(ours) / 2
	halve(ctx, ours[:half], theirs[:half], dice)
	halve(ctx, ours[half:], theirs[half:], dice)
}

// trade has two agents at random swap partners, if that costs less. It perfects a small flock, where each agent can be watched.
func trade(ours, theirs []point, cost func(a, b point) float64, dice *rand.Rand) {
	for range min(8*int64(len(ours))*int64(len(ours)), mostTrades) {
		i, j := dice.IntN(len(ours)), dice.IntN(len(ours))
		if cost(ours[i], theirs[j])+cost(ours[j], theirs[i]) < cost(ours[i], theirs[i])+cost(ours[j], theirs[j]) {
			theirs[i], theirs[j] = theirs[j], theirs[i]
		}
	}
}

func sortBoth(ours, theirs []point, key func(*point) float32) {
	for k := range ours {
		ours[k].along, theirs[k].along = key(&ours[k]), key(&theirs[k])
	}
	host.Parallel(2, max(1, (1<<12)/len(ours)), func(first, end int) {
		for _, cloud := range [][]point{ours, theirs}[first:end] {
			slices.SortFunc(cloud, func(a, b point) int { return cmp.Compare(a.along, b.along) })
		}
	})
}
