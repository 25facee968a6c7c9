package gputest

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/testkit"
)

// Fragile returns a device that runs nothing, and a function that loses it.
// All that is read from it is zero before that, and has every bit set afterwards.
func Fragile(t testing.TB) (d *device.Device, lose func()) {
	t.Helper()
	driver := new(fragile)
	d, err := device.New(driver)
	testkit.OK(t, err)
	return d, func() { driver.garbage, driver.untold = ^uint32(0), true }
}

type (
	fragile struct {
		garbage uint32
		untold  bool
	}
	fragileBuffer struct{ *fragile }
	fragileTarget struct{ *fragile }
	doneReading   struct{}
)

func (*fragile) Info() device.Info {
	return device.Info{Renderer: "a fragile GPU", Limits: device.Limits{StorageBytes: 1 << 27, Texels: 1 << 27, Groups: 65535, TextureSide: 16384}}
}

// Err tells of the loss only once, as OpenGL may.
func (f *fragile) Err() error {
	if !f.untold {
		return nil
	}
	f.untold = false
	return fmt.Errorf("%w: it was dropped", device.ErrLost)
}

func (f *fragile) NewBuffer(int) device.DriverBuffer                     { return fragileBuffer{f} }
func (f *fragile) NewTarget(int, int, device.Format) device.DriverTarget { return fragileTarget{f} }

func (*fragile) NewProgram([]device.Stage) (device.DriverProgram, error)                        { return 1, nil }
func (*fragile) Dispatch(device.DriverProgram, int, int, int, []device.Resource)                {}
func (*fragile) Draw(device.DriverProgram, device.DriverTarget, device.Call, []device.Resource) {}

func (*fragile) Pace()                    {}
func (*fragile) Finish()                  {}
func (*fragile) StartTimer()              {}
func (*fragile) StopTimer() time.Duration { return 0 }
func (*fragile) Clear()                   {}
func (*fragile) Blacken()                 {}
func (*fragile) Close()                   {}

func (fragileBuffer) Write(int, []uint32)          {}
func (fragileBuffer) CopyFrom(device.DriverBuffer) {}

func (b fragileBuffer) Read(_ int, words []uint32) {
	for i := range words {
		words[i] = b.garbage
	}
}

func (b fragileBuffer) StartRead(word int, words []uint32) device.Reading {
	b.Read(word, words)
	return doneReading{}
}

func (doneReading) Ready() bool { return true }
func (doneReading) Wait()       {}

func (fragileTarget) Upload(*image.RGBA)           {}
func (fragileTarget) CopyFrom(device.DriverTarget) {}
func (fragileTarget) StartRead()                   {}

func (t fragileTarget) FinishRead(pixels []byte) {
	for i := range pixels {
		pixels[i] = byte(t.garbage)
	}
}
