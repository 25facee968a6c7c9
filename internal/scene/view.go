package scene

// View is the part of the world that the picture shows.
type View struct {
	Zoom   float64
	Centre []float64
	Scale  float64

	Yaw, Pitch, Orbit float64
	Follow            float64
	Cut
}

func (v *View) params() []Param {
	return []Param{
		number("zoom", &v.Zoom, 1, 0.25, 256).
			help("The magnification."),
		list("centre", &v.Centre, 2, 2, -1000, 1000, 0.5, 0.5).
			help("The point in the middle of the picture, as a share of each side."),
		number("scale", &v.Scale, 0, 0, 1024).
			help("The pixels to a unit of the world in files. Zero chooses; `--output-size` overrides."),
	}
}

func (v *View) cameraParams() []Param {
	return []Param{
		angle("yaw", &v.Yaw, 20, -360, 360).help("In 3D, how far round the world the camera is."),
		angle("pitch", &v.Pitch, 15, -89, 89).help("In 3D, how far above the world the camera is."),
		number("orbit", &v.Orbit, 0, -10, 10).in("°/step").slider(-0.3, 0.3).help("In 3D, how fast the camera circles by itself."),
	}
}

func flockView(s *Scene) []Param {
	return append(s.View.cameraParams(), number("follow", &s.View.Follow, 0, 0, 1).slider(0, 1).
		help("In 3D, how closely the camera frames the flock. At 0 it shows the world, and at 1 the flock fills the picture."))
}
