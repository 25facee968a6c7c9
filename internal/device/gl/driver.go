//go:build cgo && (linux || windows)

package gl

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/device"
)

// Built reports whether this build has OpenGL in it.
const Built = true

// ErrTooOld means that there is a driver, but it cannot run compute shaders.
var ErrTooOld = device.Unavailable(errors.New("the graphics driver does not offer OpenGL 4.3, which compute shaders need; " +
	"update it, or use --backend cpu for data without pictures"))

// opening guards what all contexts share: the libraries, and the bindings' table of functions.
var opening struct {
	sync.Mutex
	loaded bool
}

// Adopt wraps the context that is current on this thread. Closing the device calls release.
func Adopt(lookup func(name string) unsafe.Pointer, release func()) (*device.Device, error) {
	opening.Lock()
	defer opening.Unlock()
	return adopt(lookup, release)
}

// driver is a context that is current on its thread.
type driver struct {
	info    device.Info
	debug   bool
	message []byte // room for one from the debug log
	release func()

	resetStatus func() uint32
	reset       bool

	spans   map[device.DriverProgram]int32 // where each compute program has the uniform span
	staging uint32                         // the buffer that reads go through
	drew    bool                           // since the last dispatch
	zink    *zink
	fences  [4]uintptr
	timer   uint32 // a query
	began   time.Time
}

func adopt(lookup func(name string) unsafe.Pointer, release func()) (*device.Device, error) {
	if !opening.loaded {
		if err := gl.InitWithProcAddrFunc(lookup); err != nil {
			release()
			return nil, fmt.Errorf("%w (it lacks %w)", ErrTooOld, err)
		}
		opening.loaded = true
	}
	return device.New(newDriver(release))
}

func newDriver(release func()) *driver {
	d := &driver{info: describe(), debug: device.Debug(), release: release, resetStatus: findResetStatus(), spans: map[device.DriverProgram]int32{}}
	if d.debug {
		d.message = make([]byte, limit(gl.MAX_DEBUG_MESSAGE_LENGTH))
		gl.Enable(gl.DEBUG_OUTPUT)
		gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
		gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DONT_CARE, 0, nil, false)
		gl.DebugMessageControl(gl.DONT_CARE, gl.DEBUG_TYPE_ERROR, gl.DONT_CARE, 0, nil, true)
		gl.DebugMessageControl(gl.DONT_CARE, gl.DEBUG_TYPE_UNDEFINED_BEHAVIOR, gl.DONT_CARE, 0, nil, true)
		gl.DebugMessageControl(gl.DEBUG_SOURCE_SHADER_COMPILER, gl.DONT_CARE, gl.DONT_CARE, 0, nil, false)
	}
	// Shaders make their own vertices, but a core context draws only with a vertex array bound.
	var noVertices uint32
	gl.GenVertexArrays(1, &noVertices)
	gl.BindVertexArray(noVertices)
	gl.GenQueries(1, &d.timer)
	d.zink = findZink(d.info.Renderer)
	return d
}

func describe() device.Info {
	info := device.Info{
		Renderer: gl.GoStr(gl.GetString(gl.RENDERER)),
		Version:  gl.GoStr(gl.GetString(gl.VERSION)),
		Preamble: "#version 430 core\n",
		Limits: device.Limits{
			StorageBytes: min(limit(gl.MAX_SHADER_STORAGE_BLOCK_SIZE), 1<<32),
			Texels:       min(limit(gl.MAX_TEXTURE_BUFFER_SIZE), 1<<30),
			Groups:       device.Minimums.Groups, // a longer dispatch could outlast the system's watchdog
			TextureSide:  int(limit(gl.MAX_TEXTURE_SIZE)),
		},
	}
	for _, name := range []string{"llvmpipe", "softpipe", "swrast", "swiftshader", "basic render"} {
		info.Software = info.Software || strings.Contains(strings.ToLower(info.Renderer), name)
	}
	return info
}

func limit(name uint32) int64 {
	var value int64
	if gl.GetInteger64v(name, &value); value < 0 {
		return 1 << 31 // some drivers report an unsigned limit as a signed one
	}
	return value
}

func (d *driver) Info() device.Info { return d.info }

func (d *driver) Err() error {
	code, words := gl.GetError(), d.firstMessage()
	switch {
	case d.lost():
		return fmt.Errorf("%w: %s was reset or removed; start again, and if it recurs, use fewer agents or update its driver", device.ErrLost, d.info.Renderer)
	case code == gl.OUT_OF_MEMORY:
		return fmt.Errorf("%s ran out of memory; use fewer agents, a smaller world or a smaller picture", d.info.Renderer)
	case words != "":
		return errors.New("OpenGL: " + words)
	case code != gl.NO_ERROR:
		return fmt.Errorf("OpenGL error %#x on %s; set THRONG_DEBUG=1 to see the driver's words", code, d.info.Renderer)
	}
	return nil
}

// firstMessage empties the debug log. A callback would not do: the bindings keep one for all contexts.
func (d *driver) firstMessage() (first string) {
	for d.debug && gl.GetDebugMessageLog(1, int32(len(d.message)), nil, nil, nil, nil, nil, &d.message[0]) > 0 {
		first = cmp.Or(first, gl.GoStr(&d.message[0]))
	}
	return first
}

func (d *driver) Finish() {
	if !d.reset {
		gl.Finish()
	}
}

func (d *driver) Pace() {
	if oldest := d.fences[0]; oldest != 0 {
		d.await(oldest)
	}
	copy(d.fences[:], d.fences[1:])
	d.fences[len(d.fences)-1] = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
}

// await waits for a fence, unless the GPU is lost, and deletes it.
func (d *driver) await(fence uintptr) {
	const second = 1e9
	for waiting := !d.reset; waiting; {
		waiting = gl.ClientWaitSync(fence, gl.SYNC_FLUSH_COMMANDS_BIT, second) == gl.TIMEOUT_EXPIRED && !d.lost()
	}
	gl.DeleteSync(fence)
}

// StartTimer uses a timer query. Software renderers do not answer those truly, so for them it waits for the device and reads the clock.
func (d *driver) StartTimer() {
	if d.info.Software {
		d.Finish()
		d.began = time.Now()
	} else {
		gl.BeginQuery(gl.TIME_ELAPSED, d.timer)
	}
}

func (d *driver) StopTimer() time.Duration {
	if d.info.Software {
		d.Finish()
		return time.Since(d.began)
	}
	var nanoseconds int64
	if gl.EndQuery(gl.TIME_ELAPSED); !d.reset {
		gl.GetQueryObjecti64v(d.timer, gl.QUERY_RESULT, &nanoseconds)
	}
	return time.Duration(nanoseconds)
}

func (d *driver) Close() {
	d.Finish()
	d.release()
}
