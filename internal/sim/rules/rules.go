// Package rules turns a scene into the integers that both back ends run on, and says what a back end is.
package rules

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/terrain"
)

// Rules is one model's view of a scene. Each back end knows each concrete type.
type Rules interface {
	// Layout is the shape of the state.
	Layout() Layout
	// Start returns the state before the first step.
	Start() (State, error)
	// TryStart returns what Start would refuse. It may try only some of the agents, to be quick.
	TryStart() error
	// Adopt makes a state for these rules out of one that had another layout, keeping what it can.
	Adopt(from Rules, state State) (State, error)
	// Check refuses a state, read from a file, that these rules could not have reached.
	Check(State) error
	// Columns names the values that Describe gives.
	Columns() []string
	// Describe appends one agent's species, counted from 1, and its values in the scene's units.
	// It appends nothing for an agent that has left the world.
	Describe(values []float64, agent []uint32) []float64
}

// Layout is the shape of a state. A simulation can take new rules only if they have its layout.
type Layout struct {
	Model scene.Model
	Size  [3]float64
	// Census is the agents of each species.
	Census     [scene.MaxSpecies]int
	Agents     int
	AgentWords int
	// The cells are Planes grids of Width × Height × Depth. In slime they have so many fractional bits.
	Width, Height, Depth, Planes, Fraction int
	// Slime that is Traced has as many cells again. The words of its tubes come last, whose nodes are a Grain apart.
	Traced, Grows    bool
	TubeWords, Grain int
	TraceWords       int
	// The Agents of a state end in so many more words if its last step had inertia, and its Traces if that step was remembered.
	VelocityWords, MemoryWords int
	// Variant is whatever else a model cannot change in flight.
	Variant int
}

// Cells is the number of words in State.Cells.
func (l Layout) Cells() int64 {
	return int64(l.PlaneCells())*int64(l.Planes)*int64(1+Flag(l.Traced)) + int64(l.TubeWords)
}

// PlaneCells is the number in one plane.
func (l Layout) PlaneCells() int { return l.Width * l.Height * l.Depth }

// Bytes is the size of a State.
func (l Layout) Bytes() int64 {
	return 4 * (int64(l.Agents)*int64(l.AgentWords) + l.Cells() + int64(l.TraceWords))
}

// Holds reports whether a state has this shape.
func (l Layout) Holds(s State) bool {
	fits := func(words []uint32, least, more int) bool { return len(words) == least || len(words) == least+more }
	return fits(s.Agents, l.Agents*l.AgentWords, l.VelocityWords) && int64(len(s.Cells)) == l.Cells() && fits(s.Traces, l.TraceWords, l.MemoryWords)
}

// Velocities splits a state's Agents into the agents and the velocities that follow them, if it has any.
func (l Layout) Velocities(s State) (agents, velocities []uint32) {
	return s.Agents[:l.Agents*l.AgentWords], s.Agents[l.Agents*l.AgentWords:]
}

// Memory returns the end of a state's Traces that its last step remembered, if it did.
func (l Layout) Memory(s State) []uint32 { return s.Traces[l.TraceWords:] }

func layoutOf(s *scene.Scene, agentWords int) Layout {
	l := Layout{Model: s.Model, Agents: s.Agents(), AgentWords: agentWords, Depth: 1}
	copy(l.Size[:], s.World.Size)
	for i := range s.Species {
		l.Census[i] = int(s.Species[i].Agents)
	}
	return l
}

// Sim is a back end: the GPU, or the CPU reference.
type Sim interface {
	// Step advances the state by one tick.
	Step(*Inputs)
	// Tune swaps in rules of the same layout.
	Tune(Rules) error
	// Load replaces the state with a copy of the given one.
	Load(State)
	// State returns a copy of the state.
	State() (State, error)
	// Close frees what the simulation holds.
	Close()
}

// Backend makes a simulation, which needs a Load before its first step.
type Backend func(Rules) (Sim, error)

// model is how to compile the scenes of one model.
type model struct {
	compile func(s *scene.Scene, ground *terrain.Map, previous Rules) (Rules, error)
	// density is the terrain's cells to a unit of the world.
	density func(*scene.Scene) float64
}

var models = map[scene.Model]model{
	scene.Physarum: {compilePhysarum, func(*scene.Scene) float64 { return 1 }},
	scene.Boids:    {compileBoids, flockDensity},
	scene.Strands:  {compileStrands, flockDensity},
	scene.Crowd:    {compileCrowd, crowdDensity},
}

// Terrain draws a scene's regions at the resolution that its model uses.
func Terrain(s *scene.Scene) *terrain.Map { return terrain.New(s, models[s.Model].density(s)) }

// GroundBytes is the room that the terrain takes if each species has its own. It is known before any is drawn.
func GroundBytes(s *scene.Scene) int64 {
	if s.IsVolume() {
		return 4 * int64(s.Extent()) * int64(len(s.Species))
	}
	density := models[s.Model].density(s)
	return 4 * int64(s.World.Size[0]*density) * int64(s.World.Size[1]*density) * int64(len(s.Species))
}

// Compile turns a resolved scene into integers. It reuses what is costly from the previous rules, which may be nil.
func Compile(s *scene.Scene, ground *terrain.Map, previous Rules) (Rules, error) {
	return models[s.Model].compile(s, ground, previous)
}

// Flag is a switch as shaders read it: 1 or 0.
func Flag(on bool) int32 {
	if on {
		return 1
	}
	return 0
}
