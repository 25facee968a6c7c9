package host

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// Detach keeps a terminal's Ctrl-C from a child, so that it can finish its file when its input closes.
func Detach(child *exec.Cmd) { child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// HasDisplay reports whether there is a screen to open a window on.
func HasDisplay() bool { return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" }

// PreferFastGPU asks a laptop with two GPUs for the fast one, unless the user has chosen.
// With one GPU the variables would only make the drivers complain.
func PreferFastGPU() {
	gpus, _ := filepath.Glob("/dev/dri/renderD*")
	batteries, _ := filepath.Glob("/sys/class/power_supply/BAT*")
	if len(gpus) < 2 || len(batteries) == 0 || os.Getenv("DRI_PRIME")+os.Getenv("__NV_PRIME_RENDER_OFFLOAD")+os.Getenv("__GLX_VENDOR_LIBRARY_NAME") != "" {
		return
	}
	if _, err := os.Stat("/proc/driver/nvidia"); err != nil {
		_ = os.Setenv("DRI_PRIME", "1")
		return
	}
	_ = os.Setenv("__NV_PRIME_RENDER_OFFLOAD", "1")
	_ = os.Setenv("__GLX_VENDOR_LIBRARY_NAME", "nvidia")
}
