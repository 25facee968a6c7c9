package seam

import "math"

// colour is RGBA up to 255. It is premultiplied, so that what is clear counts for nothing.
type colour [4]float32

func colourOf(pixel []byte) colour {
	alpha := float32(pixel[3]) / 255
	return colour{float32(pixel[0]) * alpha, float32(pixel[1]) * alpha, float32(pixel[2]) * alpha, float32(pixel[3])}
}

// put writes the colour as straight RGBA. It is made opaque enough to hold its channels.
func (c colour) put(pixel []byte) {
	alpha := min(255, max(c[0], c[1], c[2], c[3], 1e-3))
	for i, channel := range c[:3] {
		pixel[i] = byte(max(0, min(255, channel*255/alpha+0.5)))
	}
	pixel[3] = byte(alpha + 0.5)
}

func (c colour) toward(other colour, share float32) colour {
	for i := range c {
		c[i] = mix(c[i], other[i], share)
	}
	return c
}

// squaresTo is the square of the distance between two colours.
func (c colour) squaresTo(other colour) (squares float32) {
	for i := range c {
		squares += (other[i] - c[i]) * (other[i] - c[i])
	}
	return squares
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }
