package live

import (
	"fmt"
	"math"
	"path/filepath"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/draw"
	"github.com/throng/throng/internal/panel"
	"github.com/throng/throng/internal/scene"
)

const fadeTime = time.Second

// hud is all that the window shows over the picture. It is drawn after a recording has taken its frame.
type hud struct {
	s             *instrument
	panel         *panel.Panel
	open, helping bool
	stale         bool
	shown         *scene.Scene
	keys          []panel.Key

	panelView, helpView, messageView, badgeView *draw.Overlay

	message string
	isError bool
	until   time.Time // when the message has faded
	ringed  bool

	steps, frames int
	counted       time.Time
	rates         string
}

func newHUD(s *instrument) *hud {
	d := s.studio.Device
	return &hud{
		s: s, panel: panel.New(s), keys: helpKeys(), counted: s.now, stale: true,
		panelView: draw.NewOverlay(d), helpView: draw.NewOverlay(d), messageView: draw.NewOverlay(d), badgeView: draw.NewOverlay(d),
	}
}

func (h *hud) close() {
	for _, overlay := range []*draw.Overlay{h.panelView, h.helpView, h.messageView, h.badgeView} {
		overlay.Close()
	}
}

// scale is the pixels to a point. X11 and Windows give it as the content scale, and Wayland as a larger framebuffer too.
func (h *hud) scale() float64 {
	return max(1, h.s.geometry.Scale, float64(h.s.picture.Width)/float64(max(h.s.geometry.Width, h.s.picture.Width/4, 1)))
}

// pointOf turns a pixel into a point from the panel's corner.
func (h *hud) pointOf(pixel [2]float64) (x, y float64) {
	return pixel[0]/h.scale() - panel.Margin, pixel[1]/h.scale() - panel.Margin
}

func (h *hud) covers(pixel [2]float64) bool { return h.open && h.panel.Holds(h.pointOf(pixel)) }

func (h *hud) toggle(flag *bool) { *flag, h.stale = !*flag, true }

func (h *hud) hint(now time.Time) {
	h.say("Tab opens the panel   ·   ? shows the keys   ·   Esc quits", false)
	h.until = now.Add(6 * time.Second)
}

func (h *hud) say(text string, isError bool) {
	h.message, h.isError, h.until, h.stale = text, isError, h.s.now.Add(3*time.Second), true
	if isError {
		h.until = h.s.now.Add(12 * time.Second)
	}
}

func (h *hud) fading(now time.Time) bool { return h.message != "" && h.until.Sub(now) < fadeTime }

// update redraws the overlays that are out of date, and says if the window must follow.
func (h *hud) update() {
	s := h.s
	if elapsed := s.now.Sub(h.counted).Seconds(); elapsed >= 1 {
		if h.open {
			rates := fmt.Sprintf("%.0f fps · %.0f steps/s", float64(h.frames)/elapsed, float64(h.steps)/elapsed)
			h.rates, h.stale = rates, h.stale || rates != h.rates
		}
		h.steps, h.frames, h.counted = 0, 0, s.now
	}
	if s.stale = s.stale || h.fading(s.now); s.now.After(h.until) {
		h.message = ""
	}
	ringed := s.hand.inside && !h.covers(s.hand.at) && (s.hand.grip == brushing || s.now.Sub(s.hand.moved) < 2*time.Second)
	s.stale, h.ringed = s.stale || ringed != h.ringed, ringed
	if !h.stale && (!h.open || h.shown == s.studio.Scene()) {
		return
	}

	h.stale, h.shown, s.stale = false, s.studio.Scene(), true
	scale := h.scale()
	width, height := float64(s.picture.Width)/scale, float64(s.picture.Height)/scale
	if h.open {
		state := panel.State{Scene: h.shown, Preset: filepath.Base(s.Name), Rates: h.rates, Tools: s.tools(), Tool: s.tool(), Brush: s.hand.radius}
		if s.clock.paused {
			state.Status = "paused"
		}
		h.panelView.Set(h.panel.Draw(state, height-2*panel.Margin, scale))
	}
	if h.helping {
		h.helpView.Set(panel.Help(h.keys, min(scale, scale*width/700, scale*height/380)))
	}
	if h.message != "" {
		h.messageView.Set(panel.Message(h.message, h.isError, width-2*panel.Margin, scale))
	}
	if s.keeper.film != nil {
		h.badgeView.Set(panel.Message("● recording", true, width, scale))
	}
}

func (h *hud) draw(target *device.Target) {
	s, scale := h.s, h.scale()
	margin := int(math.Round(panel.Margin * scale))
	h.frames++
	if h.ringed {
		h.badgeView.Ring(target, s.hand.at[0], s.hand.at[1], s.hand.radius*scale, 1.25*scale)
	}
	if h.open {
		h.panelView.Draw(target, margin, margin, 1)
	}
	if w, _ := h.badgeView.Size(); s.keeper.film != nil {
		h.badgeView.Draw(target, target.Width-w-margin, margin, 1)
	}
	if w, ht := h.helpView.Size(); h.helping {
		h.helpView.Draw(target, (target.Width-w)/2, (target.Height-ht)/2, 1)
	}
	if w, ht := h.messageView.Size(); h.message != "" {
		h.messageView.Draw(target, (target.Width-w)/2, target.Height-ht-2*margin, min(1, h.until.Sub(s.now).Seconds()/fadeTime.Seconds()))
	}
}
