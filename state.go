package throng

import (
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/sim/rules"
)

// Agent is one row of the CSV that [Simulation.Save] writes, in its units. What a model lacks is zero:
// flat Physarum has a heading in degrees, the other models have a velocity, and only a 3D world has Z. In 3D, slime's velocity is its heading, of length 1.
type Agent struct {
	// ID counts from 0, and Species from 1.
	ID, Species                  int
	X, Y, Z, VX, VY, VZ, Heading float64
}

// Grid is a field of numbers. The cell at (x, y, z) is Cells[(z*Height+y)*Width+x], and a flat grid has a Depth of 1.
type Grid struct {
	Width, Height, Depth int
	Cells                []float32
	// Origin is the middle of the first cell, and Spacing the way to the next on each axis. They are in the units of the scene's tables of points, or else in cells.
	Origin, Spacing [3]float64
}

// Steps is the number of steps done, which a restart does not reset. It never waits, so it can follow a long Run.
func (s *Simulation) Steps() int64 { return s.run.Reached() }

// Hash identifies the state: it is the same on every back end, and is what throng verify and throng bench print.
func (s *Simulation) Hash() (string, error) {
	_, state, err := s.snapshot()
	if err != nil {
		return "", err
	}
	return state.Hash(), nil
}

// Agents returns the agents in the order of their ids. Slime that is dead, and people who have left a crowd's floor, are not among them.
func (s *Simulation) Agents() ([]Agent, error) {
	r, state, err := s.snapshot()
	if err != nil {
		return nil, err
	}
	var a Agent
	fields := map[string]*float64{"x": &a.X, "y": &a.Y, "z": &a.Z, "vx": &a.VX, "vy": &a.VY, "vz": &a.VZ, "heading": &a.Heading}
	var inOrder []*float64
	for _, column := range r.Columns()[1:] { // after the species
		inOrder = append(inOrder, fields[column])
	}
	agents := make([]Agent, 0, r.Layout().Agents)
	for id, values := range state.Rows(r) {
		a.ID, a.Species = id, int(values[0])
		for i, field := range inOrder {
			*field = values[1+i]
		}
		agents = append(agents, a)
	}
	return agents, nil
}

// Trail returns what one Physarum species, counted from 1, has laid down: its trace if it keeps one. The numbers are those of the .npy file.
func (s *Simulation) Trail(species int) (trail Grid, err error) {
	err = s.do(func() error {
		switch now := s.run.Scene(); {
		case !now.HasTrail():
			return msg.Inputf("a %s scene has no trail, which only Physarum has; use Agents", now.Model)
		case species < 1 || species > len(now.Species):
			return msg.Inputf("there is no species %d; they count from 1, and this scene has %d", species, len(now.Species))
		}
		state, err := s.run.Sim().State()
		if err != nil {
			return err
		}
		l := s.run.Rules().Layout()
		result, lattice := l.Result(state), s.run.Scene().Lattice()
		trail = Grid{l.Width, l.Height, l.Depth, make([]float32, l.PlaneCells()), lattice.Origin(), lattice.Spacing}
		for i := range trail.Cells {
			trail.Cells[i] = result.Amount(result.Cells[(species-1)*len(trail.Cells)+i])
		}
		return nil
	})
	return trail, err
}

func (s *Simulation) snapshot() (r rules.Rules, state rules.State, err error) {
	err = s.do(func() (err error) {
		r = s.run.Rules()
		state, err = s.run.Sim().State()
		return err
	})
	return r, state, err
}

// Measures are the numbers by which a state is studied, as throng render --measure writes them. Those of other models are zero,
// and a mean of nothing is NaN. The scene's keys under [measure] say what they are taken of.
type Measures struct {
	// These are of slime. A volume has only the first two, and only slime that grows has the last.
	Coverage, TotalTrail, NetworkLength float64
	Junctions, Loops, Alive             int
	// These are of boids and strands.
	Polarisation, Milling, NearestNeighbour float64
	Groups                                  int
	// These are of a crowd.
	Inside, Evacuated               int
	MeanSpeed, PeakDensity, LastOut float64
}

// Measures measures the present moment.
func (s *Simulation) Measures() (m Measures, err error) {
	err = s.do(func() error {
		state, err := s.run.Sim().State()
		if err != nil {
			return err
		}
		var v measure.Values
		all := measure.Of(s.run.Scene(), s.run.Rules(), state)
		for _, own := range measure.For(s.run.Scene()) {
			v[own] = all[own]
		}
		m = Measures{
			v[measure.Coverage], v[measure.TotalTrail], v[measure.NetworkLength], int(v[measure.Junctions]), int(v[measure.Loops]), int(v[measure.Alive]),
			v[measure.Polarisation], v[measure.Milling], v[measure.NearestNeighbour], int(v[measure.Groups]),
			int(v[measure.Inside]), int(v[measure.Evacuated]), v[measure.MeanSpeed], v[measure.PeakDensity], v[measure.LastOut],
		}
		return nil
	})
	return m, err
}
