// Package draw turns a state into a picture. The window, stills and films all draw through a Painter.
// A picture depends only on the state and the scene, never on earlier frames, so it replays as they do.
package draw

import (
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Frame is a moment to draw.
type Frame struct {
	State Buffers
	Rules rules.Rules
	Scene *scene.Scene
	Tick  int64
	Cycle Cycle
	// Faded are the looks that are dissolving.
	Faded []scene.Faded
	// KeepsAlpha means that the target can leave the background out, if the look asks.
	KeepsAlpha bool
	// Blackout has nothing drawn but the black or, if the background is left out, nothing at all.
	Blackout bool
}

// picture is the twin of the uniform block in shaders/draw/picture.glsl.
type picture struct {
	origin                       [2]float32
	step, bloom                  float32
	size, bloomSize              [2]float32
	background                   [3]float32
	scenery                      float32
	bottomUp, transparent, paper float32
	_                            float32
	wall, food, light            [4]float32
}

// Painter draws on one device.
type Painter struct {
	device *device.Device
	block  picture
	blocks *device.Buffer
	bloom  bloom
	photos [1 + scene.MaxFaded]photo // for each layer
	slime  slimePainter
	volume volumePainter
	flock  flockPainter
	crowd  crowdPainter
}

// New returns a painter.
func New(d *device.Device) *Painter {
	return &Painter{device: d, blocks: d.NewBuffer(device.WordsIn[picture]())}
}

// Close frees what the painter holds.
func (p *Painter) Close() {
	p.blocks.Close()
	p.bloom.close()
	for i := range p.photos {
		p.photos[i].close()
	}
	p.slime.close()
	p.volume.close()
	p.flock.close()
	p.crowd.close()
}

// layer is one look of a frame, on its way to a target. A dissolve has several.
type layer struct {
	Frame
	styled  *scene.Scene // the scene whose look and colours it has
	index   int          // 0 for the scene's own look
	target  *device.Target
	call    device.Call
	columns [2]int // of the canvas, in a split view
}

// Draw fills the target.
func (p *Painter) Draw(target *device.Target, f *Frame) {
	if f.Blackout {
		if target.Blacken(); f.KeepsAlpha && f.Scene.Look.Transparent {
			target.Clear()
		}
		return
	}
	call, drawn := device.Call{Triangles: 1}, 0.0
	for i, look := range f.Faded {
		drawn += look.Weight
		call.Share = float32(look.Weight / drawn)
		p.drawLayer(layer{Frame: *f, target: target, styled: look.Scene, index: i + 1, call: call})
		call.Blend = device.Dissolve
	}
	call.Share = float32(1 - drawn)
	p.drawLayer(layer{Frame: *f, target: target, styled: f.Scene, call: call})
}

// Precompile compiles each way in which a slider, the brush or the zoom could have the frame drawn. It spoils the target.
func (p *Painter) Precompile(target *device.Target, f *Frame) {
	p.device.Precompile(func() {
		p.drawLayer(layer{Frame: *f, target: target, styled: f.Scene, call: device.Call{Triangles: 1}})
	})
}

// cleared returns a buffer of at least so many zeros: the given one, if it is large enough.
func cleared(d *device.Device, b *device.Buffer, words int) *device.Buffer {
	if b.Words < words {
		b.Close()
		return d.NewBuffer(words)
	}
	b.Clear()
	return b
}

// wants reports whether to draw a part that the look can leave out.
func (p *Painter) wants(part bool) bool { return part || p.device.Precompiling() }

func (p *Painter) drawLayer(l layer) {
	target, look := l.target, &l.styled.Look
	flat := view.NewFlat(l.Scene, scene.Screen{Width: target.Width, Height: target.Height})
	p.block = picture{
		step: float32(flat.Step), bloom: float32(look.Bloom), scenery: float32(look.Scenery),
		size:     [2]float32{float32(target.Width), float32(target.Height)},
		bottomUp: number(target.BottomUp), transparent: number(look.Transparent && l.KeepsAlpha),
	}
	for axis, origin := range flat.Origin {
		if side := l.Scene.World.Size[axis]; l.Scene.World.Edge == scene.Wrap {
			origin -= side * math.Floor(origin/side)
		}
		p.block.origin[axis] = float32(origin)
	}
	p.bloom.fit(p.device, &p.block)
	switch r := l.Rules.(type) {
	case *rules.Physarum:
		p.drawSlime(l, r, flat)
	case *rules.Volume:
		p.drawVolume(l, r)
	case *rules.Boids:
		p.drawBoids(l, r)
	case *rules.Strands:
		p.drawStrands(l, r)
	case *rules.Crowd:
		p.drawCrowd(l, r)
	}
}

// finishShaders are the two that finish takes.
type finishShaders struct{ bright, frame device.Shader }

func finishing(file string, defines device.Defines) device.Shader {
	return device.Graphics("draw/finish.vert", file, defines)
}

// finish sends the block, and draws a model's light with its bloom. The two shaders include draw/bright.glsl
// and draw/finish.glsl, and the bindings are what they declare besides.
func (p *Painter) finish(l layer, bright, frame device.Shader, bindings ...device.Binding) {
	device.Put(p.blocks, 0, &p.block)
	var room [16]device.Binding
	bindings = append(append(room[:0], bindings...), p.blocks.As("Picture"))
	if bright != (device.Shader{}) && p.wants(p.block.bloom > 0) {
		p.device.Draw(bright, p.bloom.result(), device.Call{Triangles: 1}, bindings...)
		p.bloom.spread(p.device)
	}
	if l.target.IsDeep() {
		frame = frame.With("DEEP", 1)
	}
	p.device.Draw(frame, l.target, l.call, append(bindings, p.bloom.result().As("bloom"))...)
}

func number(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

func linear(c colorful.Color) [3]float32 {
	r, g, b := c.LinearRgb()
	return [3]float32{float32(r), float32(g), float32(b)}
}

func tint(c colorful.Color, opacity float32) [4]float32 {
	rgb := linear(c)
	return [4]float32{rgb[0], rgb[1], rgb[2], opacity}
}
