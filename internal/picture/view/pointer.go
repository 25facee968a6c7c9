package view

import (
	"math"

	"github.com/throng/throng/internal/scene"
)

// far is the farthest from the origin that a stroke may lie.
const far = 2 * scene.MaxSide

// tidy rounds to a number of decimal places, which keeps a take short.
func tidy(value, places float64) float64 {
	return math.Round(value*math.Pow(10, places)) / math.Pow(10, places)
}

// centred returns the view with its centre moved by a distance in the world.
func centred(s *scene.Scene, v scene.View, dx, dy float64) scene.View {
	v.Centre = []float64{v.Centre[0] + dx/s.World.Size[0], v.Centre[1] + dy/s.World.Size[1]}
	for axis, share := range v.Centre {
		if s.World.Edge == scene.Wrap {
			share -= math.Floor(share)
		}
		v.Centre[axis] = tidy(max(0, min(share, 1)), 7)
	}
	return v
}

// Dragged returns the view after the picture is dragged by some pixels: panned or, in 3D, orbited.
func Dragged(s *scene.Scene, picture scene.Screen, dx, dy float64) scene.View {
	if v := s.View; s.Is3D() {
		turn := 180 / float64(picture.Height)
		v.Yaw, v.Pitch = tidy(math.Remainder(v.Yaw-dx*turn, 360), 2), tidy(max(-89, min(v.Pitch+dy*turn, 89)), 2)
		return v
	}
	step := NewFlat(s, picture).Step
	return centred(s, s.View, -dx*step, -dy*step)
}

// Zoomed returns the view magnified by a factor, with the place under a pixel still there.
func Zoomed(s *scene.Scene, picture scene.Screen, about [2]float64, factor float64) scene.View {
	zoomed := *s
	if zoomed.View.Zoom = tidy(max(0.5, min(s.View.Zoom*factor, 256)), 4); math.Abs(zoomed.View.Zoom-1) < 0.005 {
		zoomed.View.Zoom = 1
	}
	if s.Is3D() {
		return zoomed.View
	}
	before, after := NewFlat(s, picture).At(about[0], about[1]), NewFlat(&zoomed, picture).At(about[0], about[1])
	return centred(s, zoomed.View, before[0]-after[0], before[1]-after[1])
}

// Stroke takes a stroke on the picture into the world. On a torus, its end lies in the world's own copy.
func Stroke(s *scene.Scene, picture scene.Screen, tick int64, from, to [2]float64, radius float64) scene.Stroke {
	if s.Is3D() {
		camera := NewCamera(s, picture, s.View.Orbit*float64(tick))
		if isLed(s) {
			camera = camera.asPad(s)
		}
		place := camera.At(to[0], to[1])
		for axis := range place {
			place[axis] = max(-far, min(tidy(place[axis], 2), far))
		}
		return scene.Stroke{From: place[:], To: place[:], Radius: min(tidy(radius*camera.Distance/camera.Focal, 2), scene.MaxSide)}
	}
	flat := NewFlat(s, picture)
	a, b := flat.At(from[0], from[1]), flat.At(to[0], to[1])
	for axis, side := range s.World.Size {
		var shift float64
		if s.World.Edge == scene.Wrap {
			shift = side * math.Floor(b[axis]/side)
		}
		a[axis], b[axis] = max(-far, min(tidy(a[axis]-shift, 2), far)), max(-far, min(tidy(b[axis]-shift, 2), far))
	}
	if f := s.World.Frame; f.Upward {
		for _, end := range []*[2]float64{&a, &b} {
			x, y := f.Out(end[0], end[1])
			*end = [2]float64{tidy(x, 2), tidy(y, 2)}
		}
	}
	return scene.Stroke{From: a[:], To: b[:], Radius: min(tidy(radius*flat.Step, 2), scene.MaxSide)}
}

// Copies returns a stroke and, on a flat torus, each copy of it that reaches back into the world across a seam.
func Copies(s *scene.Scene, stroke scene.Stroke) []scene.Stroke {
	copies := []scene.Stroke{stroke}
	if s.World.Edge != scene.Wrap || s.Is3D() {
		return copies
	}
	for axis, side := range s.World.Size {
		for _, c := range copies {
			for _, shift := range []float64{-side, side} {
				from, to := []float64{c.From[0], c.From[1]}, []float64{c.To[0], c.To[1]}
				from[axis], to[axis] = tidy(from[axis]+shift, 2), tidy(to[axis]+shift, 2)
				if max(from[axis], to[axis])+c.Radius > 0 && min(from[axis], to[axis])-c.Radius < side {
					copies = append(copies, scene.Stroke{From: from, To: to, Radius: c.Radius})
				}
			}
		}
	}
	return copies
}
