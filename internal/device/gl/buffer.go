//go:build cgo && (linux || windows)

package gl

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/host"
)

// scratchUnit is the texture unit on which textures are made, so that making one unbinds no other.
const scratchUnit = 15

// stagingWords is the size of the buffer that reads go through.
const stagingWords = 1 << 20

var texelFormats = [...]uint32{1: gl.R32UI, 2: gl.RG32UI, 4: gl.RGBA32UI}

type buffer struct {
	driver *driver
	id     uint32
	words  int
	views  [len(texelFormats)]uint32 // textures, by the words in a texel
	busy   bool                      // a pass may still be writing to it, or on zink reading it
}

func (d *driver) NewBuffer(words int) device.DriverBuffer {
	b := &buffer{driver: d, id: allocate(words, gl.DYNAMIC_COPY), words: words}
	if d.info.Software {
		// A software renderer's buffer is the host's own memory.
		if mapped := gl.MapBufferRange(gl.COPY_WRITE_BUFFER, 0, 4*words, gl.MAP_READ_BIT); mapped != nil {
			host.AskLargePages(unsafe.Slice((*uint32)(mapped), words))
			gl.UnmapBuffer(gl.COPY_WRITE_BUFFER)
		}
	}
	return b
}

func allocate(words int, usage uint32) (id uint32) {
	gl.GenBuffers(1, &id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, 4*words, nil, usage)
	return id
}

// view returns the buffer as a texture with so many words to a texel.
func (b *buffer) view(words int) uint32 {
	if b.views[words] == 0 {
		var id uint32
		gl.GenTextures(1, &id)
		gl.ActiveTexture(gl.TEXTURE0 + scratchUnit)
		gl.BindTexture(gl.TEXTURE_BUFFER, id)
		gl.TexBuffer(gl.TEXTURE_BUFFER, texelFormats[words], b.id)
		b.views[words] = id
	}
	return b.views[words]
}

// awaitPasses waits for the passes that write the buffer. On NVIDIA a transfer can overtake them, barrier or no barrier.
func (b *buffer) awaitPasses() {
	if b.busy {
		b.driver.Finish()
		b.busy = false
	}
}

func (b *buffer) Write(word int, words []uint32) {
	b.awaitPasses()
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, 4*word, 4*len(words), unsafe.Pointer(&words[0]))
}

// Read goes by way of another buffer, since NVIDIA moves one that is often read out of the GPU's memory for good.
func (b *buffer) Read(word int, words []uint32) {
	if b.driver.staging == 0 {
		b.driver.staging = allocate(stagingWords, gl.STREAM_READ)
	}
	b.awaitPasses()
	gl.BindBuffer(gl.COPY_READ_BUFFER, b.id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.driver.staging)
	for part := range slices.Chunk(words, stagingWords) {
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 4*word, 0, 4*len(part))
		gl.GetBufferSubData(gl.COPY_WRITE_BUFFER, 0, 4*len(part), unsafe.Pointer(&part[0]))
		word += len(part)
	}
}

// StartRead reads at once, since on NVIDIA any transfer must wait for the passes before it.
func (b *buffer) StartRead(word int, words []uint32) device.Reading {
	b.Read(word, words)
	return doneReading{}
}

type doneReading struct{}

func (doneReading) Ready() bool { return true }
func (doneReading) Wait()       {}

func (b *buffer) Clear() {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.ClearBufferData(gl.COPY_WRITE_BUFFER, gl.R8UI, gl.RED_INTEGER, gl.UNSIGNED_BYTE, nil)
}

func (b *buffer) CopyFrom(source device.DriverBuffer) {
	gl.BindBuffer(gl.COPY_READ_BUFFER, source.(*buffer).id)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, 4*b.words)
}

func (b *buffer) Close() {
	gl.DeleteTextures(int32(len(b.views)), &b.views[0])
	gl.DeleteBuffers(1, &b.id)
}
