// Package window says what a show needs of a window, and opens one with GLFW, which must be used from the program's first thread,
// or on a page's canvas.
package window

import (
	"errors"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
)

// ErrLost is why a show ends after an event of the kind Lost.
var ErrLost = errors.New("the display was lost, so the show has ended")

// Options say where a window is to open.
type Options struct {
	// Monitor and GPU count from 1. A GPU of zero is the default one.
	Monitor, GPU int
	Warn         func(message string)
}

// Monitor is a display. Finding one starts the window system, and closing it ends that.
type Monitor interface {
	Size() scene.Screen
	// Open opens a window, which has the picture's shape when it is not at full screen. Closing the device closes the window.
	Open(fullScreen bool, picture scene.Screen) (Window, *device.Device, error)
	Close()
}

// Window is a window that a device draws in.
type Window interface {
	// Poll returns what has happened, waiting at most so long for something to. The result holds until the next call.
	Poll(wait time.Duration) []Event
	Geometry() Geometry
	// Target returns the framebuffer, or nil while the window is minimised.
	Target() *device.Target
	// Show puts what was drawn on the screen.
	Show()
	// ShowPointer shows or hides the mouse's arrow.
	ShowPointer(visible bool)
	ToggleFullScreen()
	// OpenSecond opens another window, of about a size in points, on another monitor if there is one. Its events come from Poll too.
	OpenSecond(title string, points scene.Screen) (Second, error)
}

// Second is a window that shows a texture of the first one's device. It closes with the first.
type Second interface {
	// Screen has no pixels while the window is hidden or minimised.
	Screen() Screen
	// Show puts a picture of that size on the screen, and does not wait for the monitor.
	Show(picture *device.Target)
	Hide()
	// Raise brings it back, in front and with the keyboard.
	Raise()
}

// Geometry is a window's size in its own units, and its content scale.
// The units are pixels on X11 and Windows, and larger on a scaled Wayland screen.
type Geometry struct {
	Width, Height int
	Scale         float64
	// Foot is the height, in points, that a page's own buttons take at the bottom.
	Foot float64
}

// Screen is a window's size, in pixels and in its own units.
type Screen struct {
	Pixels   scene.Screen
	Geometry Geometry
}

// Scale is the pixels to a point. X11 and Windows give it as the content scale, and Wayland as a larger framebuffer too.
func (s *Screen) Scale() float64 {
	return max(1, s.Geometry.Scale, float64(s.Pixels.Width)/float64(max(s.Geometry.Width, s.Pixels.Width/4, 1)))
}

// PixelAt converts a position from the window's units.
func (s *Screen) PixelAt(x, y float64) [2]float64 {
	return [2]float64{x * float64(s.Pixels.Width) / float64(max(s.Geometry.Width, 1)), y * float64(s.Pixels.Height) / float64(max(s.Geometry.Height, 1))}
}

// Kind is what an Event reports.
type Kind int

// The kinds of event.
const (
	Typed    Kind = iota // Key
	Moved                // X, Y
	Pressed              // Button, Shift
	Released             // Button
	Scrolled             // Y, Ctrl
	Left                 // the pointer has left the window
	Exposed              // the picture must be drawn again
	Closed
	Lost // the display has gone, and the window does nothing from now on

	Touched // Finger, X, Y
	Slid    // Finger, X, Y
	Lifted  // Finger
)

// Button is a button of the mouse.
type Button int

// The buttons.
const (
	Primary Button = iota
	Secondary
	Middle
)

// Event is something that the user did. Positions are in the window's units, not in pixels.
type Event struct {
	Kind Kind
	// Key is a character in lower case, or a name such as "tab", "f1", "shift+f1", "ctrl+z" or "ctrl+shift+z".
	Key         string
	X, Y        float64
	Button      Button
	Finger      int
	Shift, Ctrl bool
	InSecond    bool // it happened in the second window
}
