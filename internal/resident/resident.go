// Package resident says where a simulation's state lies on the device, so that it can be drawn without being read back.
package resident

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/rules"
)

// State is a simulation's buffers as they are now. They change with each step.
type State struct {
	Rules rules.Rules
	// Defines are the constants with which the model's shader code reads the buffers.
	Defines device.Defines
	// Constants is the model's uniform block.
	Constants *device.Buffer
	Agents    *device.Buffer
	Cells     *device.Buffer
	Visits    *device.Buffer
	Traces    *device.Buffer
	Terrain   *device.Buffer
	Facings   *device.Buffer // of strands
	Walkers   *device.Buffer // the second uniform block of a crowd
}

// Sim is a simulation on the device.
type Sim interface {
	rules.Sim
	// Resident returns the buffers.
	Resident() State
	// Tidy makes the next step do any work that comes only every so many steps.
	Tidy()
	// Rehearse compiles whatever a slider or the brush could need later.
	Rehearse()
}
