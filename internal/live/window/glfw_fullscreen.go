//go:build cgo && (linux || windows)

package window

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func (w *glfwWindow) ToggleFullScreen() {
	switch f := &w.frame; {
	case displayLost():
	case w.glfw.GetMonitor() != nil:
		w.filling = ""
		w.glfw.SetMonitor(nil, f[0], f[1], f[2], f[3], 0)
		glfw.SwapInterval(1) // some drivers forget it
	default:
		f[0], f[1] = w.glfw.GetPos()
		f[2], f[3] = w.glfw.GetSize()
		if monitor := w.monitor(); monitor != nil {
			w.fill(monitor)
		}
	}
}

// fill goes to full screen, unless the monitor was just unplugged, and so has no mode.
func (w *glfwWindow) fill(monitor *glfw.Monitor) {
	if mode := monitor.GetVideoMode(); mode != nil && mode.Width > 0 {
		w.filling = monitor.GetName()
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		glfw.SwapInterval(1)
	}
}

// monitor is the one that the window fills, or else that its middle is on.
func (w *glfwWindow) monitor() *glfw.Monitor {
	if filled := w.glfw.GetMonitor(); filled != nil {
		return filled
	}
	x, y := w.glfw.GetPos()
	width, height := w.glfw.GetSize()
	return monitorUnder(x+width/2, y+height/2)
}

// monitorUnder falls back on the first monitor, or on none.
func monitorUnder(x, y int) (found *glfw.Monitor) {
	for _, monitor := range glfw.GetMonitors() {
		left, top := monitor.GetPos()
		if mode := monitor.GetVideoMode(); mode != nil && (found == nil || x >= left && x < left+mode.Width && y >= top && y < top+mode.Height) {
			found = monitor
		}
	}
	return found
}

func (w *glfwWindow) followMonitors() {
	glfw.SetMonitorCallback(func(monitor *glfw.Monitor, event glfw.PeripheralEvent) {
		if event == glfw.Connected {
			w.arrived = append(w.arrived, *monitor)
		} else {
			w.arrived = slices.DeleteFunc(w.arrived, func(other glfw.Monitor) bool { return other == *monitor })
		}
	})
}

// refill returns to full screen when the monitor comes back. GLFW made the window an ordinary one when it went.
// Only one that has just arrived will do, since Windows gives many the same name.
func (w *glfwWindow) refill() {
	arrived := w.arrived
	w.arrived = nil
	for i := range arrived {
		if w.filling != "" && w.glfw.GetMonitor() == nil && arrived[i].GetName() == w.filling {
			w.fill(&arrived[i])
		}
	}
}
