package live

import (
	"fmt"
	"math"
	"path/filepath"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
)

// status is what the overlay shows of the rest of the show.
type status struct {
	scene             *scene.Scene
	name              string
	paused, recording bool
	brush             controls.Brush
}

// look is all that decides the overlay's pictures. They are drawn again when it changes.
type look struct {
	status
	screen        window.Screen
	notice        notice
	rates         string
	open, helping bool
}

// overlay is all that the window shows over the picture. It is drawn after a recording has taken its frame.
type overlay struct {
	screen  *window.Screen
	notices *notices
	panel   *panel.Panel
	meter   meter

	open, helping bool
	drawn         look
	touched       bool // the panel has changed by itself, as by scrolling
	brush         controls.Brush

	panelView, helpView, noticeView, badgeView *draw.Overlay
}

func newOverlay(d *device.Device, screen *window.Screen, n *notices) *overlay {
	return &overlay{
		screen: screen, notices: n, meter: meter{since: time.Now()},
		panelView: draw.NewOverlay(d), helpView: draw.NewOverlay(d), noticeView: draw.NewOverlay(d), badgeView: draw.NewOverlay(d),
	}
}

func (o *overlay) close() {
	for _, view := range []*draw.Overlay{o.panelView, o.helpView, o.noticeView, o.badgeView} {
		view.Close()
	}
}

func (o *overlay) togglePanel() { o.open = !o.open }
func (o *overlay) toggleHelp()  { o.helping = !o.helping }

// pointOf turns a pixel into a point from the panel's corner.
func (o *overlay) pointOf(pixel [2]float64) (x, y float64) {
	return pixel[0]/o.screen.Scale() - panel.Margin, pixel[1]/o.screen.Scale() - panel.Margin
}

// The overlay is the pointer's controls.Panel.

func (o *overlay) Covers(pixel [2]float64) bool { return o.open && o.panel.Holds(o.pointOf(pixel)) }
func (o *overlay) Release()                     { o.panel.Release() }

func (o *overlay) Press(pixel [2]float64) {
	o.panel.Press(o.pointOf(pixel))
	o.touched = true
}

func (o *overlay) Drag(pixel [2]float64) {
	x, _ := o.pointOf(pixel)
	o.panel.Drag(x)
}

func (o *overlay) Scroll(rows int) {
	o.panel.Scroll(rows)
	o.touched = true
}

// update draws the pictures that are out of date, and reports whether the window must follow.
func (o *overlay) update(s status) (changed bool) {
	o.meter.update(o.open)
	changed, o.brush = o.brush != s.brush || o.notices.fading(), s.brush
	s.brush.At, s.brush.Ringed = [2]float64{}, false // the ring has no picture
	now := look{status: status{recording: s.recording}, screen: *o.screen, notice: o.notices.current, open: o.open, helping: o.helping}
	if o.open {
		now.status, now.rates = s, o.meter.rates
	}
	if now == o.drawn && !o.touched {
		return changed
	}
	o.drawn, o.touched = now, false

	scale := o.screen.Scale()
	width, height := float64(o.screen.Pixels.Width)/scale, float64(o.screen.Pixels.Height)/scale
	if o.open {
		tools := controls.Tools(s.scene)
		state := panel.State{Scene: s.scene, Preset: filepath.Base(s.name), Rates: now.rates, Tools: tools, Tool: min(s.brush.Tool, len(tools)-1), Brush: s.brush.Radius}
		if s.paused {
			state.Status = "paused"
		}
		o.panelView.Set(o.panel.Draw(state, height-2*panel.Margin, scale))
	}
	if o.helping {
		o.helpView.Set(panel.Help(controls.Help(), min(scale, scale*width/700, scale*height/410)))
	}
	if now.notice.text != "" {
		o.noticeView.Set(panel.Message(now.notice.text, now.notice.isError, width-2*panel.Margin, scale))
	}
	if s.recording {
		o.badgeView.Set(panel.Message("● recording", true, width, scale))
	}
	return true
}

func (o *overlay) draw(target *device.Target) {
	scale := o.screen.Scale()
	margin := int(math.Round(panel.Margin * scale))
	o.meter.frames++
	if b := o.brush; b.Ringed {
		o.badgeView.Ring(target, b.At[0], b.At[1], b.Radius*scale, 1.25*scale)
	}
	if o.open {
		o.panelView.Draw(target, margin, margin, 1)
	}
	if w, _ := o.badgeView.Size(); o.drawn.recording {
		o.badgeView.Draw(target, target.Width-w-margin, margin, 1)
	}
	if w, h := o.helpView.Size(); o.helping {
		o.helpView.Draw(target, (target.Width-w)/2, (target.Height-h)/2, 1)
	}
	if w, h := o.noticeView.Size(); o.drawn.notice.text != "" {
		o.noticeView.Draw(target, (target.Width-w)/2, target.Height-h-2*margin, max(0, o.notices.opacity()))
	}
}

// meter counts frames and steps, a second at a time.
type meter struct {
	frames, steps int
	since         time.Time
	rates         string
}

func (m *meter) update(onShow bool) {
	elapsed := time.Since(m.since).Seconds()
	if elapsed < 1 {
		return
	}
	if onShow {
		m.rates = fmt.Sprintf("%.0f fps · %.0f steps/s", float64(m.frames)/elapsed, float64(m.steps)/elapsed)
	}
	m.frames, m.steps, m.since = 0, 0, time.Now()
}
