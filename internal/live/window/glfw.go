//go:build cgo && (linux || windows)

package window

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

var errNoDisplay = errors.New("there is no display to open a window on; run it on a desktop, or record without one: throng record -o out.mp4")

type glfwMonitor struct {
	size scene.Screen
	rate int
	glfw *glfw.Monitor
}

// FindMonitor returns a monitor by its number, from 1.
func FindMonitor(number int) (m Monitor, err error) {
	if !host.HasDisplay() {
		return nil, errNoDisplay
	}
	// When the display cannot be opened, Init only logs it, and the next call panics.
	defer func() {
		if recover() != nil {
			m, err = nil, errNoDisplay
		}
	}()
	host.PreferFastGPU()
	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("%w (%w)", errNoDisplay, err)
	}
	monitors := glfw.GetMonitors()
	if len(monitors) == 0 {
		glfw.Terminate()
		return nil, errNoDisplay
	}
	if number < 1 || number > len(monitors) {
		glfw.Terminate()
		return nil, msg.Inputf("there is no monitor %d; --monitor takes 1 to %d here", number, len(monitors))
	}
	mode := monitors[number-1].GetVideoMode()
	return &glfwMonitor{scene.Screen{Width: mode.Width, Height: mode.Height}, mode.RefreshRate, monitors[number-1]}, nil
}

func (m *glfwMonitor) Size() scene.Screen { return m.size }

func (m *glfwMonitor) Close() { glfw.Terminate() }

type glfwWindow struct {
	glfw      *glfw.Window
	frame     [4]int // where it is when it is not at full screen
	target    *device.Target
	events    []Event
	repeating bool
}

func (m *glfwMonitor) Open(fullScreen bool, picture scene.Screen) (Window, *device.Device, error) {
	scale := 0.75 * min(float64(m.size.Width)/float64(picture.Width), float64(m.size.Height)/float64(picture.Height))
	width, height := max(320, int(math.Round(float64(picture.Width)*scale))), max(200, int(math.Round(float64(picture.Height)*scale)))
	x, y := m.glfw.GetPos()
	w := &glfwWindow{frame: [4]int{x + (m.size.Width-width)/2, y + (m.size.Height-height)/2, width, height}}

	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	if device.Debug() {
		glfw.WindowHint(glfw.OpenGLDebugContext, glfw.True)
	}
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // or a show on a second screen vanishes when it loses the focus
	glfw.WindowHint(glfw.CenterCursor, glfw.False)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.RefreshRate, m.rate)
	var on *glfw.Monitor
	if fullScreen {
		on, width, height = m.glfw, m.size.Width, m.size.Height
	}
	var err error
	if w.glfw, err = create(width, height, on); err != nil {
		return nil, nil, fmt.Errorf("%w (%w)", gl.ErrTooOld, err)
	}
	if !fullScreen && x|y != 0 {
		w.glfw.SetPos(w.frame[0], w.frame[1])
	}
	w.glfw.MakeContextCurrent()
	glfw.SwapInterval(1)
	w.listen()
	d, err := gl.Adopt(glfw.GetProcAddress, w.glfw.Destroy)
	return w, d, err
}

// create makes an error of each way in which the bindings fail: by an error, by nil alone, and by a panic.
func create(width, height int, on *glfw.Monitor) (w *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if w, err = glfw.CreateWindow(width, height, "throng", on, nil); w == nil && err == nil {
		err = errors.New("no window was made")
	}
	return w, err
}

func (w *glfwWindow) Geometry() Geometry {
	width, height := w.glfw.GetSize()
	scale, _ := w.glfw.GetContentScale()
	return Geometry{width, height, float64(scale)}
}

func (w *glfwWindow) Target() *device.Target {
	width, height := w.glfw.GetFramebufferSize()
	if width == 0 || height == 0 || w.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		return nil
	}
	if w.target == nil || w.target.Width != width || w.target.Height != height {
		w.target = gl.Window(width, height)
	}
	return w.target
}

func (w *glfwWindow) Poll(wait time.Duration) []Event {
	if w.events = w.events[:0]; wait > 0 {
		glfw.WaitEventsTimeout(wait.Seconds())
	} else {
		glfw.PollEvents()
	}
	return w.events
}

func (w *glfwWindow) Show() { w.glfw.SwapBuffers() }

func (w *glfwWindow) ShowPointer(visible bool) {
	mode := glfw.CursorHidden
	if visible {
		mode = glfw.CursorNormal
	}
	if w.glfw.GetInputMode(glfw.CursorMode) != mode {
		w.glfw.SetInputMode(glfw.CursorMode, mode)
	}
}

func (w *glfwWindow) ToggleFullScreen() {
	if f := &w.frame; w.glfw.GetMonitor() != nil {
		w.glfw.SetMonitor(nil, f[0], f[1], f[2], f[3], 0)
	} else {
		f[0], f[1] = w.glfw.GetPos()
		f[2], f[3] = w.glfw.GetSize()
		if monitor, mode := monitorUnder(f[0]+f[2]/2, f[1]+f[3]/2); monitor != nil {
			w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		}
	}
	glfw.SwapInterval(1) // some drivers forget it
}

// monitorUnder falls back on the first monitor, or on none. One that was just unplugged has no mode.
func monitorUnder(x, y int) (found *glfw.Monitor, itsMode *glfw.VidMode) {
	for _, monitor := range glfw.GetMonitors() {
		left, top := monitor.GetPos()
		if mode := monitor.GetVideoMode(); mode != nil && (found == nil || x >= left && x < left+mode.Width && y >= top && y < top+mode.Height) {
			found, itsMode = monitor, mode
		}
	}
	return found, itsMode
}
