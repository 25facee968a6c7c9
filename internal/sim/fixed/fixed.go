// Package fixed is the integer arithmetic that makes every back end agree.
// What the shaders need of it has a twin of the same name in shaders/lib.
package fixed

import (
	"math"
	"math/bits"
)

// From converts a scene value to a fixed-point number with the given fractional bits.
// Scaling by a power of two is exact, so every platform rounds the same way.
func From(value float64, fraction int) int32 {
	return int32(max(-math.MaxInt32, min(math.MaxInt32, math.Round(math.Ldexp(value, fraction)))))
}

// Float is the inverse of From.
func Float(value int32, fraction int) float64 { return math.Ldexp(float64(value), -fraction) }

// Share converts a number from 0 to 1 into 31 fractional bits, so that 1 is exact.
func Share(value float64) uint32 { return uint32(math.Round(math.Ldexp(value, 31))) }

// MulHigh returns the upper half of the 64-bit product.
func MulHigh(a, b uint32) uint32 { return uint32((uint64(a) * uint64(b)) >> 32) }

// MulHighSigned returns the upper half of the signed 64-bit product.
func MulHighSigned(a, b int32) int32 { return int32((int64(a) * int64(b)) >> 32) }

// Abs returns the magnitude of v.
func Abs(v int32) int32 { return max(v, -v) }

// Wrap brings v into [0, size).
func Wrap(v, size int32) int32 {
	if uint32(v) < uint32(size) {
		return v
	}
	return (v%size + size) % size
}

// Sqrt returns the square root, rounded down. IEEE 754 makes the float's exact under 2^52, and above that it is only an estimate.
func Sqrt(n uint64) uint32 {
	if n < 1<<52 {
		return uint32(math.Sqrt(float64(int64(n))))
	}
	return largeSqrt(n)
}

func largeSqrt(n uint64) uint32 {
	root := min(uint64(int64(math.Sqrt(float64(n)))), math.MaxUint32)
	for root*root > n {
		root--
	}
	for root < math.MaxUint32 && (root+1)*(root+1) <= n {
		root++
	}
	return uint32(root)
}

// Log2 returns the binary logarithm of a positive x. Both have 16 fractional bits.
func Log2(x uint32) int32 {
	top := bits.Len32(x) - 1
	log := int32(top-16) << 16
	mantissa := uint64(x) << (31 - top)
	for bit := int32(1 << 15); bit > 0; bit >>= 1 {
		if mantissa = (mantissa * mantissa) >> 31; mantissa >= 1<<32 {
			mantissa >>= 1
			log += bit
		}
	}
	return log
}

// Exp2 returns 2 to the power x, for x under 15. Both have 16 fractional bits.
func Exp2(x int32) uint32 {
	// The Taylor series of e^(f ln 2), by Horner's rule, with 30 fractional bits.
	const one, ln2 = 1 << 30, 744261118
	power := (uint64(x&0xffff) * ln2) >> 16
	// Written out, each division is by a constant, which is much quicker.
	next := func(sum, term uint64) uint64 { return one + uint64(uint32((sum*power)>>30)/uint32(term)) }
	sum := next(next(next(next(next(next(next(next(one, 8), 7), 6), 5), 4), 3), 2), 1)
	return uint32((((sum << 1) >> (14 - (x >> 16))) + 1) >> 1)
}
