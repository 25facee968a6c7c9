package device

import (
	"fmt"
	"regexp"
	"slices"
)

// MaxBuffers is the most buffers that a pass may bind besides its uniforms. It is all that WebGPU promises.
const MaxBuffers = 8

// Binding gives a buffer or a target to the name under which a shader declares it.
type Binding struct {
	name   string
	buffer *Buffer
	target *Target
}

// As binds the buffer to a name that the shader declares as a buffer, or as UNIFORMS.
func (b *Buffer) As(name string) Binding { return Binding{name: name, buffer: b} }

// As binds the target to a name that the shader declares as a TEXTURE.
func (t *Target) As(name string) Binding { return Binding{name: name, target: t} }

// access is the macro of shaders/lib/buffers.glsl with which a shader declares a resource.
type access string

const (
	read          access = "READ"
	readScattered access = "READ_SCATTERED"
	readInLoop    access = "READ_IN_LOOP"
	write         access = "WRITE"
	update        access = "UPDATE"
	count         access = "COUNT"
	texture       access = "TEXTURE"
	uniforms      access = "UNIFORMS"
)

// slot is a resource as a shader declares it.
type slot struct {
	name    string
	access  access
	element string // uint, uvec2 or uvec4, for a buffer
}

var declaration = regexp.MustCompile(`^(READ|READ_SCATTERED|READ_IN_LOOP|WRITE|UPDATE|COUNT|TEXTURE|UNIFORMS)\((?:(uint|uvec2|uvec4), )?(\w+)\)`)

func (s slot) isBuffer() bool { return s.access != texture && s.access != uniforms }
func (s slot) writes() bool   { return s.access == write || s.access == update || s.access == count }

// rank orders the slots: buffers, textures and then uniforms. OpenGL promises fewer slots for the first than for the last.
func (s slot) rank() int { return slices.Index([]access{texture, uniforms}, s.access) }

// words is the size of a buffer's element.
func (s slot) words() int {
	switch s.element {
	case "uvec4":
		return 4
	case "uvec2":
		return 2
	}
	return 1
}

// match finds the binding for a slot.
func (s slot) match(bindings []Binding) (Binding, error) {
	i := slices.IndexFunc(bindings, func(b Binding) bool { return b.name == s.name })
	if i < 0 || (s.access == texture && bindings[i].target == nil) || (s.access != texture && bindings[i].buffer == nil) {
		return Binding{}, fmt.Errorf("it declares %s(%s), and the pass binds nothing of that kind to that name", s.access, s.name)
	}
	for _, other := range bindings {
		if s.writes() && other.buffer == bindings[i].buffer && other.name != s.name {
			return Binding{}, fmt.Errorf("it writes to %s, and the pass binds the same buffer as %s", s.name, other.name)
		}
	}
	return bindings[i], nil
}

// form is one of the ways in shaders/lib/buffers.glsl to reach a buffer. That file has the reason for each.
type form struct {
	macro string
	view  View
}

var (
	readStorage   = &form{"READ_STORAGE", Storage}
	readTexels    = &form{"READ_TEXELS", Texels}
	readPaired    = &form{"READ_PAIRED", Texels}
	readImage     = &form{"READ_IMAGE", Image}
	writeStorage  = &form{"WRITE_STORAGE", Storage}
	writePaired   = &form{"WRITE_PAIRED", Storage}
	writeImage    = &form{"WRITE_IMAGE", Image}
	updateStorage = &form{"UPDATE_STORAGE", Storage}
	updateTexels  = &form{"UPDATE_TEXELS", Both}
	updatePaired  = &form{"UPDATE_PAIRED", Both}
	updateImage   = &form{"UPDATE_IMAGE", Image}
	countStorage  = &form{"COUNT_STORAGE", Storage}
	countImage    = &form{"COUNT_IMAGE", Image}
)

// formOf chooses how a shader reaches a buffer. One that is too large for storage may fit a buffer texture or an image, and the other way round.
func (d *Device) formOf(s slot, b *Buffer) *form {
	software, large := d.Shape == ForSoftware, 4*int64(b.Words) > d.Limits.StorageBytes
	fitsTexels := int64(b.Words/s.words()) <= d.Limits.Texels
	switch {
	case s.access == update && large:
		return updateImage
	case s.access == update && software && fitsTexels && s.words() == 4:
		return updatePaired
	case s.access == update && software && fitsTexels && s.words() == 2:
		return updateTexels
	case s.access == update:
		return updateStorage
	case s.access == count && large:
		return countImage
	case s.access == count:
		return countStorage
	case s.access == write && large:
		return writeImage
	case s.access == write && software && s.words() == 4:
		return writePaired
	case s.access == write:
		return writeStorage
	case !large && (d.Shape == Portable || (d.Shape == ForGPU && s.access == readScattered) || !fitsTexels):
		return readStorage
	case software && s.access == readInLoop:
		return readImage
	case software && s.words() == 1:
		return readPaired
	}
	return readTexels
}

// resource is what the driver binds for a slot. The form is nil unless the slot is a buffer's.
func (s slot) resource(b Binding, f *form) Resource {
	switch {
	case s.access == texture:
		return Resource{View: Texture, Target: b.target.native}
	case s.access == uniforms:
		return Resource{View: Uniforms, Buffer: b.buffer.native}
	case f == readPaired:
		return Resource{View: Texels, Words: 2, Buffer: b.buffer.native}
	}
	return Resource{View: f.view, Words: s.words(), Writes: s.writes(), Buffer: b.buffer.native}
}

// define tells the macros of shaders/lib/buffers.glsl a slot's number and form.
func (s slot) define(number int, f *form) string {
	if f == nil {
		return fmt.Sprintf("#define SLOT_%s %d\n", s.name, number)
	}
	texel := [...]string{1: "r32ui", 2: "rg32ui", 4: "rgba32ui"}[s.words()]
	return fmt.Sprintf("#define DECLARE_%s %s(%s, %s, %[1]s, %[5]d)\n", s.name, f.macro, s.element, texel, number)
}
