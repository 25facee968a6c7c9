package cpuref_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/testkit"
)

const boids = "model = 'boids'\nworld.size = [400, 300]\n[[species]]\n"

// body splits an agent's values into its place and its velocity.
func body(a []float64) (place, velocity mgl64.Vec3) {
	dimensions := len(a) / 2
	copy(place[:], a[1:1+dimensions])
	copy(velocity[:], a[1+dimensions:])
	return place, velocity
}

func between(a, b []float64) float64 {
	p, _ := body(a)
	q, _ := body(b)
	return p.Sub(q).Len()
}

func centre(agents [][]float64) (mean mgl64.Vec3) {
	for _, a := range agents {
		place, _ := body(a)
		mean = mean.Add(place.Mul(1 / float64(len(agents))))
	}
	return mean
}

// breadth is the root mean square of the distances from the centre.
func breadth(agents [][]float64) (sum float64) {
	middle := centre(agents)
	for _, a := range agents {
		place, _ := body(a)
		sum += place.Sub(middle).LenSqr()
	}
	return math.Sqrt(sum / float64(len(agents)))
}

func meanHeading(agents [][]float64) (mean mgl64.Vec3) {
	for _, a := range agents {
		_, velocity := body(a)
		mean = mean.Add(velocity.Normalize().Mul(1 / float64(len(agents))))
	}
	return mean
}

func placed(t *testing.T, rows string, settings ...string) testkit.Run {
	t.Helper()
	return testkit.Play(t, testkit.WithAgents(t, "x,y,vx,vy\n"+rows, boids), settings...)
}

func TestClosePairSeparates(t *testing.T) {
	// Cohesion and alignment work against it, so it is slow.
	if pair := placed(t, "100,100,0,0\n104,100,0,0").Steps(60).Agents(); between(pair[0], pair[1]) < 8 {
		t.Errorf("they are at %v", pair)
	}
}

func TestPairOnOneSpotPartsInOppositeDirections(t *testing.T) {
	for seed := range 50 {
		pair := placed(t, "100,100,0,0\n100,100,0,0", fmt.Sprint("seed=", seed)).Steps(30).Agents()
		if between(pair[0], pair[1]) < 3 || centre(pair).Sub(mgl64.Vec3{100, 100}).Len() > 1e-9 {
			t.Fatalf("with seed %d they are at %v", seed, pair)
		}
	}
}

func TestBoidAtRestTakesItsNeighboursHeading(t *testing.T) {
	flock := placed(t, "100,100,0,0\n85,85,0,2\n115,85,0,2", "species.cohesion=0").Steps(8).Agents()
	if _, velocity := body(flock[0]); velocity.Y() < 1.5 || velocity.X() != 0 {
		t.Errorf("its velocity is %v", velocity)
	}
}

func TestRingUnderCohesionContracts(t *testing.T) {
	var rows strings.Builder
	for i := range 24 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 12)
		fmt.Fprintf(&rows, "%f,%f,0,0\n", 200+60*cos, 150+60*sin)
	}
	if got := breadth(placed(t, rows.String(), "species.separation=0", "species.alignment=0").Steps(60).Agents()); got > 45 {
		t.Errorf("its radius went from 60 to %.1f", got)
	}
}

func TestBoidsKeepInTheWorldAndWithinTheirSpeeds(t *testing.T) {
	for _, world := range [][]string{{"world.edge=wrap"}, {"world.edge=bounce"}, {"world.edge=bounce", "world.size=90x60x40"}} {
		run := testkit.Play(t, boids+"agents = 300\nnoise = 3\nmin_speed = 2", world...)
		for range 100 {
			for _, a := range run.Steps(1).Agents() {
				place, velocity := body(a)
				for axis, side := range run.Scene().World.Size {
					if place[axis] < 0 || place[axis] >= side || velocity.Len() > 4 || velocity.Len() < 1.99 {
						t.Fatalf("%v: a boid is %v", world, a)
					}
				}
			}
		}
	}
}

func TestSteppingLeavesAHeldStateAlone(t *testing.T) {
	for _, preset := range []string{"ink", "flock", "thirteen", "room"} {
		run := testkit.Play(t, preset)
		held := run.State()
		run.Sim().Load(held)
		hash, traces := held.Hash(), slices.Clone(held.Traces)
		if run.Steps(30).State().Hash() == hash || held.Hash() != hash || !slices.Equal(held.Traces, traces) {
			t.Errorf("%s: either nothing moved, or the held state did", preset)
		}
	}
}

func TestFlockCrossesTheSeamWhole(t *testing.T) {
	flockAt := func(x, y int) [][]float64 {
		var rows strings.Builder
		for i := range 16 {
			fmt.Fprintf(&rows, "%d,%d,3,%d\n", x+i%4*9, y+i/4*9, 1+i%2)
		}
		return placed(t, rows.String()).Steps(40).Agents()
	}
	inland := flockAt(50, 50)
	for id, a := range flockAt(350, 260) {
		if b := inland[id]; a[1] != b[1]-100 || a[2] != b[2]-90 || a[3] != b[3] || a[4] != b[4] {
			t.Errorf("across the seam boid %d is %v, and inland %v", id, a, b)
		}
	}
}

func TestFlocksAlignAndFavourNoDirection(t *testing.T) {
	const seeds = 100
	var polarisation float64
	var first, fourth complex128 // harmonics of the heading: a drift, and a liking for axes or diagonals
	for seed := range seeds {
		heading := meanHeading(testkit.Play(t, boids+"agents = 80", "world.size=150x150", fmt.Sprint("seed=", seed)).Steps(300).Agents())
		unit := complex(heading.X()/heading.Len(), heading.Y()/heading.Len())
		polarisation, first, fourth = polarisation+heading.Len()/seeds, first+unit/seeds, fourth+unit*unit*unit*unit/seeds
	}
	// By Rayleigh's test, an even spread passes 0.26 once in a thousand.
	drift, squareness := math.Hypot(real(first), imag(first)), math.Hypot(real(fourth), imag(fourth))
	if t.Logf("polarisation %.2f, harmonics %.2f and %.2f", polarisation, drift, squareness); polarisation < 0.65 || max(drift, squareness) > 0.26 {
		t.Error("flocks are not aligned, or favour a direction")
	}
}

func TestBoidsNeverEnterObstacles(t *testing.T) {
	reckless := boids + "agents = 300\nmax_speed = 24\nmax_force = 2\navoid = 0\nspawn = 'disc'\nspawn_radius = 0.1\n"
	pen := testkit.Play(t, reckless+"[[wall]]\nshape = 'ring'\nradius = 80\nwidth = 1")
	room := testkit.Play(t, strings.Replace(reckless, "400, 300", "160, 160, 160", 1)+"[[wall]]\nat = [40, 40, 40]\nradius = 35\n[[wall]]\nat = [120, 80, 80]\nsize = [2, 100, 100]")
	nearest := math.Inf(1)
	for range 200 {
		for _, a := range pen.Steps(1).Agents() {
			if math.Hypot(a[1]-200, a[2]-150) > 80.5 {
				t.Fatalf("a boid has left its pen: %v", a)
			}
		}
		before := room.Agents()
		for id, a := range room.Steps(1).Agents() {
			nearest = min(nearest, between(a, []float64{1, 40, 40, 40, 0, 0, 0}))
			b := before[id]
			if (a[1] < 120) != (b[1] < 120) && between(a, b) < 25 && max(math.Abs(a[2]-80), math.Abs(a[3]-80), math.Abs(b[2]-80), math.Abs(b[3]-80)) < 50 {
				t.Fatalf("a boid went through the box, from %v to %v", b, a)
			}
		}
	}
	if nearest < 35 || nearest > 36 {
		t.Errorf("the nearest that a boid came to the middle of a sphere of 35 is %g", nearest)
	}
}

func TestRelationsAndTheFieldOfView(t *testing.T) {
	vx := func(settings ...string) float64 {
		source := testkit.WithAgents(t, "species,x,y,vx,vy\n1,100,100,0,1\n2,118,90,0,1", boids+"[[species]]")
		return testkit.Play(t, source, settings...).Steps(1).Agents()[0][3]
	}
	chase, flee := "species.1.relations=flock,chase", "species.1.relations=flock,flee"
	if got := []float64{vx(), vx(chase), vx(flee), vx(flee, "species.field_of_view=230"), vx(flee, "species.field_of_view=245")}; got[0] != 0 || got[1] <= 0 || got[2] >= 0 || got[3] != 0 || got[4] >= 0 {
		t.Errorf("ignoring, chasing, fleeing, blind to it and just seeing it give %v", got)
	}
}

func TestPointerScattersAndAttracts(t *testing.T) {
	near := func(gesture string) (count int) {
		for _, a := range testkit.Play(t, boids+"agents = 400\n[events]\n1 = { step = 0, pointer = '"+gesture+"', to = [200, 150], radius = 20 }").Steps(80).Agents() {
			if math.Hypot(a[1]-200, a[2]-150) < 60 {
				count++
			}
		}
		return count
	}
	if scattered, attracted := near("scatter"), near("attract"); scattered > 2 || attracted < 300 {
		t.Errorf("near the pointer: %d when scattering, %d when attracting", scattered, attracted)
	}
}

// floatVelocity is Reynolds's rules over all pairs, in float64. It is not sure of a boid that is within rounding of another outcome.
func floatVelocity(agents [][]float64, id int, size []float64) (_ mgl64.Vec3, sure bool) {
	place, velocity := body(agents[id])
	var away, along, toward mgl64.Vec3
	sure = true
	for j, a := range agents {
		there, heading := body(a)
		offset := there.Sub(place)
		for axis, side := range size {
			offset[axis] = math.Remainder(offset[axis], side)
			sure = sure && math.Abs(offset[axis]) < side/2-0.01 || sure && side > 60
		}
		distance := offset.Len()
		if sure = sure && math.Abs(distance-25) > 0.01 && math.Abs(distance-12) > 0.01 && (distance > 1 || j == id); j == id || distance >= 25 {
			continue
		}
		if along, toward = along.Add(heading), toward.Add(offset); distance < 12 {
			away = away.Sub(offset.Mul(1 / (distance * distance)))
		}
	}
	limit := func(v mgl64.Vec3, most float64) mgl64.Vec3 { return v.Mul(min(1, most/v.Len())) }
	steer := func(desired mgl64.Vec3, least float64) mgl64.Vec3 {
		if desired.Len() == 0 {
			return desired
		}
		sure = sure && desired.Len() > least
		return limit(desired.Normalize().Mul(4).Sub(velocity), 0.2)
	}
	return limit(velocity.Add(steer(away, 0.05).Mul(1.5)).Add(steer(along, 1)).Add(steer(toward, 5)), 4), sure
}

func TestBoidsMatchFloatRules(t *testing.T) {
	for _, size := range []string{"400x300", "700x41", "130x101x90"} {
		run := testkit.Play(t, boids+"agents = 500", "world.size="+size).Steps(10)
		before, compared := run.Agents(), 0
		for id, a := range run.Steps(1).Agents() {
			if want, sure := floatVelocity(before, id, run.Scene().World.Size); sure {
				if _, got := body(a); got.Sub(want).Len() > 0.015 {
					t.Errorf("%s: boid %d has the velocity %v, and %v in floating point", size, id, got, want)
				}
				compared++
			}
		}
		if compared < 300 {
			t.Errorf("%s: only %d boids could be compared", size, compared)
		}
	}
}
