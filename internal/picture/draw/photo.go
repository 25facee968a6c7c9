package draw

import (
	"image"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
)

// photoFrame is the twin of the uniform block in shaders/draw/photo.glsl.
type photoFrame struct {
	corner, extent [2]float32
	shown          float32
}

// photo is the image that a look takes its colours from, on the device.
type photo struct {
	texture  *device.Target
	frame    *device.Buffer
	scene    *scene.Scene // the last that was drawn
	wanted   *scene.Grid  // that scene's image, or nil
	uploaded *scene.Grid  // what is on the texture
	sent     photoFrame
}

func (p *photo) close() {
	p.texture.Close()
	p.frame.Close()
}

// update follows a layer's look, and reports whether that has an image.
func (p *photo) update(d *device.Device, l *layer) bool {
	if p.frame == nil {
		p.frame, p.texture = d.NewBuffer(device.WordsIn[photoFrame]()), d.NewTarget(1, 1, device.Bytes)
	}
	if p.scene != l.styled {
		p.scene, p.wanted = l.styled, l.styled.Colours()
	}
	frame, colours := photoFrame{extent: [2]float32{1, 1}}, p.wanted
	if colours != nil && colours != p.uploaded {
		picture := image.NewRGBA(image.Rect(0, 0, colours.Width/3, colours.Height))
		for i := range len(colours.Data) / 3 {
			copy(picture.Pix[4*i:], colours.Data[3*i:][:3])
		}
		p.texture, p.uploaded = d.Reuse(p.texture, picture.Rect.Dx(), picture.Rect.Dy(), device.Bytes), colours
		p.texture.Upload(picture)
	}
	if colours != nil {
		frame = frameOf(l, float64(p.texture.Width), float64(p.texture.Height))
	}
	if frame != p.sent {
		p.sent = frame
		device.Put(p.frame, 0, &p.sent)
	}
	return colours != nil
}

// frameOf lays an image on a flat world. In 3D it covers the picture.
func frameOf(l *layer, width, height float64) photoFrame {
	size := l.Scene.World.Size
	if l.Scene.Is3D() {
		size = []float64{float64(l.target.Width), float64(l.target.Height)}
	}
	at := view.PlaceImage(l.Scene, l.styled.Look.Image, size, width, height)
	return photoFrame{[2]float32{float32(at.Origin[0]), float32(at.Origin[1])}, [2]float32{float32(at.Step * width), float32(at.Step * height)}, 1}
}
