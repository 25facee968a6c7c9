package cpuref_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

// floatVolume is one step of one species in 3D, written naively in float64. It throws the same dice.
type floatVolume struct {
	*scene.Scene
	key          uint32
	trail, trace []float64
	// unsure is set when the agent in hand comes within rounding of another outcome.
	unsure bool
}

func fieldsOf(run testkit.Run) (trail, trace []float64) {
	l := run.Rules().Layout()
	trailWords, traceWords, _ := l.Split(run.State())
	return testkit.Amounts(rules.Field{Cells: trailWords, Fraction: l.Fraction}), testkit.Amounts(rules.Field{Cells: traceWords, Fraction: rules.TrailFraction})
}

func (f *floatVolume) index(p mgl64.Vec3) (index int) {
	for axis, side := range slices.Backward(f.World.Size) {
		at := math.Floor(p[axis])
		if f.World.Edge == scene.Wrap {
			at -= side * math.Floor(at/side)
		}
		index = index*int(side) + int(max(0, min(at, side-1)))
	}
	return index
}

func (f *floatVolume) smell(p mgl64.Vec3) float64 {
	f.unsure = f.unsure || slices.ContainsFunc(p[:], func(at float64) bool { return nearBorder(at, 0.045) })
	return f.trail[f.index(p)]
}

func lengthFactorOf(dice uint32) float64 {
	u, v, cos := float64(dice&0xffff|1)/65536, float64((dice>>16)|1)/65536, math.Cos(2*math.Pi*float64(fixed.Hash(dice)&0xffff)/65536)
	return math.Sqrt(math.Pi / 4 * (-math.Log(u) - math.Log(v)*cos*cos))
}

func (f *floatVolume) step(id uint32, p, h mgl64.Vec3) (place, heading mgl64.Vec3) {
	m, factor := &f.Species[0].Slime, 1.0
	response := func(r scene.Response) float64 {
		return r.Base + r.Gain*math.Pow(min(f.trail[f.index(p)]/m.Saturation, 1), r.Power)
	}
	if m.Rule == scene.Sampling {
		factor = lengthFactorOf(fixed.Random(f.key, id, rules.ForLength))
	}
	// The azimuth counts from where the shortest turn between the z axis and the heading takes the x axis.
	pole := mgl64.Vec3{0, 0, math.Copysign(1, h[2])}
	tilt, azimuth := mgl64.QuatBetweenVectors(pole, h), 2*math.Pi*float64(fixed.Random(f.key, id, rules.ForTurning)&0xffff)/65536
	toward := func(quarter, degrees float64) mgl64.Vec3 {
		y, x := math.Sincos(azimuth + quarter*math.Pi/2)
		sin, cos := math.Sincos(mgl64.DegToRad(degrees))
		return h.Mul(cos).Add(tilt.Rotate(mgl64.Vec3{x, y, 0}).Mul(sin))
	}
	read := func(way mgl64.Vec3) float64 { return f.smell(p.Add(way.Mul(factor * response(m.SensorDistance)))) }
	front, quarters, ring := read(h), []float64{0, 2, 1, 3}, []float64{read(toward(0, response(m.SensorAngle)))}
	for i := 1; i < 4 && m.Rule != scene.Sampling; i++ {
		ring = append(ring, read(toward(quarters[i], response(m.SensorAngle))))
	}
	best := slices.Max(ring)
	turns, quarter := best > front && m.Rule != scene.NoRule, quarters[slices.Index(ring, best)]
	if m.Rule == scene.Jones && front < slices.Min(ring) {
		quarter = 0
	}
	if faintest := math.Ldexp(1, -int(f.Trail.FractionBits)); m.Rule == scene.Sampling {
		d0, d1 := math.Pow(max(front, faintest), m.Sharpness), math.Pow(max(best, faintest), m.Sharpness)
		margin := d1/(d0+d1) - float64(fixed.Random(f.key, id, rules.ForChoosing))/(1<<32)
		turns, f.unsure = margin > 0, f.unsure || math.Abs(margin) < 0.001
	}
	if heading = h; turns {
		heading = toward(quarter, response(m.TurnAngle))
	}
	place = p.Add(heading.Mul((0.1 + 0.9*factor) * response(m.Speed)))
	for axis, side := range f.World.Size {
		at := place[axis]
		if f.unsure = f.unsure || nearBorder(at/side, 0.01/side); f.World.Edge == scene.Wrap {
			place[axis] = math.Mod(at+side, side)
		} else if at < 0 || at >= side {
			place[axis], heading[axis] = max(0.5, min(at, side-0.5)), -heading[axis]
		}
	}
	return place, heading
}

// lay feeds the first and the last cell, as the table of the test does, and then deposits, blurs and fades.
func (f *floatVolume) lay(agents [][]float64) {
	m, t, visits := &f.Species[0].Slime, &f.Trail, make([]float64, len(f.trail))
	for _, a := range agents {
		visits[f.index(mgl64.Vec3(a[1:4]))]++
	}
	f.trail[0], f.trail[len(visits)-1] = f.trail[0]+m.Food, f.trail[len(visits)-1]+m.Food/4
	for i, n := range visits {
		f.trail[i] = min(f.trail[i]+m.Deposit*math.Pow(n, t.DepositPower), t.Most())
		f.trace[i] = (f.trace[i] + n) * t.TraceKeep
	}
	r, before, total := int(t.BlurRadius), slices.Clone(f.trail), 0.0
	clear(f.trail)
	for side, tap := 2*r+1, 0; tap < side*side*side; tap++ {
		way, weight := mgl64.Vec3{float64(tap%side - r), float64(tap/side%side - r), float64(tap/side/side - r)}, 1.0
		for _, k := range way {
			if t.Blur == scene.GaussianBlur {
				weight /= math.Gamma(float64(r)+k+1) * math.Gamma(float64(r)-k+1)
			}
		}
		if t.Blur == scene.CrossBlur && way.Len() > 1 || t.Blur == scene.NoBlur && way.Len() > 0 {
			continue
		}
		total += weight
		for w, h, i := int(f.World.Size[0]), int(f.World.Size[1]), 0; i < len(before); i++ {
			f.trail[i] += weight * before[f.index(way.Add(mgl64.Vec3{float64(i % w), float64(i / w % h), float64(i / w / h)}))]
		}
	}
	for i := range f.trail {
		f.trail[i] *= t.Keep / total
	}
}

func TestOneStepIn3DMatchesFloatRules(t *testing.T) {
	source := testkit.WithPoints(t, "0,0,0,4\n15,12,9,1", "model = 'physarum'\nworld = { size = [15, 12, 9], margin = 0 }\ntrail.trace = true\n"+
		"[[species]]\nagents = 1500\nsensor_distance = 4\nspeed = 1.7\nsaturation = 90\nfood = 51\nspeed_gain = 1.5\nturn_angle_gain = -30\nturn_angle_power = 2")
	for i := range 16 {
		settings := []string{
			"species.rule=" + string(scene.Rules[i%4]), "trail.blur=" + []string{"box", "gaussian", "cross", "none"}[i/4], "world.edge=" + []string{"wrap", "bounce"}[(i+i/4)%2],
			fmt.Sprint("trail.blur_radius=", 1+i%2), fmt.Sprint("trail.fraction_bits=", 10+i%3*4), fmt.Sprint("trail.deposit_power=", []float64{1, 1, 0.5}[i/2%3]),
			fmt.Sprint("species.sharpness=", 1+i), fmt.Sprint("species.deposit=", 5+i%5*9),
		}
		run := testkit.Play(t, source, settings...).Steps(6)
		naive, before := &floatVolume{Scene: run.Scene(), key: fixed.Key(run.Scene().Seed, 6)}, run.Agents()
		naive.trail, naive.trace = fieldsOf(run)
		agents, compared := run.Steps(1).Agents(), 0
		for id, a := range agents {
			naive.unsure = false
			place, heading := naive.step(uint32(id), mgl64.Vec3(before[id][1:4]), mgl64.Vec3(before[id][4:7]).Normalize())
			if !naive.unsure {
				if compared++; place.Sub(mgl64.Vec3(a[1:4])).Len() > 0.008 || heading.Sub(mgl64.Vec3(a[4:7])).Len() > 0.001 {
					t.Fatalf("%v: agent %d is %v, and at %v facing %v in floating point", settings, id, a, place, heading)
				}
			}
		}
		if compared < 300 {
			t.Fatalf("%v: only %d agents were clear of rounding", settings, compared)
		}
		naive.lay(agents)
		trail, trace := fieldsOf(run)
		for cell, want := range naive.trail {
			// A power is good to four figures, and each blur rounds once.
			if math.Abs(trail[cell]-want) > math.Ldexp(3, -int(naive.Trail.FractionBits))+4e-4*want || math.Abs(trace[cell]-naive.trace[cell]) > 0.001 {
				t.Fatalf("%v: cell %d has %g and a trace of %g, and %g and %g in floating point", settings, cell, trail[cell], trace[cell], want, naive.trace[cell])
			}
		}
	}
}
