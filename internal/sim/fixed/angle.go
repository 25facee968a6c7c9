package fixed

import "math"

// Angles count 65,536 to the turn, clockwise from the x axis since y runs down.
const (
	Turn        = 1 << 16
	HalfTurn    = Turn / 2
	QuarterTurn = Turn / 4
)

// Angle converts degrees.
func Angle(degrees float64) int32 { return int32(math.Round(degrees * Turn / 360)) }

// Degrees is the inverse of Angle.
func Degrees(angle int32) float64 { return float64(angle) * 360 / Turn }

// quarterSine is the sine of an angle up to a quarter turn, as a unit:
// a quintic that is exact at both ends and within 1.5e-4 between them.
func quarterSine(angle uint32) uint32 {
	square := (angle * angle) >> 13
	return (angle * (102910 - ((square * (42058 - ((square * 4684) >> 15))) >> 15))) >> 16
}

var quarterSines = func() (table [QuarterTurn + 1]uint16) {
	for angle := range table {
		table[angle] = uint16(quarterSine(uint32(angle)))
	}
	return table
}()

// UnitFraction is the fractional bits of Sin and Cos.
const UnitFraction = 14

// Sin returns the sine of an angle. It has the symmetries of the true sine exactly.
func Sin(angle int32) int32 {
	sign := -((angle >> 15) & 1)
	return int32(quarterSines[QuarterTurn-Abs(angle&(HalfTurn-1)-QuarterTurn)]) ^ sign - sign
}

// Cos returns the cosine of an angle.
func Cos(angle int32) int32 { return Sin(angle + QuarterTurn) }

// Sine returns length × sin(angle). It rounds halves away from zero, so that no direction is favoured.
func Sine(angle, length int32) int32 {
	product := int64(Sin(angle)) * int64(length)
	return int32((product + (1 << (UnitFraction - 1)) + (product >> 63)) >> UnitFraction)
}

// Cosine returns length × cos(angle).
func Cosine(angle, length int32) int32 { return Sine(angle+QuarterTurn, length) }

// Bearing returns the angle of the vector (x, y).
func Bearing(x, y int32) int32 {
	const long = 1 << 20
	var angle int32
	for bit := int32(QuarterTurn); bit > 0; bit >>= 1 {
		try := angle + bit
		if try <= QuarterTurn && int64(Sine(try, long))*int64(Abs(x)) <= int64(Cosine(try, long))*int64(Abs(y)) {
			angle = try
		}
	}
	if x < 0 {
		angle = HalfTurn - angle
	}
	if y < 0 {
		angle = -angle
	}
	return angle & (Turn - 1)
}
