package controls

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
)

// Surface is the window that the pointer is in. Its positions are in pixels.
type Surface interface {
	Screen() *window.Screen
	// Picture is the part that shows the picture.
	Picture() image.Rectangle
	// Covers reports whether a pixel shows anything else, such as the panel. The other methods work that.
	Covers(pixel [2]float64) bool
	Press(pixel [2]float64, other bool)
	Move(pixel [2]float64)
	Release()
	Scroll(pixel [2]float64, rows int)
}

// notchZoom is the zoom of one notch of the wheel.
const notchZoom = 1.2

// dragging is what a held button is doing.
type dragging int

const (
	nothing dragging = iota
	onPanel
	panning
	brushing
)

// Pointer is the mouse and its brush. Its positions are in pixels of the framebuffer.
type Pointer struct {
	show    Show
	surface Surface

	at       [2]float64
	inside   bool
	moved    time.Time
	dragging dragging
	wheel    float64 // the part of a row that a touchpad or a finger has scrolled

	tool   int
	using  string     // the tool of the button that is held
	radius float64    // in points
	last   [2]float64 // where the stroke has got to
	// tapped keeps a gesture alive until a step has seen it, however quick the click.
	tapped bool
	// gesturing means that the gesture in force is this pointer's, and not the timeline's.
	gesturing bool
}

// NewPointer returns a pointer on a surface, whose size may change.
func NewPointer(show Show, on Surface) *Pointer { return &Pointer{show: show, surface: on, radius: 28} }

// picture is the size of the picture, and inPicture a position from its corner.
func (p *Pointer) picture() scene.Screen {
	return scene.Screen{Width: p.surface.Picture().Dx(), Height: p.surface.Picture().Dy()}
}

func (p *Pointer) inPicture(pixel [2]float64) [2]float64 {
	corner := p.surface.Picture().Min
	return [2]float64{pixel[0] - float64(corner.X), pixel[1] - float64(corner.Y)}
}

// Tools lists a scene's gestures and then its pigments. The zone and the wave come last, so that the others have the first keys.
func Tools(s *scene.Scene) (names []string) {
	var last []string
	for _, gesture := range s.Gestures() {
		if gesture == scene.Carry || gesture == scene.Wave {
			last = append(last, string(gesture))
		} else {
			names = append(names, string(gesture))
		}
	}
	for _, pigment := range s.Pigments() {
		names = append(names, string(pigment))
	}
	return append(names, last...)
}

// Brush is what the window shows of a pointer.
type Brush struct {
	Tool   int     // among the scene's Tools, or past their end for the last
	Radius float64 // in points
	At     [2]float64
	Ringed bool // it is outlined
}

// Brush returns the brush as it is now.
func (p *Pointer) Brush() Brush {
	return Brush{p.tool, p.radius, p.at, p.inside && !p.surface.Covers(p.at) && (p.dragging == brushing || p.MovedLately())}
}

// MovedLately reports whether the user seems to have a hand on the mouse.
func (p *Pointer) MovedLately() bool { return time.Since(p.moved) < 2*time.Second }

// ChooseTool picks up one of the scene's Tools.
func (p *Pointer) ChooseTool(index int) { p.tool = index }

// SizeBrush sets the brush's radius, in points.
func (p *Pointer) SizeBrush(radius float64) {
	p.radius, p.moved = max(panel.SmallestBrush, min(radius, panel.LargestBrush)), time.Now()
}

func (p *Pointer) growBrush(by float64) { p.SizeBrush(p.radius * math.Pow(1.25, by)) }

// Handle takes one of the mouse's events.
func (p *Pointer) Handle(e window.Event) {
	switch e.Kind {
	case window.Moved:
		p.move(p.surface.Screen().PixelAt(e.X, e.Y))
	case window.Pressed:
		p.press(e)
	case window.Released:
		if p.dragging == brushing && p.last != p.at {
			p.paint()
		}
		p.dragging = nothing
		p.surface.Release()
	case window.Scrolled:
		p.scroll(e)
	case window.Left:
		if p.inside = false; p.dragging == nothing {
			p.surface.Move([2]float64{-1, -1})
		}
	}
}

func (p *Pointer) move(to [2]float64) {
	from := p.at
	p.at, p.inside, p.moved = to, true, time.Now()
	switch p.dragging {
	case nothing, onPanel:
		p.surface.Move(to)
	case panning:
		p.sendView(view.Dragged(p.show.Scene(), p.picture(), to[0]-from[0], to[1]-from[1]))
	case brushing:
		if math.Hypot(to[0]-p.last[0], to[1]-p.last[1]) > p.radius*p.surface.Screen().Scale()/4 {
			p.paint()
		}
	}
}

// inHand is the name of the tool that a press would use.
func (p *Pointer) inHand() string {
	tools := Tools(p.show.Scene())
	return tools[min(p.tool, len(tools)-1)]
}

func (p *Pointer) press(e window.Event) {
	tools := Tools(p.show.Scene())
	// The surface hears of every press, since one on the picture ends typing.
	covered := p.surface.Covers(p.at)
	p.surface.Press(p.at, e.Button == window.Secondary || e.Shift)
	switch tool := p.inHand(); {
	case covered:
		p.dragging = onPanel
	case e.Button == window.Middle || e.Shift || tool == string(scene.Lead):
		p.dragging = panning
	default:
		p.dragging, p.using, p.last, p.tapped = brushing, tool, p.at, true
		for _, other := range []string{string(scene.Eraser), string(scene.Attract)} {
			if e.Button == window.Secondary && slices.Contains(tools, other) {
				p.using = other
			}
		}
		if p.using == string(scene.Wave) {
			p.show.Send(&scene.Point{Gesture: scene.Wave, Stroke: p.sweep()})
		}
		p.paint()
	}
}

func (p *Pointer) scroll(e window.Event) {
	switch {
	case p.surface.Covers(p.at):
		var rows float64
		if rows, p.wheel = math.Modf(p.wheel - e.Y); rows != 0 {
			p.surface.Scroll(p.at, int(rows))
		}
	case e.Ctrl:
		p.growBrush(e.Y)
	default:
		p.sendView(view.Zoomed(p.show.Scene(), p.picture(), p.inPicture(p.at), math.Pow(notchZoom, e.Y)))
	}
}

func (p *Pointer) resetView() {
	v := p.show.Scene().View
	v.Zoom, v.Centre = 1, []float64{0.5, 0.5}
	p.sendView(v)
}

// sendView makes an event of each part of the view that has changed.
func (p *Pointer) sendView(v scene.View) {
	was := p.show.Scene().View
	send := func(changed bool, key string, to toml.Value) {
		if changed {
			p.show.Send(&scene.Set{Key: key, To: to})
		}
	}
	send(v.Zoom != was.Zoom, "view.zoom", toml.Number(v.Zoom))
	send(!slices.Equal(v.Centre, was.Centre), "view.centre", toml.Numbers(v.Centre...))
	send(v.Yaw != was.Yaw, "view.yaw", toml.Number(v.Yaw))
	send(v.Pitch != was.Pitch, "view.pitch", toml.Number(v.Pitch))
}

// sweep is the stroke from where the brush last acted to where it is.
func (p *Pointer) sweep() scene.Stroke {
	from := p.last
	p.last = p.at
	return p.stroke(p.picture(), p.inPicture(from), p.inPicture(p.at), p.radius*p.surface.Screen().Scale())
}

// stroke takes pixels of a picture into the world.
func (p *Pointer) stroke(picture scene.Screen, from, to [2]float64, radius float64) scene.Stroke {
	s := p.show.Scene()
	stroke := view.Stroke(s, picture, p.show.Tick(), from, to, radius)
	if view.NeedsShot(s) {
		return p.show.Shot().Carry(s, stroke)
	}
	return stroke
}

// between is stroke, for shares of the way across and down the picture, and a radius that is a share of its height.
func (p *Pointer) between(from, to [2]float64, radius float64) scene.Stroke {
	size := p.picture()
	w, h := float64(size.Width), float64(size.Height)
	return p.stroke(size, [2]float64{from[0] * w, from[1] * h}, [2]float64{to[0] * w, to[1] * h}, radius*h)
}

// paint sends a stroke, if the tool is a pigment. It joins each place to the last, so a fast stroke has no gaps.
func (p *Pointer) paint() {
	if pigment := scene.Pigment(p.using); slices.Contains(p.show.Scene().Pigments(), pigment) {
		p.lay(pigment, p.sweep())
	}
}

func (p *Pointer) lay(pigment scene.Pigment, stroke scene.Stroke) {
	for _, stroke := range view.Copies(p.show.Scene(), stroke) {
		p.show.Send(&scene.Paint{Pigment: pigment, Stroke: stroke})
	}
}

// SendGesture tells the next step what the pointer is doing to the agents, if that has changed.
func (p *Pointer) SendGesture() {
	can := func(g scene.Gesture) bool { return slices.Contains(p.show.Scene().Gestures(), g) }
	gesture := scene.Gesture(p.using)
	active := (p.dragging == brushing || p.tapped) && can(gesture) && gesture != scene.Wave // a wave goes out once, on the press
	// A flock that can be led follows the pointer with no button held.
	if p.tapped = false; !active && p.dragging == nothing && p.inside && !p.surface.Covers(p.at) && can(scene.Lead) {
		gesture, active, p.last = scene.Lead, true, p.at
	}
	switch was := p.show.Pointer(); {
	case active:
		if stroke := p.sweep(); was.Gesture != gesture || !slices.Equal(was.To, stroke.To) || was.Radius != stroke.Radius {
			p.show.Send(&scene.Point{Gesture: gesture, Stroke: stroke})
		}
	case p.gesturing:
		p.show.Send(&scene.Point{Gesture: scene.Idle})
	}
	p.gesturing = active
}
