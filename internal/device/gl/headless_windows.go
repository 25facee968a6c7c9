package gl

/*
// A laptop with two GPUs starts a program on the fast one if it exports these.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"

import (
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/internal/device"
)

// otherGPUs ends the message about a number that no GPU has.
const otherGPUs = "; Windows gives OpenGL one GPU, so choose another for this program in Settings, under System, Display, Graphics"

// findGPUs lists the one that Windows gives the program.
func findGPUs() ([]gpu, error) { return []gpu{{}}, nil }

// open makes a context in a hidden window, and locks the goroutine to its thread until Close.
func (gpu) open() (*device.Device, error) {
	windows := windowThread()
	if windows == nil {
		return nil, ErrTooOld
	}
	var hidden *glfw.Window
	for _, robustness := range []int{glfw.LoseContextOnReset, glfw.NoRobustness} {
		if windows.do(func() { hidden = hiddenWindow(robustness) }); hidden != nil {
			runtime.LockOSThread()
			hidden.MakeContextCurrent()
			return adopt(glfw.GetProcAddress, func() {
				alone(glfw.DetachCurrentContext)
				windows.do(hidden.Destroy)
				runtime.UnlockOSThread()
			})
		}
	}
	return nil, ErrTooOld
}

// hiddenWindow returns nil if there can be none. The bindings panic on a driver with no pixel format to offer.
func hiddenWindow(robustness int) *glfw.Window {
	defer func() { _ = recover() }()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.ContextRobustness, robustness)
	hidden, _ := glfw.CreateWindow(1, 1, "throng", nil, nil)
	return hidden
}

// thread is the one on which GLFW is started, and its windows are made and destroyed. Their contexts may be current on any.
type thread chan func()

// windowThread starts that thread, which lasts as long as the program. It returns nil if GLFW cannot start.
var windowThread = sync.OnceValue(func() thread {
	t, started := make(thread, 1), make(chan bool)
	go func() {
		runtime.LockOSThread()
		ok := startGLFW()
		// It answers messages between calls, since another program that writes to every window waits for the answers.
		for started <- ok; ok; {
			select {
			case call := <-t:
				alone(call)
			default:
				glfw.WaitEvents()
			}
		}
	}()
	if !<-started {
		return nil
	}
	return t
})

// startGLFW reports whether GLFW works. When it does not, Init only logs that, and the next call panics.
func startGLFW() (ok bool) {
	defer func() { _ = recover() }()
	if glfw.Init() != nil {
		return false
	}
	glfw.PollEvents()
	return true
}

// do waits for the thread to do some work.
func (t thread) do(work func()) {
	done := make(chan struct{})
	t <- func() {
		work()
		close(done)
	}
	alone(glfw.PostEmptyEvent)
	<-done
}

var calling sync.Mutex

// alone keeps calls to GLFW apart. The bindings have one last error for all threads, and panic on another call's.
func alone(call func()) {
	calling.Lock()
	defer calling.Unlock()
	call()
}
