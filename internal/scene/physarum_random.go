package scene

// inventPhysarum stays within the ranges where contact sheets showed structure at a million agents.
func inventPhysarum(s *Scene, w *chooser) {
	s.Trail.Keep = w.between(0.78, 0.92)
	s.Look.Style = pick(w, Glow, Glow, Glow, Glow, Ink, Relief)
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
