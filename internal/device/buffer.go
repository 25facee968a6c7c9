package device

import (
	"slices"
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
	// busy means that the device may still be writing to it.
	busy bool
}

// NewBuffer returns a buffer of zeros, rounded up to a whole texel of any width.
func (d *Device) NewBuffer(words int) *Buffer {
	b := d.newBuffer(words, gl.DYNAMIC_COPY)
	b.Clear()
	return b
}

func (d *Device) newBuffer(words int, usage uint32) *Buffer {
	b := &Buffer{Words: max(words+3, 4) &^ 3, device: d}
	gl.GenBuffers(1, &b.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, 4*b.Words, nil, usage)
	d.Objects++
	return b
}

// Clear sets every word to zero. Only a software renderer is left to do that itself, with a plain memset:
// NVIDIA's glClearBufferData takes twenty times as long as a pass, or more.
func (b *Buffer) Clear() {
	d := b.device
	switch {
	case d.rehearsing:
	case d.Software:
		d.stopwatch.start()
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
		gl.ClearBufferData(gl.COPY_WRITE_BUFFER, gl.R8UI, gl.RED_INTEGER, gl.UNSIGNED_BYTE, nil)
		d.stopwatch.stop("clear", 4*int64(b.Words))
	default:
		if d.clearer == nil {
			d.clearer = d.Compute("buffer/clear.comp", "")
		}
		b.busy = true
		most := int(min(d.Limits.StorageBytes, 1<<30) &^ (Minimums.StorageBytes - 1))
		for from := 0; from < 4*b.Words; from += most {
			bytes := min(4*b.Words-from, most)
			gl.BindBufferRange(gl.SHADER_STORAGE_BUFFER, scratchStorage, b.id, from, bytes)
			d.Run(d.clearer, Each(bytes/16, 16))
		}
	}
}

// settle waits for the passes that write the buffer. On NVIDIA a transfer can overtake them, barrier or no barrier.
func (b *Buffer) settle() {
	if b.busy {
		gl.Finish()
		b.busy = false
	}
}

// Write copies values, which must be made of 32-bit words, to the buffer from a word on.
func Write[T any](b *Buffer, word int, values []T) {
	b.settle()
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
// It goes by way of another buffer, since NVIDIA moves one that is often read out of the GPU's memory for good.
func (b *Buffer) Read(word int, words []uint32) {
	const most = 1 << 20
	d := b.device
	if d.porter == nil {
		d.porter = d.newBuffer(most, gl.STREAM_READ)
		d.Objects-- // it lives as long as the context
	}
	b.settle()
	gl.BindBuffer(gl.COPY_READ_BUFFER, b.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, d.porter.id)
	for part := range slices.Chunk(words, most) {
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 4*word, 0, 4*len(part))
		gl.GetBufferSubData(gl.COPY_WRITE_BUFFER, 0, 4*len(part), unsafe.Pointer(&part[0]))
		word += len(part)
	}
}

// copyFrom copies a buffer of the same size in the fastest way. On a GPU that is a pass: its copy engine is far slower.
func (b *Buffer) copyFrom(source *Buffer) {
	d := b.device
	if !d.Software {
		d.Run(d.Compute("buffer/copy.comp", ""), Each(b.Words/4, 32), b.Storage(0), source.Storage(1))
		return
	}
	d.stopwatch.start()
	gl.BindBuffer(gl.COPY_READ_BUFFER, source.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, 4*b.Words)
	d.stopwatch.stop("copy", 8*int64(b.Words))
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
