package draw

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
)

// Sim is a simulation on the device, which can be drawn without being read back.
type Sim interface {
	rules.Sim
	// Buffers says where the state is now.
	Buffers() Buffers
	// Precompile compiles all that a slider or the brush could need later. It is given the rules that the eases under way will end on.
	Precompile(settled rules.Rules)
}

// Buffers are a simulation's state on the device. They change with each step. A model leaves out those that it does not have.
type Buffers struct {
	// World are the constants with which the model's shaders read the buffers. Only another layout changes them.
	World device.Defines
	// Rules is the model's uniform block, and Crowd a crowd's second one.
	Rules, Crowd *device.Buffer
	Terrain      *device.Buffer
	Agents       *device.Buffer

	Slime SlimeBuffers

	Trails          *device.Buffer // of boids
	Masses, Facings *device.Buffer // of strands
	People          *device.Buffer // of a crowd, in the order of their ids
}
