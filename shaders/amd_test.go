package shaders_test

import (
	"os"
	"strings"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/testkit/gputest"
)

// AMD's driver makes its machine code when a program first runs, so the passes are really sent to it. No card need be behind it.
func TestShadersPassAMDsCompiler(t *testing.T) {
	if os.Getenv("AMDGPU_GPU_ID") == "" {
		t.Skip("make drivers runs this, on AMD's driver")
	}
	renderer := gputest.Device(t).Renderer
	if !strings.Contains(renderer, "radeonsi") {
		t.Fatalf("the renderer is %s, and not AMD's", renderer)
	}
	stages := playEveryVariant(t, func(t *testing.T) *device.Device { return gputest.Device(t) })
	t.Logf("%d shaders compile on %s", len(stages), renderer)
}
