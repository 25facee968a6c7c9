package shaders_test

import (
	"image"
	"time"

	"github.com/throng/throng/internal/device"
)

// idleDriver takes every call and does nothing, so that the shaders' texts can be collected without compiling them twice.
type (
	idleDriver  struct{ info device.Info }
	idleBuffer  struct{}
	idleTarget  struct{}
	idleReading struct{}
)

func (d idleDriver) Info() device.Info { return d.info }

func (idleDriver) NewBuffer(int) device.DriverBuffer                       { return idleBuffer{} }
func (idleDriver) NewTarget(int, int, device.Format) device.DriverTarget   { return idleTarget{} }
func (idleDriver) NewProgram([]device.Stage) (device.DriverProgram, error) { return 1, nil }

func (idleDriver) Dispatch(device.DriverProgram, int, int, int, []device.Resource)                {}
func (idleDriver) Draw(device.DriverProgram, device.DriverTarget, device.Call, []device.Resource) {}

func (idleDriver) Pace()                    {}
func (idleDriver) Finish()                  {}
func (idleDriver) StartTimer()              {}
func (idleDriver) StopTimer() time.Duration { return 0 }
func (idleDriver) Err() error               { return nil }
func (idleDriver) Close()                   {}

func (idleBuffer) Write(int, []uint32)                    {}
func (idleBuffer) Read(int, []uint32)                     {}
func (idleBuffer) StartRead(int, []uint32) device.Reading { return idleReading{} }
func (idleBuffer) Clear()                                 {}
func (idleBuffer) CopyFrom(device.DriverBuffer)           {}
func (idleBuffer) Close()                                 {}

func (idleReading) Ready() bool { return true }
func (idleReading) Wait()       {}

func (idleTarget) Upload(*image.RGBA)           {}
func (idleTarget) Clear()                       {}
func (idleTarget) Blacken()                     {}
func (idleTarget) CopyFrom(device.DriverTarget) {}
func (idleTarget) StartRead()                   {}
func (idleTarget) FinishRead([]byte)            {}
func (idleTarget) Close()                       {}
