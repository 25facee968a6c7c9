// Package view maps between the world and the pixels of a picture.
package view

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// Size returns the size of a scene's pictures in files, unless the user names one.
func Size(s *scene.Scene) scene.Screen {
	w, h, scale := s.World.Size[0], s.World.Size[1], s.View.Scale
	switch {
	case s.Is3D(), s.HasClock() && scale == 0:
		return scene.FullHD
	case scale > 0:
	case s.HasTrail():
		scale = 1
	default:
		scale = min(float64(scene.FullHD.Width)/w, float64(scene.FullHD.Height)/h)
	}
	scale = min(scale, scene.MaxSide/max(w, h))
	return scene.Screen{Width: max(1, int(math.Round(w*scale))), Height: max(1, int(math.Round(h*scale)))}
}

// ClockShare is the height of a crowd's clock, as a share of the picture's.
const ClockShare = 0.05

// Flat is a flat world on a picture: the pixel (x, y) is at Origin + (x, y) × Step.
type Flat struct {
	Origin [2]float64
	Step   float64
}

// NewFlat frames a scene. A torus covers the whole picture, and a world with edges shows whole.
func NewFlat(s *scene.Scene, picture scene.Screen) Flat {
	w, h := float64(picture.Width), float64(picture.Height)
	size := s.World.Size
	step := max(size[0]/w, size[1]/h)
	if s.World.Edge == scene.Wrap {
		step = min(size[0]/w, size[1]/h)
	}
	if s.HasClock() {
		step /= 1 - 2.4*ClockShare // a margin, with room for the clock
	}
	step /= s.View.Zoom
	return Flat{[2]float64{s.View.Centre[0]*size[0] - step*w/2, s.View.Centre[1]*size[1] - step*h/2}, step}
}

// At returns the place in the world that a pixel shows. On a torus it may lie in a neighbouring copy.
func (f Flat) At(x, y float64) [2]float64 {
	return [2]float64{f.Origin[0] + x*f.Step, f.Origin[1] + y*f.Step}
}

// PlaceImage lays an image of some pixels where the first region that shows the same file has it, or else over the whole of an area.
func PlaceImage(s *scene.Scene, file string, area []float64, width, height float64) Flat {
	x, y, scale := area[0]/2, area[1]/2, max(area[0]/width, area[1]/height)
	if i := slices.IndexFunc(s.Regions, func(r scene.Region) bool { return r.Shape == scene.Image && r.Image == file }); i >= 0 {
		r := &s.Regions[i]
		if len(r.At) > 0 {
			x, y = r.At[0], r.At[1]
		}
		across, down := area[0], area[1]
		if len(r.Size) > 0 {
			across, down = r.Size[0], r.Size[1]
		}
		scale = max(min(across/width, down/height), 1e-6)
	}
	return Flat{[2]float64{x - scale*width/2, y - scale*height/2}, scale}
}
