// Package seam leads one run of frames into another, so that a film can loop. A cross-fade would show both at half their contrast.
// Here each place changes over at its own moment, as a front passes it, so all but a thin seam of every frame is one picture or the other.
package seam

import (
	"math"

	"github.com/throng/throng/internal/host"
)

const (
	// gridCells is about how many cells the front moves over, whatever the picture's size.
	gridCells = 192 * 108
	// fadeSeconds is how long one place takes to change over. Any quicker, and it would catch the eye.
	fadeSeconds = 0.4
	// neighbourhood is the radius, in cells, of a pixel's surroundings.
	neighbourhood = 5
)

// Softness is how far the seam is blurred, in cells.
type Softness int

// The seam is Thin for a pattern that stays where it is, and Broad for things that travel, which would vanish into a thin one as into a wall.
const (
	Thin  Softness = 1
	Broad Softness = 12
)

// Seam is a join in progress.
type Seam struct {
	width, height int
	cell          int // its side in pixels
	frame, frames int
	fade          float32 // in frames
	softness      Softness

	gamut              gamut
	front              *front
	difference, weight plane
	// surroundings are the colour about each cell, as the join shows it.
	surroundings [4]plane
}

// New starts a join of pictures of a size, which lasts for some frames at a rate a second.
func New(width, height, frames int, rate float64, softness Softness) *Seam {
	cell := max(1, int(math.Round(math.Sqrt(float64(width*height)/gridCells))))
	across, down := (width+cell-1)/cell, (height+cell-1)/cell
	s := &Seam{
		width: width, height: height, cell: cell, frames: frames, fade: float32(min(fadeSeconds*rate, float64(frames+1)/5)),
		softness: softness, front: newFront(across, down, frames), difference: newPlane(across, down), weight: newPlane(across, down),
	}
	for c := range s.surroundings {
		s.surroundings[c] = newPlane(across, down)
	}
	return s
}

// Join makes the next frame, in place of the first of two pictures of straight RGBA.
// The frame before the first that it makes is all the old run's, and the one after its last is all the new one's.
func (s *Seam) Join(from, to []byte) {
	s.frame++
	host.Parallel(s.weight.height, 8, func(top, bottom int) { s.survey(from, to, top, bottom) })
	s.difference.blur(1)
	for _, p := range s.surroundings {
		p.blur(neighbourhood)
	}

	sweep := float32(s.frames+1) - s.fade // the last cell must have time to fade
	s.front.advance(float32(s.frame)/sweep, s.difference)
	for i, taken := range s.front.taken {
		t := max(0, min(1, (float32(s.frame)-taken*sweep)/s.fade))
		s.weight.cells[i] = t * t * (3 - 2*t)
	}
	s.weight.blur(int(s.softness))
	s.gamut.learn(from, to)
	host.Parallel(s.height, 32, func(top, bottom int) { s.blend(from, to, top, bottom) })
}

// survey measures some rows of cells: how much the pictures differ there, and their colour by the last frame's weights.
func (s *Seam) survey(from, to []byte, top, bottom int) {
	stride := (s.cell + 3) / 4 // a few pixels speak for a cell
	for i := top * s.weight.width; i < bottom*s.weight.width; i++ {
		var (
			sum            colour
			squares, count float32
		)
		left, upper := i%s.weight.width*s.cell, i/s.weight.width*s.cell
		for y := upper; y < min(upper+s.cell, s.height); y += stride {
			for x := left; x < min(left+s.cell, s.width); x += stride {
				a, b := colourOf(from[4*(y*s.width+x):]), colourOf(to[4*(y*s.width+x):])
				for c := range sum {
					sum[c] += mix(a[c], b[c], s.weight.cells[i])
				}
				squares, count = squares+a.squaresTo(b), count+1
			}
		}
		s.difference.cells[i] = squares / count
		for c, p := range s.surroundings {
			p.cells[i] = sum[c] / count
		}
	}
}

// blend makes some rows of the frame.
func (s *Seam) blend(from, to []byte, top, bottom int) {
	const unseen = 1.0 / 1024
	inCells := func(pixel int) float32 { return (float32(pixel)+0.5)/float32(s.cell) - 0.5 }
	for y := top; y < bottom; y++ {
		for x := range s.width {
			at := s.weight.spotAt(inCells(x), inCells(y))
			pixel, other := from[4*(y*s.width+x):][:4], to[4*(y*s.width+x):][:4]
			if weight := s.weight.at(&at); weight > 1-unseen {
				copy(pixel, other)
			} else if weight > unseen {
				a, b := colourOf(pixel), colourOf(other)
				weight = s.sharpened(weight, a, b, &at)
				// A mix can be no further from the pictures' colours than it is from the nearer of its two.
				stray := min(weight, 1-weight) * root(a.squaresTo(b))
				s.gamut.restored(a.toward(b, weight), stray).put(pixel)
			}
		}
	}
}

// sharpened leans a pixel's weight toward the picture that stands out more from its surroundings there, by just enough to
// give back the contrast that mixing two unrelated pictures takes away. So a vein thins to a tip, where it would have turned grey.
func (s *Seam) sharpened(weight float32, a, b colour, at *spot) float32 {
	const noise = 16 // under this, a squared difference is only the dither
	var along float32
	for c := range a {
		along += (mix(a[c], b[c], weight) - s.surroundings[c].at(at)) * (b[c] - a[c])
	}
	kept := weight*weight + (1-weight)*(1-weight) // of the variance
	gain := 1/root(kept) - 1
	return max(0, min(1, weight+gain*along/(noise+a.squaresTo(b))))
}
