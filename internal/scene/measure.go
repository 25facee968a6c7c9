package scene

import "fmt"

// Measure says what the measures, and slime's network, are taken of. It never affects the simulation.
type Measure struct {
	Species     int64
	Vein        float64
	Blur, Speck int64
	Link        float64
}

// Counts reports whether a species, from 0, is measured.
func (m *Measure) Counts(species int) bool { return m.Species == 0 || m.Species == int64(species+1) }

func (m *Measure) params() []Param {
	return []Param{
		integer("species", &m.Species, 0, 0, MaxSpecies).
			help("The one species that is measured. Zero takes them all together."),
	}
}

func (m *Measure) slimeParams() []Param {
	return append(m.params(),
		number("vein", &m.Vein, 0, 0, 65535*MaxSpecies).
			help("A cell with more trail than this is part of a vein. Zero takes the mean of all cells."),
		integer("blur", &m.Blur, 1, 0, 16).in("cells").
			help("How far round a cell the trail is averaged first, so that its grain is not taken for veins."),
		integer("speck", &m.Speck, 16, 0, 1_000_000).in("cells").
			help("An island of vein, or a hole in one, is left out of the network if its area is under this."),
	)
}

func (m *Measure) flockParams() []Param {
	return append(m.params(),
		number("link", &m.Link, 0, 0, MaxSide).
			help("Agents this near each other are in one group. Zero takes the longest `vision` of those measured."),
	)
}

func (s *Scene) checkMeasure() error {
	if n := int64(len(s.Species)); s.Measure.Species > n {
		return fmt.Errorf("measure.species is %d, but the scene has %d; name one of those, or 0 for all", s.Measure.Species, n)
	}
	return nil
}
