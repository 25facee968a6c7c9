package device

import "unsafe"

// Buffer is an array of 32-bit words on the device.
type Buffer struct {
	Words  int
	device *Device
	native DriverBuffer
}

// NewBuffer returns a buffer of zeros, rounded up to a multiple of four words.
func (d *Device) NewBuffer(words int) *Buffer {
	b := &Buffer{Words: max(words+3, 4) &^ 3, device: d}
	b.native = d.driver.NewBuffer(b.Words)
	d.Objects++
	precompiling := d.precompiling
	d.precompiling = false
	b.Clear()
	d.precompiling = precompiling
	return b
}

// Clear sets every word to zero. Only a software renderer is left to do that itself, with a plain memset:
// NVIDIA's driver takes twenty times as long as a pass, or more.
func (b *Buffer) Clear() {
	switch d := b.device; {
	case d.Shape != ForSoftware:
		d.Run(Compute("buffer/clear.comp", ""), Each(b.Words/4, 16), b.As("cleared"))
	case !d.precompiling:
		d.stopwatch.start()
		b.native.Clear()
		d.stopwatch.stop("clear", 4*int64(b.Words))
	}
}

// CopyFrom copies a buffer of the same size in the fastest way. On a GPU that is a pass: its copy engine is far slower.
func (b *Buffer) CopyFrom(source *Buffer) {
	switch d := b.device; {
	case d.Shape != ForSoftware:
		d.Run(Compute("buffer/copy.comp", ""), Each(b.Words/4, 32), b.As("copies"), source.As("originals"))
	case !d.precompiling:
		d.stopwatch.start()
		b.native.CopyFrom(source.native)
		d.stopwatch.stop("copy", 8*int64(b.Words))
	}
}

// Write copies values, which must be made of 32-bit words, to the buffer from a word on.
func Write[T any](b *Buffer, word int, values []T) {
	if len(values) > 0 {
		b.native.Write(word, unsafe.Slice((*uint32)(unsafe.Pointer(&values[0])), len(values)*WordsIn[T]()))
	}
}

// Put copies a struct, laid out as its std140 twin is, to the buffer from a word on.
func Put[T any](b *Buffer, word int, value *T) {
	// cgo refuses a pointer into an object that holds other pointers, so the struct goes by way of a copy.
	staging := &b.device.staging
	*staging = append((*staging)[:0], unsafe.Slice((*uint32)(unsafe.Pointer(value)), WordsIn[T]())...)
	b.native.Write(word, *staging)
}

// WordsIn is the size of a T in words.
func WordsIn[T any]() int { return int(unsafe.Sizeof(*new(T))) / 4 }

// Read fills words from the buffer, from a word on. It waits for the device.
func (b *Buffer) Read(word int, words []uint32) { b.native.Read(word, words) }

// StartRead is Read without the wait. The copy is of the buffer as it is now, and the words are the reading's until its Wait has returned.
func (b *Buffer) StartRead(word int, words []uint32) Reading { return b.native.StartRead(word, words) }

// Close frees the buffer. It does nothing to nil.
func (b *Buffer) Close() {
	if b != nil {
		b.native.Close()
		b.device.Objects--
	}
}
