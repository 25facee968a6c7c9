package window

import (
	"errors"
	"syscall/js"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/webgpu"
	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/scene"
)

// canvas is the Canvas of web/src/canvas.ts.
type canvas struct {
	js.Value
	geometry Geometry
	target   *device.Target
}

// report is what the canvas says at each frame.
type report struct {
	Geometry Geometry
	Events   []Event
}

// Canvas returns the page's canvas as a window.
func Canvas() Window {
	c := &canvas{Value: browser.Host("canvas")}
	c.measure()
	return c
}

// Poll always waits for the browser's next frame, which is when it has input to give.
func (c *canvas) Poll(time.Duration) []Event {
	browser.Wait(c.Call("nextFrame"))
	return c.measure()
}

func (c *canvas) measure() []Event {
	r := browser.Decode[report](c.Call("report"))
	c.geometry, c.target = r.Geometry, webgpu.Window(c.Get("pixels"))
	return r.Events
}

func (c *canvas) Geometry() Geometry       { return c.geometry }
func (c *canvas) Target() *device.Target   { return c.target }
func (c *canvas) Show()                    { c.Call("show") }
func (c *canvas) ShowPointer(visible bool) { c.Call("showPointer", visible) }
func (c *canvas) ToggleFullScreen()        { c.Call("toggleFullScreen") }

func (c *canvas) OpenSecond(string, scene.Screen) (Second, error) {
	return nil, errors.New("a page has only one window")
}
