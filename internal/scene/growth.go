package scene

import "errors"

// Growth is how slime's agents are born and die, by Jones's rules.
type Growth struct {
	Active          bool
	Start, Rate     float64
	Sparse, Crowded int64
}

// Tubes is the flow between foods, by which slime keeps some veins and withdraws from others, after Tero.
type Tubes struct {
	Active                bool
	Flux, Power, Appetite float64
	Memory, Youth         float64
	Thinnest, Boost       float64
	Grain                 int64
}

func (g *Growth) params() []Param {
	return append([]Param{
		toggle("active", &g.Active, false).layout().
			help("Agents divide and die. `species.agents` is then the most that can live. It needs `world.exclusive`."),
	}, inertUnless(g.Active,
		number("start", &g.Start, 0.02, 0, 1).layout().
			help("The share of the agents that live at the start."),
		number("rate", &g.Rate, 1, 0, 1).slider(0, 1).
			help("The chance, every third step, that an agent with room divides."),
		integer("sparse", &g.Sparse, 10, 0, 81).slider(0, 40).
			help("An agent that has moved has room, if its 9×9 cells hold at most so many agents."),
		integer("crowded", &g.Crowded, 20, 1, 25).slider(8, 25).
			help("An agent dies if its 5×5 cells hold more than so many."),
	)...)
}

func (t *Tubes) params() []Param {
	return append([]Param{
		toggle("active", &t.Active, false).layout().
			help("Foods pump fluid through the slime, and agents starve where little flows. It needs `growth.active`."),
	}, inertUnless(t.Active,
		number("flux", &t.Flux, 2, 0, 100).slider(0, 8).
			help("What flows between two foods. More keeps more loops."),
		number("power", &t.Power, 1.8, 0.5, 4).slider(0.8, 2.5).
			help("A tube's width follows Q^power / (1 + Q^power) of its flux Q. The higher it is, the sooner a wide tube starves a narrow one."),
		number("memory", &t.Memory, 100, 16, 100_000).in("steps").slider(16, 600).
			help("How long a tube takes to follow its flux."),
		number("thinnest", &t.Thinnest, 0.02, 0.001, 1).slider(0.002, 0.2).
			help("Agents stop dividing, and begin to starve, where the width is under this."),
		number("boost", &t.Boost, 3, 0, 15).slider(0, 10).
			help("An agent in a tube of full width lays this many more deposits."),
		number("youth", &t.Youth, 150, 0, 100_000).in("steps").slider(0, 600).
			help("How long slime lives on new ground with no flux."),
		number("appetite", &t.Appetite, 0.02, 0, 10).slider(0, 0.1).
			help("What each node of new ground draws from the foods, which keeps veins open to a growing edge."),
		integer("grain", &t.Grain, 4, 1, 128).in("cells").scales(1).layout().
			help("The spacing of the nodes that the flow is worked out on. It is raised if there would be over 65,536."),
	)...)
}

func (s *Scene) checkGrowth() error {
	switch {
	case s.Tubes.Active && !s.Growth.Active:
		return errors.New("tubes starve agents, so they need growth; set growth.active = true and world.exclusive = true")
	case s.Growth.Active && !s.World.Exclusive:
		return errors.New("growth counts agents by the cell; set world.exclusive = true")
	}
	return nil
}

// Living is how many of a species are alive at the start.
func (s *Scene) Living(species int) int {
	if all := s.Species[species].Agents; s.Growth.Active && s.Start == "" {
		return max(1, int(float64(all)*s.Growth.Start))
	}
	return int(s.Species[species].Agents)
}
