//go:build !linux && !windows

package host

import "os/exec"

// Detach does nothing. Only films and songs start a child, and this system can only draw and play them in a browser.
func Detach(*exec.Cmd) {}

// HasDisplay reports that there is no screen that throng can open a window on.
func HasDisplay() bool { return false }
