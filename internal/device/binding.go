package device

import "github.com/go-gl/gl/v4.3-core/gl"

// scratchUnit is the texture unit on which textures are made, so that making one unbinds no other.
const scratchUnit = 15

// scratchStorage is the SSBO binding point that shaders/buffer/clear.comp has to itself.
const scratchStorage = 7

type bindingKind int

const (
	asStorage bindingKind = iota + 1
	asUniform
	asImage
	asTexels
	asTexture
)

// Binding attaches a resource to the binding point that a shader declares for it. The zero value attaches nothing.
type Binding struct {
	kind        bindingKind
	point, name uint32
	format      uint32
}

// Storage binds the buffer as an SSBO.
func (b *Buffer) Storage(point uint32) Binding {
	b.busy = true
	return Binding{kind: asStorage, point: point, name: b.id}
}

// Uniform binds the buffer as a uniform block.
func (b *Buffer) Uniform(point uint32) Binding {
	return Binding{kind: asUniform, point: point, name: b.id}
}

// Image binds the buffer as a uimageBuffer with the given words to a texel.
func (b *Buffer) Image(point, words uint32) Binding {
	b.busy = true
	return Binding{asImage, point, b.view(words), texelFormats[words]}
}

// Texels binds the buffer as a usamplerBuffer with the given words to a texel.
// Mesa's software renderer reads that a vector at a time, and an SSBO a lane at a time.
func (b *Buffer) Texels(point, words uint32) Binding {
	return Binding{kind: asTexels, point: point, name: b.view(words)}
}

// Singly binds the buffer as a usamplerBuffer for word, in shaders/lib/fetch.glsl.
func (b *Buffer) Singly(point uint32) Binding {
	if b.device.Software {
		return b.Texels(point, 2)
	}
	return b.Texels(point, 1)
}

func bind(bindings []Binding) {
	for _, b := range bindings {
		switch b.kind {
		case asStorage:
			gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, b.point, b.name)
		case asUniform:
			gl.BindBufferBase(gl.UNIFORM_BUFFER, b.point, b.name)
		case asImage:
			gl.BindImageTexture(b.point, b.name, 0, false, 0, gl.READ_WRITE, b.format)
		case asTexels:
			gl.ActiveTexture(gl.TEXTURE0 + b.point)
			gl.BindTexture(gl.TEXTURE_BUFFER, b.name)
		case asTexture:
			gl.ActiveTexture(gl.TEXTURE0 + b.point)
			gl.BindTexture(gl.TEXTURE_2D, b.name)
		}
	}
}

// Bind attaches resources that several passes share.
func (d *Device) Bind(bindings ...Binding) { bind(bindings) }
