package live

import (
	"image"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
)

const (
	// previewPeriod is a little under two frames at 60 Hz.
	previewPeriod = 30 * time.Millisecond
	// inputPeriod is under one such frame. A mouse may report a thousand times a second.
	inputPeriod = 12 * time.Millisecond
	// Where drawing is slow, as on a software renderer, the desk takes one part in so many of the time.
	previewShare, inputShare = 10, 3
	// longestRest keeps one slow frame from stopping the preview.
	longestRest = time.Second / 4
)

// desk is the window of the controls. It has the overlay, round a preview of the show's own picture.
type desk struct {
	window  window.Second
	overlay *overlay
	screen  window.Screen
	visible bool

	// picture is the show's last frame, if it is current. whole is all that the window shows.
	picture, whole *device.Target
	backdrop       *draw.Overlay
	current        bool
	owed           bool // the picture has changed since the desk was drawn
	touched        bool // by the user since then
	// It was last drawn then, and that took so long.
	drawn time.Time
	took  time.Duration
}

// openDesk moves the overlay to a second window.
func openDesk(w window.Window, o *overlay) (*desk, error) {
	second, err := w.OpenSecond("throng controls", scene.Screen{Width: 1280, Height: 720})
	if err != nil {
		return nil, err
	}
	d := &desk{window: second, overlay: o, screen: *o.screen, backdrop: draw.NewOverlay(o.run.Device)}
	dot := image.NewRGBA(image.Rect(0, 0, 1, 1))
	dot.Set(0, 0, panel.Backdrop)
	d.backdrop.Set(dot)
	o.previews, o.screen, o.open = o.screen, &d.screen, true
	return d, nil
}

func (d *desk) close() {
	if d != nil {
		d.picture.Close()
		d.whole.Close()
		d.backdrop.Close()
	}
}

func (d *desk) measure() {
	screen, was := d.window.Screen(), d.visible
	if d.visible = screen.Pixels.Width > 0; d.visible {
		d.touched = d.touched || !was || screen != d.screen
		d.screen = screen
	}
}

// pictureOf returns the target for the show's next frame.
func (d *desk) pictureOf(size scene.Screen) *device.Target {
	d.picture = d.overlay.run.Device.Reuse(d.picture, size.Width, size.Height, device.Bytes)
	d.current, d.owed = true, true
	return d.picture
}

func (d *desk) due() bool {
	period, share := previewPeriod, time.Duration(previewShare)
	if d.touched || d.overlay.touched {
		period, share = inputPeriod, inputShare
	}
	return d.visible && time.Since(d.drawn) >= max(period, min(share*d.took, longestRest))
}

// draw does nothing if nothing has changed.
func (d *desk) draw(s panel.Status, brush controls.Brush) {
	began, size := time.Now(), d.screen.Pixels
	if changed := d.overlay.update(s, brush); !changed && !d.owed && !d.touched {
		return
	}
	d.whole = d.overlay.run.Device.Reuse(d.whole, size.Width, size.Height, device.Bytes)
	d.backdrop.Stretch(d.whole, image.Rect(0, 0, size.Width, size.Height), nil)
	d.backdrop.Stretch(d.whole, d.overlay.Picture(), d.picture)
	d.overlay.draw(d.whole)
	d.window.Show(d.whole)
	d.owed, d.touched = false, false
	d.drawn, d.took = began, time.Since(began)
}
