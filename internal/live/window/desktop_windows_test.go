//go:build cgo

package window

import (
	"runtime"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func TestFullScreenIsNotTopmost(t *testing.T) {
	gputest.Need(t)
	runtime.LockOSThread()
	monitor, err := FindMonitor(Options{Monitor: 1})
	testkit.OK(t, err)
	defer monitor.Close()
	opened, d, err := monitor.Open(true, scene.FullHD)
	testkit.OK(t, err)
	defer d.Close()
	w := opened.(*glfwWindow)
	for i, change := range []func(){
		func() {},
		func() { w.ToggleFullScreen(); w.ToggleFullScreen() },
		func() { w.glfw.Iconify(); w.glfw.Restore() },
	} {
		change()
		if w.Poll(0); w.glfw.GetMonitor() == nil || w.topmost() {
			t.Errorf("after change %d, it is on %v, and topmost: %t", i, w.glfw.GetMonitor(), w.topmost())
		}
	}
}
