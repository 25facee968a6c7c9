//go:build !linux && !windows && !js

package midi

import "errors"

func system() (driver, error) {
	return nil, errors.New("throng has no MIDI on this system, only on Linux and Windows; send OSC instead")
}
