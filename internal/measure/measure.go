// Package measure gives the numbers by which a state is studied. docs/measures.md defines them.
//
// They are as exact as the state: sums run in a fixed order, by operations whose results IEEE 754 fixes.
package measure

import (
	"math"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/measure/network"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Measure is one of the numbers.
type Measure int

// The measures of slime, of flocks and of crowds.
const (
	Coverage Measure = iota
	TotalTrail
	NetworkLength
	Junctions
	Loops
	Alive

	Polarisation
	Milling
	NearestNeighbour
	Groups

	Inside
	Evacuated
	MeanSpeed
	PeakDensity
	LastOut

	count
)

var (
	slime   = (*scene.Scene).HasTrail
	flat    = func(s *scene.Scene) bool { return slime(s) && !s.Is3D() }
	growing = func(s *scene.Scene) bool { return s.Growth.Active }
	flocks  = func(s *scene.Scene) bool { return s.Model == scene.Boids || s.Model == scene.Strands }
	crowd   = func(s *scene.Scene) bool { return s.Model == scene.Crowd }

	table = [count]struct {
		name, unit string
		suits      func(*scene.Scene) bool
	}{
		Coverage:      {"coverage", "share of the cells", slime},
		TotalTrail:    {"total_trail", "deposit units", slime},
		NetworkLength: {"network_length", "cells", flat},
		Junctions:     {"junctions", "", flat},
		Loops:         {"loops", "", flat},
		Alive:         {"alive", "agents", growing},

		Polarisation:     {"polarisation", "", flocks},
		Milling:          {"milling", "", flocks},
		NearestNeighbour: {"nearest_neighbour", "units of the world", flocks},
		Groups:           {"groups", "", flocks},

		Inside:      {"inside", "people", crowd},
		Evacuated:   {"evacuated", "people", crowd},
		MeanSpeed:   {"mean_speed", "m/s", crowd},
		PeakDensity: {"peak_density", "people/m²", crowd},
		LastOut:     {"last_out", "seconds", crowd},
	}
)

// String is the name of its column.
func (m Measure) String() string { return table[m].name }

// Unit is what it is counted in, unless that goes without saying.
func (m Measure) Unit() string { return table[m].unit }

// IsCount reports whether it is always a whole number.
func (m Measure) IsCount() bool {
	return slices.Contains([]Measure{Junctions, Loops, Alive, Groups, Inside, Evacuated}, m)
}

// For lists the measures of some scenes.
func For(scenes ...*scene.Scene) (measures []Measure) {
	for m := range count {
		if slices.ContainsFunc(scenes, table[m].suits) {
			measures = append(measures, m)
		}
	}
	return measures
}

// Names lists the names of some measures.
func Names(measures []Measure) (names []string) {
	for _, m := range measures {
		names = append(names, m.String())
	}
	return names
}

// Values has a number for each measure. It is NaN for one of another model, and for a mean of nothing.
type Values [count]float64

// None returns values that are all NaN.
func None() (v Values) {
	for m := range v {
		v[m] = math.NaN()
	}
	return v
}

// Cells writes some of the values in full, for a row of CSV.
func (v *Values) Cells(measures []Measure) (cells []string) {
	for _, m := range measures {
		cells = append(cells, strconv.FormatFloat(v[m], 'f', -1, 64))
	}
	return cells
}

// Of measures a state.
func Of(s *scene.Scene, r rules.Rules, state rules.State) Values {
	v := None()
	switch r := r.(type) {
	case *rules.Physarum:
		n := network.Find(r, r.Layout().Result(state), s.Measure)
		v[Coverage], v[TotalTrail], v[NetworkLength], v[Junctions], v[Loops] = n.Coverage, n.Trail, n.Length(), float64(n.Junctions()), float64(n.Loops())
		if s.Growth.Active {
			v[Alive] = 0
			for _, row := range state.Rows(r) {
				v[Alive] += float64(rules.Flag(s.Measure.Counts(int(row[0]) - 1)))
			}
		}
	case *rules.Volume:
		v.ofVolume(s, r.Layout(), state)
	case *rules.Boids:
		v.ofFlock(s, &r.Flock, state)
	case *rules.Strands:
		v.ofFlock(s, &r.Flock, state)
	case *rules.Crowd:
		var m Crowd
		m.Add(s, r, rules.ReadPeople(nil, state.Agents))
		return m.Values()
	}
	return v
}
