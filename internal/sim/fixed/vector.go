package fixed

import "math/bits"

// Vector is a position, a velocity or a force. In a flat world, Z is zero.
type Vector struct{ X, Y, Z int32 }

// Unit is the length of a direction.
const Unit = 1 << UnitFraction

// VectorFrom converts two or three scene values.
func VectorFrom(values []float64, fraction int) (v Vector) {
	for axis, value := range values {
		*v.Axis(axis) = From(value, fraction)
	}
	return v
}

// Axis points to X, Y or Z.
func (v *Vector) Axis(axis int) *int32 { return [...]*int32{&v.X, &v.Y, &v.Z}[axis] }

// Plus returns v + w.
func (v Vector) Plus(w Vector) Vector { return Vector{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Minus returns v − w.
func (v Vector) Minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Times returns v × k.
func (v Vector) Times(k int32) Vector { return Vector{v.X * k, v.Y * k, v.Z * k} }

// Dot returns the scalar product, which must fit.
func (v Vector) Dot(w Vector) int32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Floor shifts each part right. It is for positions, whose differences it leaves without bias.
func (v Vector) Floor(shift int32) Vector { return Vector{v.X >> shift, v.Y >> shift, v.Z >> shift} }

// Clamp keeps each part between those of two others.
func (v Vector) Clamp(low, high Vector) Vector {
	return Vector{max(low.X, min(v.X, high.X)), max(low.Y, min(v.Y, high.Y)), max(low.Z, min(v.Z, high.Z))}
}

// Round divides by 2^shift, for a shift of 1 or more. It rounds halves away from zero, so that no direction is favoured.
func Round(v, shift int32) int32 { return (v + (1 << (shift - 1)) + (v >> 31)) >> shift }

// Round rounds each part.
func (v Vector) Round(shift int32) Vector {
	return Vector{Round(v.X, shift), Round(v.Y, shift), Round(v.Z, shift)}
}

// Share returns v × share, where the share has 16 fractional bits and is under 1. It rounds away from zero.
func (v Vector) Share(share int32) Vector {
	part := func(p int32) int32 { return sign(p) * int32((int64(Abs(p))*int64(share)+0xffff)>>16) }
	return Vector{part(v.X), part(v.Y), part(v.Z)}
}

func sign(v int32) int32 { return (v >> 31) | 1 }

// Peak is the magnitude of the largest part.
func (v Vector) Peak() int32 { return max(Abs(v.X), Abs(v.Y), Abs(v.Z)) }

// reduced scales v by 2^−shift so that its largest part has 14 bits, and its square fits.
// It returns the magnitudes of the parts, and their length rounded up.
func (v Vector) reduced() (parts Vector, length, shift int32) {
	shift = int32(bits.Len32(uint32(v.Peak()))) - 14
	down, up := max(shift, 0), max(-shift, 0)
	parts = Vector{(Abs(v.X) >> down) << up, (Abs(v.Y) >> down) << up, (Abs(v.Z) >> down) << up}
	return parts, int32(Sqrt(uint64(max(parts.Dot(parts), 1)-1))) + 1, shift
}

// Length returns the length, to 14 significant bits.
func (v Vector) Length() int32 {
	_, length, shift := v.reduced()
	return (length << max(shift, 0)) >> max(-shift, 0)
}

// Resized returns v at a length under 2^17, and never longer. Zero stays zero.
func (v Vector) Resized(to int32) Vector {
	parts, length, _ := v.reduced()
	return Vector{sign(v.X) * (parts.X * to / length), sign(v.Y) * (parts.Y * to / length), sign(v.Z) * (parts.Z * to / length)}
}

// Limited shortens v to a length of at most 26,000.
func (v Vector) Limited(most int32) Vector {
	if v.Peak() <= most && v.Dot(v) <= most*most {
		return v
	}
	return v.Resized(most)
}

// Noise returns a random vector with each of its dimensions within ±most.
func Noise(random uint32, most int32, dimensions int) Vector {
	v := Vector{X: Spread(random, most), Y: Spread(Hash(random), most)}
	if dimensions == 3 {
		v.Z = Spread(Hash(^random), most)
	}
	return v
}
