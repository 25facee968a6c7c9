package webgpu

import (
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/host/browser"
)

// driver is the page's Gpu.
type driver struct {
	gpu       js.Value
	info      device.Info
	files     []string // of the programs, by their numbers
	failure   error
	arguments []any
	paced     int
	began     time.Time
}

// Open wraps the device that the page has found.
func Open() (*device.Device, error) {
	d := &driver{gpu: browser.Host("gpu"), info: Info}
	d.info.Renderer, d.info.Software = d.gpu.Get("name").String(), d.gpu.Get("software").Bool()
	return device.New(d)
}

func (d *driver) Info() device.Info { return d.info }

// NewProgram leaves the translation until the program is first run or tried, so it is Err that tells of a failure.
func (d *driver) NewProgram(stages []device.Stage) (device.DriverProgram, error) {
	var sources []Source
	for _, stage := range stages {
		sources = append(sources, SourceOf(stage))
	}
	d.files = append(d.files, stages[len(stages)-1].File)
	return device.DriverProgram(d.gpu.Call("newProgram", browser.Encode(sources)).Int()), nil
}

func (d *driver) Dispatch(p device.DriverProgram, groups, first, end int, resources []device.Resource) {
	d.pass("dispatch", p, resources, groups, first, end)
}

func (d *driver) Draw(p device.DriverProgram, on device.DriverTarget, c device.Call, resources []device.Resource) {
	if c.Trial {
		c.Triangles = 0
	}
	d.pass("draw", p, resources, on.(*target).Value, c.Triangles, int(c.Blend), c.Share, int(c.Depth), c.Columns[0], c.Columns[1])
}

// pass calls a method with a program, the pass's own arguments, and then each resource after the way in which it is bound.
func (d *driver) pass(method string, p device.DriverProgram, resources []device.Resource, own ...any) {
	const readStorage, storage, uniforms, texture = 0, 1, 2, 3
	d.arguments = append(append(d.arguments[:0], int(p)), own...)
	for _, r := range resources {
		switch {
		case r.View == device.Texture:
			d.arguments = append(d.arguments, texture, r.Target.(*target).Value)
		case r.View == device.Uniforms:
			d.arguments = append(d.arguments, uniforms, r.Buffer.(buffer).Value)
		case r.Writes:
			d.arguments = append(d.arguments, storage, r.Buffer.(buffer).Value)
		default:
			d.arguments = append(d.arguments, readStorage, r.Buffer.(buffer).Value)
		}
	}
	if late := d.gpu.Call(method, d.arguments...); !late.IsUndefined() {
		if _, err := browser.Await(late); err != nil && d.failure == nil {
			d.failure = fmt.Errorf("%s cannot be translated for WebGPU: %w", d.files[p], err)
		}
	}
}

// Pace counts calls in eights, since a browser takes milliseconds to say that any work is done.
func (d *driver) Pace() {
	if d.paced++; d.paced%8 == 0 {
		browser.Wait(d.gpu.Call("pace"))
	}
}

func (d *driver) Finish() { browser.Wait(d.gpu.Call("finish")) }

// StartTimer reads the clock, since timestamps are not among WebGPU's default features.
func (d *driver) StartTimer() {
	d.Finish()
	d.began = time.Now()
}

func (d *driver) StopTimer() time.Duration {
	d.Finish()
	return time.Since(d.began)
}

func (d *driver) Err() error {
	fault, failure := d.gpu.Call("takeFault"), d.failure
	if d.failure = nil; fault.IsUndefined() {
		return failure
	}
	switch words := fault.Get("words").String(); fault.Get("kind").String() {
	case "lost":
		return fmt.Errorf("%w: the browser has reset or taken away %s; start again, and if it recurs, use a smaller scale or close other tabs", device.ErrLost, d.info.Renderer)
	case "memory":
		return fmt.Errorf("%s ran out of memory (%s); use a smaller scale, or close other tabs", d.info.Renderer, words)
	default:
		return errors.New("WebGPU: " + words)
	}
}

func (d *driver) Close() { d.gpu.Call("close") }
