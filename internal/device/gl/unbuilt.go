//go:build !cgo || !(linux || windows)

package gl

import (
	"errors"
	"runtime"

	"github.com/throng/throng/internal/device"
)

// Built reports whether this build has OpenGL in it.
const Built = false

// Open says why this build has no device.
func Open() (*device.Device, error) { return OpenGPU(0) }

// GPUs lists none.
func GPUs() []string { return nil }

// OpenGPU says why this build has no device.
func OpenGPU(int) (*device.Device, error) {
	reason := "it was built without cgo, which OpenGL needs; build it with CGO_ENABLED=1"
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		reason = "that needs OpenGL 4.3, which " + runtime.GOOS + " does not have; use the page that make run opens, or save a checkpoint here, and draw it on Linux or Windows"
	}
	return nil, device.Unavailable(errors.New("this throng simulates on the CPU and writes data, but cannot draw or use a GPU: " + reason))
}
