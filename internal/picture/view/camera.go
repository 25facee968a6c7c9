package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/scene"
)

// distance is how far the camera is from the middle of the world, in the world's radii. Zooming
// narrows the lens and leaves the camera where it is, so nothing is ever behind it.
const distance = 2.6

// Camera is a 3D world on a picture.
type Camera struct {
	// View takes the world to the eye's frame: x right, y down, and z ahead.
	View mgl64.Mat4
	// Focal is the pixels that a unit spans at a depth of one unit.
	Focal float64
	// Distance is the depth of the world's middle, and Radius its reach from there.
	Distance, Radius float64
	// Pane is the size of one view: the picture, or half of it when it is split.
	Pane [2]float64
}

// NewCamera looks at a scene, once its orbit has gone so many degrees.
func NewCamera(s *scene.Scene, picture scene.Screen, orbited float64) Camera {
	half := mgl64.Vec3(s.World.Size).Mul(0.5)
	c := Camera{Radius: half.Len(), Distance: distance * half.Len(), Pane: [2]float64{float64(picture.Width), float64(picture.Height)}}
	if s.Look.Split {
		c.Pane[0] /= 2
	}
	c.Focal = s.View.Zoom * min(0.45*c.Pane[0], 0.6*c.Pane[1]) * distance
	if s.IsVolume() { // slime fills its box, so all of that must show
		c.Focal *= 0.8
	}
	c.View = mgl64.Translate3D(0, 0, c.Distance).
		Mul4(mgl64.HomogRotate3DX(mgl64.DegToRad(s.View.Pitch))).
		Mul4(mgl64.HomogRotate3DY(mgl64.DegToRad(s.View.Yaw + orbited))).
		Mul4(mgl64.Translate3D(-half[0], -half[1], -half[2]))
	return c
}

// At returns the place that a pixel shows, at the depth of the world's middle.
func (c Camera) At(x, y float64) mgl64.Vec3 {
	if x > c.Pane[0] {
		x -= c.Pane[0]
	}
	step := c.Distance / c.Focal
	return mgl64.TransformCoordinate(mgl64.Vec3{(x - c.Pane[0]/2) * step, (y - c.Pane[1]/2) * step, c.Distance}, c.View.Inv())
}
