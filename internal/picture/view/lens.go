package view

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/scene"
)

// Lens is a picture's camera, in the coordinates of the agents' files, for another program to match. docs/geometry.md describes it.
type Lens struct {
	Step       int64      `json:"step"`
	Projection string     `json:"projection"`
	Width      int        `json:"width"`
	Height     int        `json:"height"`
	Position   mgl64.Vec3 `json:"position"`
	Target     mgl64.Vec3 `json:"target"`
	Right      mgl64.Vec3 `json:"right"`
	Down       mgl64.Vec3 `json:"down"`
	Forward    mgl64.Vec3 `json:"forward"`
	// Scale is the pixels that a unit spans at the target. Focal is the same at a depth of one unit, if that matters.
	Scale float64 `json:"scale"`
	Focal float64 `json:"focal,omitempty"`
	// Period is the size of a torus. The picture shows each agent in the copy of the world that is centred on the target.
	Period []float64 `json:"period,omitempty"`
	// Origin and Spacing place the cells in the units of the scene's tables of points, if it has any.
	Origin  []float64 `json:"origin,omitempty"`
	Spacing []float64 `json:"spacing,omitempty"`
}

// Follows reports whether a scene's camera depends on its Shot, which only a picture finds.
func Follows(s *scene.Scene) bool { return s.Is3D() && s.View.Follow > 0 }

// NewLens describes the camera of a picture, so many steps after the scene started.
func NewLens(s *scene.Scene, picture scene.Screen, tick int64, shot Shot) Lens {
	l := Lens{Width: picture.Width, Height: picture.Height}
	if s.World.Edge == scene.Wrap {
		l.Period = s.World.Size
	}
	if s.HasTable() {
		lattice, axes := s.Lattice(), len(s.World.Size)
		origin := lattice.Origin()
		l.Origin, l.Spacing = origin[:axes], lattice.Spacing[:axes]
	}
	var depth float64
	if s.Is3D() {
		c := NewCamera(s, picture, math.Mod(s.View.Orbit*float64(tick), 360))
		l.Projection, l.Width, l.Target = "perspective", int(c.Pane[0]), mgl64.Vec3(s.World.Size).Mul(0.5).Add(shot.Shift)
		l.Right, l.Down, l.Forward = c.View.Mat3().Rows()
		depth, l.Scale = c.Distance/shot.Growth, c.Focal/c.Distance*shot.Magnification
		l.Focal = l.Scale * depth
	} else {
		flat, frame := NewFlat(s, picture), s.World.Frame
		middle := flat.At(float64(picture.Width)/2, float64(picture.Height)/2)
		l.Target[0], l.Target[1] = frame.Out(middle[0], middle[1])
		l.Projection, depth, l.Scale = "orthographic", slices.Max(s.World.Size), 1/flat.Step
		l.Right, l.Down, l.Forward = mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, frame.Down(), 0}, mgl64.Vec3{0, 0, frame.Down()}
	}
	l.Position = l.Target.Sub(l.Forward.Mul(depth))
	return l
}
