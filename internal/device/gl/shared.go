//go:build cgo && (linux || windows)

package gl

import (
	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/device"
)

// sharedWindow is the window of a second context, which shares its textures with the device's.
type sharedWindow struct {
	target
	enter, leave func()
}

// SharedWindow returns the framebuffer of such a window, which can only be copied to. A copy calls enter, which must make
// the window's context current, and then leave, which may show the picture, and must make the device's context current again.
func SharedWindow(width, height int, enter, leave func()) *device.Target {
	return device.WindowTarget(&sharedWindow{target{width: int32(width), height: int32(height)}, enter, leave}, width, height, true)
}

func (w *sharedWindow) CopyFrom(source device.DriverTarget) {
	handOver(w.enter)
	// Contexts share no framebuffers. Attaching the texture anew is also what makes this one see what the other drew.
	var borrowed target
	gl.GenFramebuffers(1, &borrowed.framebuffer)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, borrowed.framebuffer)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, source.(*target).texture, 0)
	w.target.CopyFrom(&borrowed)
	gl.DeleteFramebuffers(1, &borrowed.framebuffer)
	handOver(w.leave)
}

// handOver changes context, and has the GPU finish the old one's work before it starts on the new one's. The CPU does not wait.
func handOver(change func()) {
	fence := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	change()
	gl.WaitSync(fence, 0, gl.TIMEOUT_IGNORED)
	gl.DeleteSync(fence)
}
