package webgpu

import (
	"image"
	"syscall/js"
	"unsafe"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/host/browser"
)

// buffer is a Words of web/src/resources.ts.
type buffer struct{ js.Value }

func (d *driver) NewBuffer(words int) device.DriverBuffer {
	return buffer{d.gpu.Call("newBuffer", words)}
}

func asBytes(words []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
}

func (b buffer) Write(word int, words []uint32) { b.Call("write", word, browser.Array(asBytes(words))) }
func (b buffer) Read(word int, words []uint32)  { b.StartRead(word, words).Wait() }

func (b buffer) StartRead(word int, words []uint32) device.Reading {
	return reading{b.Call("read", word, len(words)), asBytes(words)}
}

func (b buffer) Clear()                              { b.Call("clear") }
func (b buffer) CopyFrom(source device.DriverBuffer) { b.Call("copyFrom", source.(buffer).Value) }
func (b buffer) Close()                              { b.Call("close") }

// reading is a Reading of that file.
type reading struct {
	js.Value
	into []byte
}

func (r reading) Ready() bool { return !r.Get("bytes").IsUndefined() }

func (r reading) Wait() {
	if !r.Ready() {
		browser.Wait(r.Get("done"))
	}
	js.CopyBytesToGo(r.into, r.Get("bytes"))
}

// target is a Pixels of that file.
type target struct {
	js.Value
	reading []js.Value // oldest first
}

func (d *driver) NewTarget(width, height int, format device.Format) device.DriverTarget {
	return &target{Value: d.gpu.Call("newTarget", width, height, int(format))}
}

// Window wraps the Pixels that a canvas shows.
func Window(pixels js.Value) *device.Target {
	return device.WindowTarget(&target{Value: pixels}, pixels.Get("width").Int(), pixels.Get("height").Int(), false)
}

func (t *target) Upload(picture *image.RGBA)          { t.Call("upload", browser.Array(picture.Pix)) }
func (t *target) Clear()                              { t.Call("clear", 0) }
func (t *target) Blacken()                            { t.Call("clear", 1) }
func (t *target) CopyFrom(source device.DriverTarget) { t.Call("copyFrom", source.(*target).Value) }
func (t *target) StartRead()                          { t.reading = append(t.reading, t.Call("read")) }
func (t *target) Close()                              { t.Call("close") }

func (t *target) FinishRead(pixels []byte) {
	reading{t.reading[0], pixels}.Wait()
	t.reading = t.reading[1:]
}
