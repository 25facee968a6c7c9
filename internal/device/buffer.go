package device

import (
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// Buffer is an array of 32-bit words on the device. A shader can use it as an SSBO, or as a
// buffer texture with one, two or four words to a texel.
type Buffer struct {
	Words  int
	device *Device
	id     uint32
	views  [5]uint32 // textures, by the words in a texel
}

// NewBuffer returns a buffer of zeros, rounded up to a whole texel of any width.
func (d *Device) NewBuffer(words int) *Buffer { return d.newBuffer(words, gl.DYNAMIC_COPY) }

func (d *Device) newBuffer(words int, usage uint32) *Buffer {
	b := &Buffer{Words: max(words+3, 4) &^ 3, device: d}
	gl.GenBuffers(1, &b.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, 4*b.Words, nil, usage)
	b.Clear()
	d.Objects++
	return b
}

// Clear sets every word to zero.
func (b *Buffer) Clear() {
	if b.device.rehearsing {
		return
	}
	b.device.stopwatch.start()
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	// A clear of single bytes is a plain memset on software renderers, but Mesa's Intel driver would copy each byte.
	if b.device.Software {
		gl.ClearBufferData(gl.COPY_WRITE_BUFFER, gl.R8UI, gl.RED_INTEGER, gl.UNSIGNED_BYTE, nil)
	} else {
		gl.ClearBufferData(gl.COPY_WRITE_BUFFER, gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, nil)
	}
	b.device.stopwatch.stop("clear", 4*int64(b.Words))
}

// Write copies values, which must be made of 32-bit words, to the buffer from a word on.
func Write[T any](b *Buffer, word int, values []T) {
	if len(values) > 0 {
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, 4*word, len(values)*int(unsafe.Sizeof(values[0])), unsafe.Pointer(&values[0]))
	}
}

// Put copies a struct, laid out as its std140 twin is, to the buffer from a word on.
func Put[T any](b *Buffer, word int, value *T) {
	// cgo refuses a pointer into an object that holds other pointers, so the struct goes by way of a copy.
	staging := &b.device.staging
	*staging = append((*staging)[:0], unsafe.Slice((*uint32)(unsafe.Pointer(value)), WordsIn[T]())...)
	Write(b, word, *staging)
}

// WordsIn is the size of a T in words.
func WordsIn[T any]() int { return int(unsafe.Sizeof(*new(T))) / 4 }

// Read fills words from the buffer, from a word on. It waits for the device.
func (b *Buffer) Read(word int, words []uint32) {
	if len(words) > 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, b.id)
		gl.GetBufferSubData(gl.COPY_READ_BUFFER, 4*word, 4*len(words), unsafe.Pointer(&words[0]))
	}
}

// CopyFrom copies the whole of a buffer that is no larger.
func (b *Buffer) CopyFrom(source *Buffer) {
	gl.BindBuffer(gl.COPY_READ_BUFFER, source.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, 4*source.Words)
}

// Close frees the buffer. It does nothing to nil.
func (b *Buffer) Close() {
	if b == nil {
		return
	}
	gl.DeleteTextures(int32(len(b.views)), &b.views[0])
	gl.DeleteBuffers(1, &b.id)
	b.device.Objects--
}

var texelFormats = [...]uint32{1: gl.R32UI, 2: gl.RG32UI, 4: gl.RGBA32UI}

func (b *Buffer) view(words uint32) uint32 {
	if b.views[words] == 0 {
		gl.GenTextures(1, &b.views[words])
		gl.ActiveTexture(gl.TEXTURE0 + scratchUnit)
		gl.BindTexture(gl.TEXTURE_BUFFER, b.views[words])
		gl.TexBuffer(gl.TEXTURE_BUFFER, texelFormats[words], b.id)
	}
	return b.views[words]
}
