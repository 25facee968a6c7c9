package files

import (
	"math"

	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

const shades = 64

// tints gives each vertex the colour that a picture has for it, before light, shadow and haze.
type tints struct {
	scene *scene.Scene
	hues  [][shades][3]byte // for each species
	// image is that of look.image, if the world is flat, and placed is where it lies.
	image  *scene.Grid
	placed view.Flat
}

func newTints(s *Snapshot) *tints {
	t := &tints{scene: s.Scene, hues: make([][shades][3]byte, len(s.Scene.Species))}
	for kind := range t.hues {
		for shade := range shades {
			hue := &t.hues[kind][shade]
			hue[0], hue[1], hue[2] = s.Scene.Hue(kind, float64(shade)/(shades-1)).RGB255()
		}
	}
	if _, isCrowd := s.Rules.(*rules.Crowd); !isCrowd && !s.Scene.Is3D() && s.Scene.Colours() != nil {
		t.image = s.Scene.Colours()
		t.placed = view.PlaceImage(s.Scene, s.Scene.Look.Image, s.Scene.World.Size, float64(t.image.Width/3), float64(t.image.Height))
	}
	return t
}

func (t *tints) of(v *vertex, masses int) [3]byte {
	if t.image != nil {
		pixel := func(axis, pixels int) int {
			return int(max(0, min((v.place[axis]-t.placed.Origin[axis])/t.placed.Step, float64(pixels-1))))
		}
		return [3]byte(t.image.Data[pixel(1, t.image.Height)*t.image.Width+3*pixel(0, t.image.Width/3):])
	}
	x, y, z := v.velocity[0], v.velocity[1], v.velocity[2]
	along, speed := 0.5, math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z))
	switch { // as shaders/strands/line.vert, crowd/person.vert and flock/stage.glsl choose
	case v.mass > 0:
		along = 0.8 - 0.7*float64(v.mass-1)/float64(masses)
	case t.scene.Model == scene.Crowd:
		along = min(speed/t.scene.Species[v.species-1].Walker.DesiredSpeed, 1)
	case !t.scene.HasTrail() && speed > 0:
		along += (float64(0.4*x) - float64(0.3*y)) / speed
	}
	return t.hues[v.species-1][int(math.Round(along*(shades-1)))]
}
