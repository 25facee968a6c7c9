// Package device runs shaders on whichever graphics API is behind its Driver. It holds all that does not depend on the API:
// putting shaders together, keeping their programs, checking a pass's bindings, and timing. A Device belongs to the thread that opened it.
package device

import (
	"cmp"
	"errors"
	"io/fs"
	"os"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/shaders"
)

// ErrUnavailable matches, by errors.Is, every error that means that there is no device to be had.
var ErrUnavailable = errors.New("there is no graphics device")

type unavailable struct{ error }

func (e unavailable) Unwrap() error        { return e.error }
func (e unavailable) Is(target error) bool { return target == ErrUnavailable }

// Unavailable marks err as the reason that there is no device.
func Unavailable(err error) error { return unavailable{err} }

// ErrLost is wrapped by every error that means that the device has been reset or removed, with all that it held.
var ErrLost = errors.New("the GPU was lost")

// Minimums is the least that OpenGL 4.3 promises.
var Minimums = Limits{StorageBytes: 1 << 24, Texels: 1 << 16, Groups: 65535, TextureSide: 16384}

// Shape is the way in which shaders reach memory and divide their work. No result depends on it.
type Shape string

// The shapes.
const (
	ForGPU      Shape = "gpu"
	ForSoftware Shape = "software"
	// Portable is ForGPU with storage buffers alone, which is all that WebGPU has.
	Portable Shape = "portable"
)

// Device is an open driver.
type Device struct {
	Info
	// Shape suits the renderer, unless THRONG_SHAPE names another. A device with buffer textures runs any shape.
	Shape Shape
	// Sources is where shaders are read from.
	Sources fs.FS
	// OnCompile, if set, is shown the stages of each program as the driver gets them.
	OnCompile func([]Stage)
	// Unwatched has each draw fill only one column of its target, for a test that never looks at a picture.
	Unwatched bool
	// Objects counts the buffers and targets that are alive.
	Objects int

	driver   Driver
	programs map[programKey]*program
	failure  error
	lost     error
	// precompiling means that passes do no work. precompiled means that a show is live, and must not wait for the compiler.
	precompiling, precompiled bool
	stopwatch                 *stopwatch

	// These are kept between calls so that a frame allocates nothing.
	resources []Resource
	staging   []uint32
}

// Debug reports whether THRONG_DEBUG asks for a debug context, in which errors come with the driver's words.
func Debug() bool { return os.Getenv("THRONG_DEBUG") != "" }

// New takes over a driver. After an error, the driver is closed.
func New(driver Driver) (*Device, error) {
	d := &Device{Info: driver.Info(), Shape: ForGPU, Sources: shaders.Files, driver: driver, programs: map[programKey]*program{}}
	switch asked := Shape(os.Getenv("THRONG_SHAPE")); {
	case d.Limits.Texels == 0:
		d.Shape = Portable
	case asked == ForGPU || asked == ForSoftware || asked == Portable:
		d.Shape = asked
	case asked != "":
		driver.Close()
		return nil, msg.Inputf("THRONG_SHAPE must be %s, %s or %s, not %q", ForGPU, ForSoftware, Portable, msg.Clip(string(asked)))
	case d.Software:
		d.Shape = ForSoftware
	}
	return d, nil
}

func (d *Device) fail(err error) {
	if d.failure == nil {
		d.failure = err
	}
}

// Err returns, and forgets, the first thing that has gone wrong since it was last called. It never forgets ErrLost.
// A lost device does nothing, so what is read from any device counts only if Err is nil afterwards.
func (d *Device) Err() error {
	err := cmp.Or(d.lost, d.driver.Err(), d.failure)
	if d.failure = nil; errors.Is(err, ErrLost) {
		d.lost = err
	}
	return err
}

// Programs counts the shaders that the device has compiled, and keeps.
func (d *Device) Programs() int { return len(d.programs) }

// Finish waits until all the work so far is done.
func (d *Device) Finish() { d.driver.Finish() }

// Pace keeps the queue short: it waits for the work from a few calls ago.
// Windows resets a GPU that is busy for two seconds, and a long queue would delay Ctrl-C.
func (d *Device) Pace() { d.driver.Pace() }

// Close destroys the context, and all that was made in it.
func (d *Device) Close() { d.driver.Close() }
