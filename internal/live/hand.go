package live

import (
	"math"
	"slices"
	"time"

	"github.com/throng/throng/internal/panel"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/view"
	"github.com/throng/throng/internal/window"
)

// grip is what a held button is doing.
type grip int

const (
	loose grip = iota
	onPanel
	panning
	brushing
)

// hand is the pointer and the brush. Its positions are in pixels of the framebuffer.
type hand struct {
	at     [2]float64
	inside bool
	moved  time.Time
	grip   grip
	tool   int
	using  string     // the tool of the button that is held
	radius float64    // in points
	last   [2]float64 // where the stroke has got to
	// tapped keeps a gesture alive until a step has seen it, however quick the click.
	tapped bool
	// gesturing means that the gesture in force is this hand's, and not the timeline's.
	gesturing bool
}

func newHand() hand { return hand{radius: 28} }

// tools lists the gestures and then the pigments of the scene on show.
func (s *instrument) tools() (names []string) {
	for _, gesture := range s.studio.Scene().Gestures() {
		names = append(names, string(gesture))
	}
	for _, pigment := range s.studio.Scene().Pigments() {
		names = append(names, string(pigment))
	}
	return names
}

func (s *instrument) tool() int { return min(s.hand.tool, len(s.tools())-1) }

// ChooseTool picks up one of the tools.
func (s *instrument) ChooseTool(index int) {
	if tools := s.tools(); index < len(tools) {
		if s.hand.tool, s.hud.stale = index, true; !s.hud.open {
			s.hud.say("brush: "+tools[index], false)
		}
	}
}

// SizeBrush sets the brush's radius, in points.
func (s *instrument) SizeBrush(radius float64) {
	s.hand.radius, s.hand.moved, s.hud.stale = max(panel.SmallestBrush, min(radius, panel.LargestBrush)), s.now, true
}

func (s *instrument) growBrush(by float64) { s.SizeBrush(s.hand.radius * math.Pow(1.25, by)) }

func (s *instrument) handle(e window.Event) {
	h := &s.hand
	switch e.Kind {
	case window.Typed:
		s.press(e.Key)
	case window.Moved:
		// The window's units are pixels on X11 and Windows, and larger on a scaled Wayland screen.
		s.move([2]float64{e.X * float64(s.picture.Width) / float64(max(s.geometry.Width, 1)), e.Y * float64(s.picture.Height) / float64(max(s.geometry.Height, 1))})
	case window.Pressed:
		s.grab(e)
	case window.Released:
		if h.grip == brushing && h.last != h.at {
			s.stroke()
		}
		h.grip = loose
		s.hud.panel.Release()
	case window.Scrolled:
		s.scroll(e)
	case window.Left:
		h.inside = false
	case window.Closed:
		s.quit = true
	}
	s.stale = true
}

func (s *instrument) move(to [2]float64) {
	h, from := &s.hand, s.hand.at
	h.at, h.inside, h.moved = to, true, s.now
	switch h.grip {
	case onPanel:
		x, _ := s.hud.pointOf(to)
		s.hud.panel.Drag(x)
	case panning:
		s.setView(view.Dragged(s.studio.Scene(), s.picture, to[0]-from[0], to[1]-from[1]))
	case brushing:
		if math.Hypot(to[0]-h.last[0], to[1]-h.last[1]) > h.radius*s.hud.scale()/4 {
			s.stroke()
		}
	}
}

func (s *instrument) grab(e window.Event) {
	h, tools := &s.hand, s.tools()
	switch {
	case s.hud.covers(h.at):
		h.grip, s.hud.stale = onPanel, true
		s.hud.panel.Press(s.hud.pointOf(h.at))
	case e.Button == window.Middle || e.Shift || tools[s.tool()] == string(scene.Lead):
		h.grip = panning
	default:
		h.grip, h.using, h.last, h.tapped = brushing, tools[s.tool()], h.at, true
		for _, other := range []string{string(scene.Eraser), string(scene.Attract)} {
			if e.Button == window.Secondary && slices.Contains(tools, other) {
				h.using = other
			}
		}
		s.stroke()
	}
}

func (s *instrument) scroll(e window.Event) {
	switch {
	case s.hud.covers(s.hand.at):
		s.hud.panel.Scroll(-int(math.Copysign(math.Ceil(math.Abs(e.Y)), e.Y)))
		s.hud.stale = true
	case e.Ctrl:
		s.growBrush(e.Y)
	default:
		s.setView(view.Zoomed(s.studio.Scene(), s.picture, s.hand.at, math.Pow(1.2, e.Y)))
	}
}

func (s *instrument) resetView(int) {
	v := s.studio.Scene().View
	v.Zoom, v.Centre = 1, []float64{0.5, 0.5}
	s.setView(v)
}

// setView makes an event of each part of the view that has changed.
func (s *instrument) setView(v scene.View) {
	now, next := s.studio.Scene(), *s.studio.Scene()
	next.View = v
	before := now.Params()
	for i, p := range next.Params() {
		if p.Effect == scene.OnPicture && p.String() != before[i].String() {
			s.Set(p.Key, p.String())
		}
	}
}

// sweep is the stroke from where the brush last acted to where it is.
func (s *instrument) sweep() scene.Stroke {
	h := &s.hand
	stroke := view.Stroke(s.studio.Scene(), s.picture, s.studio.Tick(), h.last, h.at, h.radius*s.hud.scale())
	h.last = h.at
	return stroke
}

// stroke paints, if the tool is a pigment. It joins each place to the last, so a fast stroke has no gaps.
func (s *instrument) stroke() {
	now, pigment := s.studio.Scene(), scene.Pigment(s.hand.using)
	if slices.Contains(now.Pigments(), pigment) {
		for _, stroke := range view.Copies(now, s.sweep()) {
			s.apply(&scene.Paint{Pigment: pigment, Stroke: stroke})
		}
	}
}

// gesture tells the next step what the pointer is doing to the agents, if that has changed.
func (s *instrument) gesture() {
	h, now := &s.hand, s.studio.Scene()
	gesture := scene.Gesture(h.using)
	active := (h.grip == brushing || h.tapped) && slices.Contains(now.Gestures(), gesture)
	// A flock that can be led follows the pointer with no button held.
	if h.tapped = false; !active && h.grip == loose && h.inside && !s.hud.covers(h.at) && slices.Contains(now.Gestures(), scene.Lead) {
		gesture, active, h.last = scene.Lead, true, h.at
	}
	switch was := s.studio.Pointer(); {
	case active:
		if stroke := s.sweep(); was.Gesture != gesture || !slices.Equal(was.To, stroke.To) || was.Radius != stroke.Radius {
			s.apply(&scene.Point{Gesture: gesture, Stroke: stroke})
		}
	case h.gesturing:
		s.apply(&scene.Point{Gesture: scene.Idle})
	}
	h.gesturing = active
}
