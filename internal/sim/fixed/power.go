package fixed

import "math/bits"

// These two are short enough for a shader to run for every agent, where Log2 and Exp2 fill tables. Each is a
// polynomial that is exact at every power of two, and within 2e-4 between them. Logarithms have 16 fractional bits.

// QuickLog2 returns the binary logarithm of a positive whole number.
func QuickLog2(n uint32) int32 {
	top := bits.Len32(n) - 1
	f := ((n << (31 - top)) >> 16) & 0x7fff
	return int32(top<<16) + int32((f*(47144-((f*(22209-((f*(10524-((f*2691)>>15)))>>15)))>>15)))>>14)
}

// QuickExp2 returns 2 to the power of a logarithm's fraction, from 1 up to 2, with 15 fractional bits.
func QuickExp2(log int32) uint32 {
	f := uint32(log&0xffff) >> 1
	return (1 << 15) + ((f * (22803 + ((f * (7368 + ((f * 2597) >> 15))) >> 15))) >> 15)
}
