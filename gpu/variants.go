package gpu

import "github.com/throng/throng/internal/device"

// variants chooses between two forms of a pass: a lean one, compiled with only the features that
// the scene uses, and a general one that has them all.
type variants struct {
	device *device.Device
	file   string
	// fixed are the constants of both forms. The others are those of the features.
	fixed, compiled, wanted, all device.Defines
	lean, general                *device.Program
	// rehearsed means that a show is live, so a change of features must not wait for the compiler.
	rehearsed bool
}

func (v *variants) want(d *device.Device, file string, fixed, wanted, all device.Defines) {
	if fixed != v.fixed {
		*v = variants{device: d, file: file, fixed: fixed, all: all}
	}
	if v.wanted = wanted; !v.rehearsed && wanted != v.compiled {
		v.compiled, v.lean = wanted, d.Compute(file, fixed+wanted)
	}
}

// pick returns the lean form if it can do the step, which it cannot while the pointer is at work.
func (v *variants) pick(pointing bool) *device.Program {
	if !pointing && v.wanted == v.compiled {
		return v.lean
	}
	if v.general == nil {
		v.general = v.device.Compute(v.file, v.fixed+v.all)
	}
	return v.general
}

// rehearse returns the general form, and settles on it for any later change.
func (v *variants) rehearse() *device.Program {
	v.rehearsed = true
	return v.pick(true)
}
