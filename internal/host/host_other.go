//go:build !linux && !windows

package host

import "os/exec"

// FreeMemory returns 0, which means that the amount is unknown.
func FreeMemory() int64 { return 0 }

// Detach does nothing. Only films start a child, and this system has no device to draw them on.
func Detach(*exec.Cmd) {}

// HasDisplay reports that there is no screen that throng can open a window on.
func HasDisplay() bool { return false }
