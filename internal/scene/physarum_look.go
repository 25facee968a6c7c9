package scene

// SlimeLook is the part of a Look that only slime has.
type SlimeLook struct {
	Contrast, Detail      float64
	Black, White, Floor   float64
	Afterimage, Shading   float64
	HueGrowth, HueHeading float64
	Shutter               int64
	Opacity               float64
}

// Remembers reports whether the look needs what the cells held in the last few steps.
func (l *SlimeLook) Remembers() bool { return l.Afterimage > 0 || l.HueGrowth != 0 }

func slimeLook(s *Scene) []Param {
	l, flat := &s.Look, !s.Is3D()
	return append(append([]Param{
		choice("style", &l.Style, Glow, Ink, Relief, Count, Stipple).
			help("The trail as light on the dark, as ink on paper or as a lit surface; or the agents' count, crisp to the pixel, as light or as ink."),
	}, lookParams(s)...),
		number("contrast", &l.Contrast, 0.8, 0.2, 4).slider(0.3, 2.5).
			help("The power of the curve from black to white. Under 1 lifts faint trails."),
		number("detail", &l.Detail, 0.2, 0, 1).slider(0, 1).
			help("How much of the picture is the agents themselves, which are finer than their trail."),
		number("black", &l.Black, 0.4, 0, 0.99).slider(0, 0.95).
			help("The share of the cells that auto-levels leave dark."),
		number("white", &l.White, 0, 0, 65535).
			help("The trail that shows at full strength. Zero sets the levels automatically."),
		number("floor", &l.Floor, 0, 0, 65535).
			help("A trail under this does not show."),
		number("afterimage", &l.Afterimage, 0, 0, 1).slider(0, 1).when(flat).
			help("How much of the agents' count is its mean over the last few steps, which has less grain."),
		number("shading", &l.Shading, 0, 0, 8).slider(0, 3).
			help("Lights the slopes of the trail from the top left, in any style."),
		angle("hue_growth", &l.HueGrowth, 0, -180, 180).slider(-180, 180).when(flat).
			help("Turns the hue where the trail grows, and the other way where it fades."),
		angle("hue_heading", &l.HueHeading, 0, -180, 180).slider(-180, 180).when(flat).
			help("Turns the hue where agents run across the world, and the other way where they run up and down."),
		integer("shutter", &l.Shutter, 0, 0, 1000).in("steps").when(flat).
			help("In files, draws the agents' paths over so many steps at the picture's own resolution, in place of their count in each cell."),
		number("opacity", &l.Opacity, 1, 0, 100).slider(0, 10).when(!flat).
			help("In 3D, how much the slime hides what is behind it. At 0 it is a glowing gas, and from 16 up solid."),
		number("shadow", &l.Shadow, 1, 0, 8).slider(0, 3).when(!flat).
			help("In 3D, how deeply the slime shades itself from the lamp."),
		number("haze", &l.Haze, 0.6, 0, 1).slider(0, 1).when(!flat).
			help("In 3D, how much the far side fades."),
	)
}

func slimeView(s *Scene) []Param {
	return inertUnless(s.Is3D(), append(s.View.cameraParams(), s.View.Cut.params()...)...)
}
