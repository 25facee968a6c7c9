package host

import (
	"os"
	"os/exec"
	"syscall"
)

// Detach keeps a terminal's Ctrl-C from a child, so that it can finish its file when its input closes.
func Detach(child *exec.Cmd) { child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// HasDisplay reports whether there is a screen to open a window on.
func HasDisplay() bool { return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" }
