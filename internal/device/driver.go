package device

import (
	"cmp"
	"image"
	"time"
)

// Driver is one graphics API. It has no state between passes: each comes with all that it binds.
// A method that fails does nothing, and Err says why.
type Driver interface {
	Info() Info

	// NewBuffer returns a buffer that may hold anything.
	NewBuffer(words int) DriverBuffer
	NewTarget(width, height int, format Format) DriverTarget
	// NewProgram compiles one compute stage, or a vertex and a fragment stage.
	NewProgram(stages []Stage) (DriverProgram, error)

	// Dispatch runs groups of a compute program, for the items from first up to end.
	// Whatever comes next sees what it wrote.
	Dispatch(p DriverProgram, groups, first, end int, resources []Resource)
	// Draw draws a call's triangles on a target.
	Draw(p DriverProgram, target DriverTarget, call Call, resources []Resource)

	// Pace waits for the work from a few calls ago, and Finish for all of it.
	Pace()
	Finish()
	// StartTimer and StopTimer measure how long the device takes over the work between them.
	StartTimer()
	StopTimer() time.Duration

	// Err returns, and forgets, the first thing that has gone wrong since it was last called.
	// After an error that wraps ErrLost, any method may still be called, and returns without waiting.
	Err() error
	// Close destroys the context, and all that was made in it.
	Close()
}

// Info describes a driver.
type Info struct {
	Renderer, Version string
	// GPU is its number among the machine's, from 1, or zero if that is not known.
	GPU int
	// Software is set for a renderer that runs on the CPU.
	Software bool
	Limits   Limits
	// Preamble is the first lines of every shader.
	Preamble string
}

// Limits are the device's sizes that bound a scene.
type Limits struct {
	StorageBytes int64 // in one storage buffer
	Texels       int64 // in one buffer texture, or zero if the API has none
	Groups       int   // in one dispatch
	TextureSide  int
}

// Words is the most that a buffer of single words can have.
func (l Limits) Words() int64 { return cmp.Or(l.Texels, l.StorageBytes/4) }

// DriverBuffer is a driver's side of a Buffer.
type DriverBuffer interface {
	Write(word int, words []uint32)
	// Read waits for the device.
	Read(word int, words []uint32)
	// StartRead begins to copy the buffer as it is now, whatever becomes of it afterwards.
	StartRead(word int, words []uint32) Reading
	// Clear and CopyFrom are called only for a software renderer. On a GPU, a pass is faster.
	Clear()
	CopyFrom(source DriverBuffer)
	Close()
}

// Reading is a copy on its way off the device.
type Reading interface {
	Ready() bool // Wait would return at once
	Wait()       // the words are filled once this has returned; it may be called more than once, or never
}

// DriverTarget is a driver's side of a Target.
type DriverTarget interface {
	Upload(picture *image.RGBA)
	Clear()
	Blacken()
	CopyFrom(source DriverTarget)
	// StartRead begins to copy the pixels off the device, and FinishRead waits for the oldest such copy.
	// A channel is a byte or, from a Deep target, two in the machine's order.
	StartRead()
	FinishRead(pixels []byte)
	Close()
}

// DriverProgram is a driver's number for a program.
type DriverProgram int

// Stage is one shader's whole text. Its file's extension says which stage it is: .comp, .vert or .frag.
type Stage struct{ File, Text string }

// Resource is a buffer or a target, on its way to the slot whose number is its index in a list.
type Resource struct {
	View View
	// Words is the words in a texel of a Texels or an Image.
	Words  int
	Writes bool
	Buffer DriverBuffer
	Target DriverTarget
}

// View is how a shader sees a resource.
type View int

// The views. Shaders of the Portable shape have no Texels, no Image and no Both.
const (
	Storage  View = iota
	Texels        // a buffer texture
	Image         // a buffer image
	Uniforms      // a uniform block
	Texture       // a target
	Both          // Storage and Texels
)
