//go:build cgo && (linux || windows)

package gl

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/msg"
)

// Open is OpenGPU for the default one.
func Open() (*device.Device, error) { return OpenGPU(0) }

// OpenGPU makes a context that has no window, and locks the goroutine to its thread until the device is closed.
// The number counts from 1 in the list of GPUs. Zero is the first that works, of those that the environment asks for if there are any.
func OpenGPU(number int) (*device.Device, error) {
	opening.Lock()
	defer opening.Unlock()
	gpus, err := findGPUs()
	if err == nil {
		var d *device.Device
		if d, err = openAmong(gpus, number); err == nil || msg.IsInput(err) {
			return d, err
		}
	}
	return nil, device.Unavailable(err)
}

func openAmong(gpus []gpu, number int) (*device.Device, error) {
	var failure error
	for _, n := range choose(gpus, number, os.Getenv) {
		d, err := gpus[n-1].open()
		switch {
		case err == nil:
			d.GPU = n
			return d, nil
		case msg.IsInput(err):
			return nil, err
		case number != 0:
			return nil, fmt.Errorf("GPU %d cannot be used: %w", number, err)
		case failure == nil || errors.Is(err, ErrTooOld):
			failure = err
		}
	}
	if failure == nil {
		failure = msg.Inputf("there is no GPU %d; here %s%s", number, numbered(names(gpus)), otherGPUs)
	}
	return nil, failure
}

// GPUs names the devices, the fastest first. It starts each in turn, so this thread must have no device open.
func GPUs() []string {
	opening.Lock()
	defer opening.Unlock()
	gpus, _ := findGPUs()
	return names(gpus)
}

func names(gpus []gpu) (names []string) {
	for _, g := range gpus {
		name := cmp.Or(g.driver, "a device") + " without OpenGL 4.3"
		if d, err := g.open(); err == nil {
			name = d.Renderer
			d.Close()
		}
		names = append(names, name)
	}
	return names
}
