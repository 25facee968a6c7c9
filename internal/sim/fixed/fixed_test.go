package fixed

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSineIsCloseAndSymmetric(t *testing.T) {
	for angle := range int32(Turn) {
		if off := Float(Sin(angle), UnitFraction) - math.Sin(float64(angle)*2*math.Pi/Turn); math.Abs(off) > 1.5e-4 {
			t.Fatalf("Sin(%d) is off by %g", angle, off)
		}
		if v := Sine(angle, 921); Sine(-angle, 921) != -v || Sine(HalfTurn-angle, 921) != v {
			t.Fatalf("Sine(%d) is not symmetric", angle)
		}
	}
}

func TestBearingInvertsSineAndCosine(t *testing.T) {
	for angle := int32(0); angle < Turn; angle += 37 {
		if off := int16(Bearing(Cosine(angle, 1<<20), Sine(angle, 1<<20)) - angle); off < -2 || off > 2 {
			t.Fatalf("the bearing of angle %d is off by %d", angle, off)
		}
	}
}

func TestPowersAreClose(t *testing.T) {
	for x := uint32(64); x <= 1<<16; x += 61 {
		want := math.Pow(float64(x)/65536, 2.5)
		if got := float64(Exp2(Log2(x)*5/2)) / 65536; math.Abs(got-want) > 1e-4 {
			t.Fatalf("(%d/65536)^2.5 = %g, want %g", x, got, want)
		}
	}
}

func TestSqrtRoundsDown(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		root := random.Uint64N((1<<32)-1) + 1
		if Sqrt(root*root) != uint32(root) || Sqrt(root*root-1) != uint32(root-1) {
			t.Fatalf("wrong about the square of %d", root)
		}
	}
}

func TestQuickPowersAreCloseAndExactAtPowersOfTwo(t *testing.T) {
	for n := uint64(1); n < 1<<32; n += 1 + n/300 {
		if off := Float(QuickLog2(uint32(n)), 16) - math.Log2(float64(n)); math.Abs(off) > 2e-4 || (n&(n-1) == 0 && off != 0) {
			t.Fatalf("QuickLog2(%d) is off by %g", n, off)
		}
	}
	for log := range int32(1 << 16) {
		got := QuickExp2(log)
		if off := float64(got)/(1<<15)/math.Exp2(Float(log, 16)) - 1; math.Abs(off) > 2e-4 || got >= 1<<16 || (log == 0 && off != 0) {
			t.Fatalf("QuickExp2(%d) is off by %g", log, off)
		}
	}
}
