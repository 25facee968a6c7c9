//go:build cgo && (linux || windows)

package gl

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// zink is what Mesa's OpenGL on Vulkan needs. On any other driver it is nil, and does nothing.
//
// If two passes have the same uniform buffers bound, and each reads only one of them, zink gives the second
// the one that the first read. So every shader has a spare block, whose buffer changes at each pass.
type zink struct{ spares [2]uint32 }

// spareSlot is the last that OpenGL 4.3 promises.
const spareSlot = 71

func findZink(renderer string) *zink {
	if !strings.HasPrefix(renderer, "zink") {
		return nil
	}
	return &zink{[2]uint32{allocate(4, gl.STATIC_DRAW), allocate(4, gl.STATIC_DRAW)}}
}

// spareBlock goes at the end of a shader.
func (z *zink) spareBlock() string {
	if z == nil {
		return ""
	}
	return fmt.Sprintf("\nlayout(std140, binding = %d) uniform SpareBlock { uint unread; } spareBlock;\n", spareSlot)
}

func (z *zink) nudge() {
	if z != nil {
		z.spares[0], z.spares[1] = z.spares[1], z.spares[0]
		gl.BindBufferBase(gl.UNIFORM_BUFFER, spareSlot, z.spares[0])
	}
}
