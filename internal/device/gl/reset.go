//go:build cgo && (linux || windows)

package gl

import "github.com/go-gl/gl/v4.3-core/gl"

// findResetStatus returns the current context's way of telling that its GPU has been reset, which OpenGL 4.3 does not promise.
func findResetStatus() func() uint32 {
	for i := range uint32(limit(gl.NUM_EXTENSIONS)) {
		switch gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) {
		case "GL_ARB_robustness":
			return gl.GetGraphicsResetStatusARB
		case "GL_KHR_robustness":
			return gl.GetGraphicsResetStatus
		}
	}
	return func() uint32 { return gl.NO_ERROR }
}

// lost reports whether the GPU has ever been reset under this context. OpenGL may say so only once, and then ignores every command.
func (d *driver) lost() bool {
	d.reset = d.reset || d.resetStatus() != gl.NO_ERROR
	return d.reset
}
