// Package device is the thin layer over OpenGL 4.3: the context, buffers, programs and dispatch.
// Barriers and error checks are here and nowhere else. A Device belongs to the thread that opened it.
package device

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/shaders"
)

// Limits are the device's sizes that bound a scene.
type Limits struct {
	StorageBytes int64 // in one SSBO
	Texels       int64 // in one buffer texture
	Groups       int   // in one dispatch
	TextureSide  int
}

// Minimums is the least that OpenGL 4.3 promises.
var Minimums = Limits{StorageBytes: 1 << 24, Texels: 1 << 16, Groups: 65535, TextureSide: 16384}

// Device is a current OpenGL context.
type Device struct {
	Renderer string
	Version  string
	// Software is set for a renderer that runs on the CPU, for which shaders take another shape.
	Software bool
	Limits   Limits
	// Sources is where shaders are read from.
	Sources fs.FS
	// OnSource, if set, is shown each shader as the driver gets it.
	OnSource func(file, source string)
	// Objects counts the buffers, textures and framebuffers that are alive.
	Objects int

	programs   map[string]*Program
	porter     *Buffer // what Read copies through
	clearer    *Program
	failure    error
	staging    []uint32
	fences     [4]uintptr
	rehearsing bool
	drew       bool // since the last pass
	stopwatch  *stopwatch
	noVertices uint32
	release    func()
}

// Debug reports whether THRONG_DEBUG asks for a debug context, in which errors come with the driver's words.
func Debug() bool { return os.Getenv("THRONG_DEBUG") != "" }

// ErrTooOld means that there is a driver, but it cannot run compute shaders.
var ErrTooOld = errors.New("the graphics driver does not offer OpenGL 4.3, which compute shaders need; " +
	"update it, or use --backend cpu for data without pictures")

// Adopt wraps the context that is current on this thread. Close calls release.
func Adopt(lookup func(name string) unsafe.Pointer, release func()) (*Device, error) {
	if err := gl.InitWithProcAddrFunc(lookup); err != nil {
		release()
		return nil, fmt.Errorf("%w (it lacks %w)", ErrTooOld, err)
	}
	d := &Device{
		Renderer: gl.GoStr(gl.GetString(gl.RENDERER)),
		Version:  gl.GoStr(gl.GetString(gl.VERSION)),
		Limits: Limits{
			StorageBytes: min(query(gl.MAX_SHADER_STORAGE_BLOCK_SIZE), 1<<32),
			Texels:       min(query(gl.MAX_TEXTURE_BUFFER_SIZE), 1<<30),
			Groups:       Minimums.Groups, // a longer dispatch could outlast the system's watchdog
			TextureSide:  int(query(gl.MAX_TEXTURE_SIZE)),
		},
		Sources:  shaders.Files,
		programs: map[string]*Program{},
		release:  release,
	}
	for _, name := range []string{"llvmpipe", "softpipe", "swrast", "swiftshader", "basic render"} {
		d.Software = d.Software || strings.Contains(strings.ToLower(d.Renderer), name)
	}
	if Debug() {
		gl.Enable(gl.DEBUG_OUTPUT)
		gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
		gl.DebugMessageCallback(func(source, kind, _, _ uint32, _ int32, message string, _ unsafe.Pointer) {
			if source != gl.DEBUG_SOURCE_SHADER_COMPILER && (kind == gl.DEBUG_TYPE_ERROR || kind == gl.DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
				d.fail(errors.New("OpenGL: " + message))
			}
		}, nil)
	}
	// Shaders make their own vertices, but a core context draws only with a vertex array bound.
	gl.GenVertexArrays(1, &d.noVertices)
	gl.BindVertexArray(d.noVertices)
	return d, nil
}

func query(name uint32) int64 {
	var value int64
	if gl.GetInteger64v(name, &value); value < 0 {
		return 1 << 31 // some drivers report an unsigned limit as a signed one
	}
	return value
}

func (d *Device) fail(err error) {
	if d.failure == nil {
		d.failure = err
	}
}

// Err returns, and forgets, the first thing that has gone wrong since it was last called.
func (d *Device) Err() error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
	case gl.OUT_OF_MEMORY:
		d.failure = fmt.Errorf("%s ran out of memory; use fewer agents, a smaller world or a smaller picture", d.Renderer)
	default:
		d.fail(fmt.Errorf("OpenGL error %#x on %s; set THRONG_DEBUG=1 to see the driver's words", code, d.Renderer))
	}
	err := d.failure
	d.failure = nil
	return err
}

// Finish waits until all the work so far is done.
func (d *Device) Finish() { gl.Finish() }

// Pace keeps the queue short: it waits for the work from a few calls ago.
// Windows resets a GPU that is busy for two seconds, and a long queue would delay Ctrl-C.
func (d *Device) Pace() {
	if oldest := d.fences[0]; oldest != 0 {
		await(oldest)
	}
	copy(d.fences[:], d.fences[1:])
	d.fences[len(d.fences)-1] = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
}

// await waits for a fence and deletes it.
func await(fence uintptr) {
	const second = 1e9
	for status := uint32(gl.TIMEOUT_EXPIRED); status == gl.TIMEOUT_EXPIRED; {
		status = gl.ClientWaitSync(fence, gl.SYNC_FLUSH_COMMANDS_BIT, second)
	}
	gl.DeleteSync(fence)
}

// Close destroys the context, and all that was made in it.
func (d *Device) Close() {
	gl.Finish()
	d.release()
}
