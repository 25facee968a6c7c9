//go:build cgo && (linux || windows)

package window

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/scene"
)

// glfwSecond is a second window. Its context only copies a texture that the first one's has drawn.
type glfwSecond struct {
	glfw   *glfw.Window
	first  *glfwWindow
	target *device.Target
	wanted scene.Screen // in points
	hidden bool
	corner [2]int // where it was when it was hidden
}

func (w *glfwWindow) OpenSecond(title string, points scene.Screen) (Second, error) {
	// The other hints stay as they were for the first window, since contexts that share must agree.
	glfw.WindowHint(glfw.Visible, glfw.False)
	opened, err := create(points.Width, points.Height, title, nil, w.glfw)
	if err != nil {
		return nil, fmt.Errorf("a second window cannot be opened (%w); leave out --controls, and press Tab for the panel", err)
	}
	s := &glfwSecond{glfw: opened, first: w, wanted: points, hidden: true}
	w.second = s
	w.listen(opened)
	opened.SetSizeLimits(480, 320, glfw.DontCare, glfw.DontCare)
	opened.MakeContextCurrent()
	glfw.SwapInterval(0) // the first window already waits for the monitor, once a frame
	w.glfw.MakeContextCurrent()
	s.place()
	s.Raise()
	return s, nil
}

// place centres the window on a monitor that the first is not on, if there is one.
func (s *glfwSecond) place() {
	monitor := s.first.monitor()
	if monitor == nil {
		return
	}
	for _, other := range glfw.GetMonitors() {
		if *other != *monitor {
			monitor = other
			break
		}
	}
	left, top, across, down := monitor.GetWorkarea()
	scale, _ := monitor.GetContentScale()
	units, _ := s.glfw.GetSize()
	if pixels, _ := s.glfw.GetFramebufferSize(); pixels > units || scale < 1 {
		scale = 1 // its units are points already
	}
	width, height := min(int(float32(s.wanted.Width)*scale), across*19/20), min(int(float32(s.wanted.Height)*scale), down*9/10)
	s.glfw.SetSize(max(width, 1), max(height, 1))
	s.corner = [2]int{left + (across-width)/2, top + (down-height)/2}
}

func (s *glfwSecond) Raise() {
	if displayLost() {
		return
	}
	if s.hidden {
		// A window manager would put it where it likes, which may be on the projector.
		width, height := s.glfw.GetSize()
		if on, show := monitorUnder(s.corner[0]+width/2, s.corner[1]+height/2), s.first.monitor(); on != nil && show != nil && *on == *show && len(glfw.GetMonitors()) > 1 {
			s.place()
		}
		s.glfw.SetPos(s.corner[0], s.corner[1])
		s.glfw.Show()
		s.glfw.SetPos(s.corner[0], s.corner[1])
	} else if s.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		s.glfw.Restore()
	}
	s.hidden = false
	s.glfw.Focus()
}

func (s *glfwSecond) Hide() {
	if !displayLost() && !s.hidden {
		s.corner[0], s.corner[1] = s.glfw.GetPos()
		s.hidden = true
		s.glfw.SetShouldClose(false)
		s.glfw.Hide()
		s.first.glfw.Focus() // so that Tab is heard
	}
}

func (s *glfwSecond) Screen() Screen {
	if s.hidden {
		return Screen{}
	}
	return Screen{pixelsOf(s.glfw), geometryOf(s.glfw)}
}

func (s *glfwSecond) Show(picture *device.Target) {
	if displayLost() {
		return
	}
	if s.target == nil || s.target.Width != picture.Width || s.target.Height != picture.Height {
		s.target = gl.SharedWindow(picture.Width, picture.Height, s.glfw.MakeContextCurrent, func() {
			s.glfw.SwapBuffers()
			s.first.glfw.MakeContextCurrent()
		})
	}
	s.target.CopyFrom(picture)
}
