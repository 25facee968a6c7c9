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
	aim  gl.Aim
	warn func(string)
}

// FindMonitor returns the monitor that the options name.
func FindMonitor(o Options) (m Monitor, err error) {
	aim, err := gl.AimWindow(o.GPU)
	if err != nil {
		return nil, err
	}
	if !host.HasDisplay() {
		return nil, errNoDisplay
	}
	// When the display cannot be opened, Init only logs it, and the next call panics.
	defer func() {
		if recover() != nil {
			m, err = nil, errNoDisplay
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("%w (%w)", errNoDisplay, err)
	}
	monitors := glfw.GetMonitors()
	if len(monitors) == 0 {
		glfw.Terminate()
		return nil, errNoDisplay
	}
	if o.Monitor < 1 || o.Monitor > len(monitors) {
		glfw.Terminate()
		return nil, msg.Inputf("there is no monitor %d; --monitor takes 1 to %d here", o.Monitor, len(monitors))
	}
	chosen := monitors[o.Monitor-1]
	mode := chosen.GetVideoMode()
	return &glfwMonitor{scene.Screen{Width: mode.Width, Height: mode.Height}, mode.RefreshRate, chosen, aim, o.Warn}, nil
}

func (m *glfwMonitor) Size() scene.Screen { return m.size }

func (m *glfwMonitor) Close() {
	if !displayLost() {
		glfw.Terminate()
	}
}

// glfwWindow calls GLFW only while the display is there, since GLFW does not check what Xlib answers.
type glfwWindow struct {
	glfw   *glfw.Window
	target *device.Target
	events []Event
	second *glfwSecond

	frame   [4]int         // where it is when it is not at full screen
	filling string         // the name of the monitor that the user wants it to fill, if any
	arrived []glfw.Monitor // plugged in during this poll
}

func (m *glfwMonitor) Open(fullScreen bool, picture scene.Screen) (Window, *device.Device, error) {
	scale := 0.75 * min(float64(m.size.Width)/float64(picture.Width), float64(m.size.Height)/float64(picture.Height))
	width, height := max(320, int(math.Round(float64(picture.Width)*scale))), max(200, int(math.Round(float64(picture.Height)*scale)))
	x, y := m.glfw.GetPos()
	w := &glfwWindow{frame: [4]int{x + (m.size.Width-width)/2, y + (m.size.Height-height)/2, width, height}}

	glfw.DefaultWindowHints()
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
		w.filling = on.GetName()
	}
	var err error
	for _, robustness := range []int{glfw.LoseContextOnReset, glfw.NoRobustness} {
		glfw.WindowHint(glfw.ContextRobustness, robustness)
		if w.glfw, err = create(width, height, "throng", on, nil); err == nil {
			break
		}
	}
	if err != nil {
		return nil, nil, m.aim.Missed(fmt.Errorf("%w (%w)", gl.ErrTooOld, err))
	}
	if !fullScreen && x|y != 0 {
		w.glfw.SetPos(w.frame[0], w.frame[1])
	}
	w.glfw.MakeContextCurrent()
	glfw.SwapInterval(1)
	w.listen(w.glfw)
	w.followMonitors()
	w.lower()
	letSleep := keepAwake()
	d, err := gl.Adopt(glfw.GetProcAddress, func() {
		if letSleep(); !displayLost() {
			if w.second != nil {
				w.second.glfw.Destroy()
			}
			w.glfw.Destroy()
		}
	})
	if err != nil {
		return nil, nil, err
	}
	if err := m.aim.Check(d.Info, m.warn); err != nil {
		d.Close()
		return nil, nil, err
	}
	outliveDisplay()
	return w, d, nil
}

// create makes an error of each way in which the bindings fail: by an error, by nil alone, and by a panic.
func create(width, height int, title string, on *glfw.Monitor, share *glfw.Window) (w *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if w, err = glfw.CreateWindow(width, height, title, on, share); w == nil && err == nil {
		err = errors.New("no window was made")
	}
	return w, err
}

func geometryOf(w *glfw.Window) Geometry {
	if displayLost() {
		return Geometry{}
	}
	width, height := w.GetSize()
	scale, _ := w.GetContentScale()
	return Geometry{Width: width, Height: height, Scale: float64(scale)}
}

// pixelsOf is zero while a window is minimised.
func pixelsOf(w *glfw.Window) scene.Screen {
	if displayLost() {
		return scene.Screen{}
	}
	width, height := w.GetFramebufferSize()
	if width == 0 || height == 0 || w.GetAttrib(glfw.Iconified) == glfw.True || displayLost() {
		return scene.Screen{}
	}
	return scene.Screen{Width: width, Height: height}
}

func (w *glfwWindow) Geometry() Geometry { return geometryOf(w.glfw) }

func (w *glfwWindow) Target() *device.Target {
	size := pixelsOf(w.glfw)
	if size.Width == 0 {
		return nil
	}
	if w.target == nil || w.target.Width != size.Width || w.target.Height != size.Height {
		w.target = gl.Window(size.Width, size.Height)
	}
	return w.target
}

func (w *glfwWindow) Poll(wait time.Duration) []Event {
	switch w.events = w.events[:0]; {
	case displayLost():
	case wait > 0:
		glfw.WaitEventsTimeout(wait.Seconds())
	default:
		glfw.PollEvents()
	}
	if displayLost() {
		return append(w.events, Event{Kind: Lost})
	}
	w.refill()
	w.lower()
	return w.events
}

func (w *glfwWindow) Show() {
	if !displayLost() {
		w.glfw.SwapBuffers()
	}
}

func (w *glfwWindow) ShowPointer(visible bool) {
	mode := glfw.CursorHidden
	if visible {
		mode = glfw.CursorNormal
	}
	if !displayLost() && w.glfw.GetInputMode(glfw.CursorMode) != mode {
		w.glfw.SetInputMode(glfw.CursorMode, mode)
	}
}
