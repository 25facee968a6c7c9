package view

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/scene"
)

// Shot is how a camera that follows a flock differs from the Camera that stays with the world.
type Shot struct {
	// Shift is the way from the world's middle to the place in the middle of the picture.
	Shift mgl64.Vec3
	// Growth is the part of the Magnification that comes of the camera being nearer. Its lens does the rest.
	Magnification, Growth float64
}

// Still is the shot of a camera that follows nothing.
var Still = Shot{Magnification: 1, Growth: 1}

// NeedsShot reports whether a scene's strokes must be carried by its shot.
// A flock that is led is left out: it would chase a place that runs on ahead of it, into a wall.
func NeedsShot(s *scene.Scene) bool { return Follows(s) && !isLed(s) }

// Carry takes a stroke that Stroke made in 3D to the place that the shot shows under the pointer.
func (shot Shot) Carry(s *scene.Scene, stroke scene.Stroke) scene.Stroke {
	place := make([]float64, 3)
	for axis, side := range s.World.Size {
		at := side/2 + shot.Shift[axis] + (stroke.To[axis]-side/2)/shot.Magnification
		if s.World.Edge == scene.Wrap {
			at -= side * math.Floor(at/side)
		}
		place[axis] = max(-far, min(tidy(at, 2), far))
	}
	return scene.Stroke{From: place, To: place, Radius: min(tidy(stroke.Radius/shot.Magnification, 2), scene.MaxSide)}
}

func isLed(s *scene.Scene) bool { return slices.Contains(s.Gestures(), scene.Lead) }

// asPad returns the camera through which a pointer leads a flock. The closer the picture follows the flock,
// the more it is a touch pad, on which the world lies with a margin to spare.
func (c Camera) asPad(s *scene.Scene) Camera {
	const margin = 1.2
	pad := c.Distance * c.Pane[0] / (margin * slices.Max(s.World.Size))
	c.Focal += (pad - c.Focal) * s.View.Follow
	return c
}
