package scene

import "slices"

// inventPhysarum makes up a texture, and then perhaps a subject in it and a flow through it.
func inventPhysarum(s *Scene, w *chooser) {
	if w.oneIn(5) {
		inventRopes(s, w)
	} else {
		inventMembranes(s, w)
	}
	if !w.oneIn(3) {
		inventSubject(s, w)
	}
	if w.oneIn(2) {
		inventFlow(s, w)
	}
	if l := &s.Look; w.oneIn(2) {
		l.HueGrowth = w.between(-45, 45)
	} else if w.oneIn(2) {
		l.HueHeading = w.between(-60, 60)
	}
}

// finePresets are those whose motions have fine detail. A third of all motions at random give mere noise, but few near these do.
var finePresets = []string{"urchin", "peony", "nebula", "ganglion", "radiolarian", "gills", "scales", "plankton"}

// inventMembranes has a saturating deposit, and is drawn by the agents' count.
func inventMembranes(s *Scene, w *chooser) {
	s.Trail.Keep, s.Trail.DepositPower = w.between(0.77, 0.82), w.between(0.45, 0.56)
	l := &s.Look
	l.Style, l.Afterimage, l.Black, l.Contrast, l.Exposure = pick(w, Count, Count, Count, Stipple), 1, 0.1, w.between(0.75, 1), 1.3
	if l.Bloom = w.between(0.1, 0.3); l.Style == Count {
		l.Shading = pick(w, 0, 0.2, 0.5)
	}
	s.Species = slices.Repeat(s.Species[:1], pick(w, 1, 1, 1, 1, 2))
	for i := range s.Species {
		sp, m := &s.Species[i], &s.Species[i].Slime
		sp.Agents, m.Attraction = 4_000_000/int64(len(s.Species)), nil
		m.Motion, m.Deposit, m.Respawn = presetMotions()[pick(w, finePresets...)], 4+2*float64(len(s.Species)), pick(w, 0.002, 0.004)
		size := w.between(0.7, 1.3)
		for _, p := range m.params() {
			factor := w.between(0.85, 1.18)
			if p.scaling > 0 {
				factor *= size
			}
			p.SetNumbers([]float64{tidy(p.Numbers()[0] * factor)})
		}
		if w.oneIn(4) {
			m.Ahead, m.Down = w.between(-4, 12), w.between(-2, 2)
		}
		if w.oneIn(6) {
			m.Inertia = w.between(0.3, 0.7)
		}
	}
}

// inventSubject puts a zone of another motion in the middle, and a nest that keeps it full.
func inventSubject(s *Scene, w *chooser) {
	zone, nest, ground := NewRegion(Zone, pick(w, Disc, Disc, Disc, Ring)), NewRegion(Nest, Disc), NewRegion(Nest, Everywhere)
	zone.Radius, zone.Width, zone.Soft = w.between(40, 260), w.between(20, 90), w.between(120, 380)
	zone.Blend.Preset, zone.Blend.Scale, zone.Hue = pick(w, finePresets...), w.between(0.6, 1.1), w.between(-150, 150)
	if w.oneIn(3) {
		keys := zone.Blend.params(s, noPreset)
		own := pick(w, "species.jitter", "species.inertia", "species.response_ahead")
		p := keys[slices.IndexFunc(keys, func(p Param) bool { return p.Name == own })]
		p.SetNumbers([]float64{tidy(p.High * w.between(0.1, 0.6))})
	}
	nest.Radius, nest.Soft, ground.Strength = w.between(120, 300), w.between(180, 500), pick(w, 0.04, 0.12, 0.3)
	s.Regions = append(s.Regions, zone, nest, ground)
	for i := range s.Species {
		sp := &s.Species[i]
		sp.Spawn, sp.Slime.Hold, sp.Slime.Respawn = InTheNest, pick(w, 0, 0.3, 0.5), w.between(0.5, 1)/100
	}
}

func inventFlow(s *Scene, w *chooser) {
	kind := pick(w, Wind, Vortex, Vortex, Noise, Noise, Contours)
	flow := NewRegion(Flow, Everywhere)
	flow.Current.Kind, flow.Current.Speed, flow.Current.EddySize = kind, w.between(0.3, 1.5), w.between(150, 600)
	switch kind {
	case Noise:
		flow.Current.Churn = w.between(0, 1)
	case Wind:
		flow.Current.Direction = w.between(-180, 180)
	case Vortex:
		flow.Shape, flow.Radius, flow.Soft, flow.Current.Direction = Disc, w.between(50, 250), w.between(300, 700), w.between(-40, 20)
	case Contours:
		flow.Shape, flow.Radius, flow.Width, flow.Soft = Ring, w.between(200, 380), 20, w.between(80, 200)
	}
	if len(s.Species) > 1 && w.oneIn(2) {
		flow.Only = []float64{1}
	}
	s.Regions = append(s.Regions, flow)
}

// inventRopes stays within the ranges where contact sheets showed structure at a million agents.
func inventRopes(s *Scene, w *chooser) {
	s.Trail.Keep = w.between(0.78, 0.92)
	s.Look.Style = pick(w, Glow, Glow, Ink, Relief)
	species, first := pick(w, 1, 1, 1, 2, 2, 3, 4), s.Species[0]
	first.Agents /= int64(species)
	s.Species = nil
	for i := range species {
		sp := first
		m := &sp.Slime
		m.SensorDistance.Base = w.between(10, 45)
		m.SensorAngle.Base = w.between(15, 60)
		m.TurnAngle.Base = w.between(10, 45)
		m.Speed.Base = w.between(1, 3)
		m.Respawn = pick(w, 0.001, 0.002, 0.004, 0.008)
		m.Saturation = w.between(100, 400)
		if !w.oneIn(3) {
			m.SensorDistance.Gain, m.SensorDistance.Power = w.between(-8, 60), w.between(0.5, 2)
			m.Speed.Gain, m.Speed.Power = w.between(-0.5, 3), w.between(0.5, 2)
			m.SensorAngle.Gain, m.TurnAngle.Gain = w.between(-10, 40), w.between(-8, 30)
		}
		m.Attraction = make([]float64, species)
		for j := range m.Attraction {
			m.Attraction[j] = w.between(-1.5, 0.2)
		}
		m.Attraction[i] = 1
		s.Species = append(s.Species, sp)
	}
}
