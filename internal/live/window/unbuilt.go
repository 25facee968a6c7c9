//go:build !cgo || !(linux || windows)

package window

import (
	"github.com/throng/throng/internal/device/gl"
)

// FindMonitor says why this build has no window.
func FindMonitor(Options) (Monitor, error) {
	_, err := gl.Open()
	return nil, err
}
