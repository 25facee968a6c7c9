package gl

/*
// A laptop with two GPUs starts a program on the fast one if it exports these.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/internal/device"
)

// open makes a context in a hidden window, and locks the goroutine to its thread until Close.
func open() (*device.Device, error) {
	runtime.LockOSThread()
	if err := glfw.Init(); err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	hidden := hiddenWindow()
	if hidden == nil {
		runtime.UnlockOSThread()
		return nil, ErrTooOld
	}
	hidden.MakeContextCurrent()
	return adopt(glfw.GetProcAddress, func() {
		hidden.Destroy()
		runtime.UnlockOSThread()
	})
}

// hiddenWindow returns nil if there can be none. The bindings panic on a driver with no pixel format to offer.
func hiddenWindow() *glfw.Window {
	defer func() { _ = recover() }()
	hidden, _ := glfw.CreateWindow(1, 1, "throng", nil, nil)
	return hidden
}
