// Package bench times a run: its steps on the wall clock, then each of its passes, and the drawing of a frame.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// Timing is what Run measured.
type Timing struct {
	Scene     string  `json:"scene"`
	Renderer  string  `json:"renderer"`
	Agents    int     `json:"agents"`
	Steps     int64   `json:"steps"`
	MsPerStep float64 `json:"ms_per_step"`
	StateHash string  `json:"state_hash"`
	// Passes are timed over further steps, one by one. The CPU has none.
	Passes []Pass `json:"passes"`
	// CopyRate is the gigabytes a second, read and written, of a plain copy on the device.
	CopyRate float64 `json:"copy_gb_per_s,omitempty"`
	// MsPerFrame is the time to draw a 1920×1080 frame.
	MsPerFrame float64 `json:"ms_per_frame,omitempty"`
	// FramePasses are timed over further frames, one by one.
	FramePasses []FramePass `json:"frame_passes,omitempty"`
}

// FramePass is one pass's share of a frame.
type FramePass struct {
	Name       string  `json:"name"`
	MsPerFrame float64 `json:"ms_per_frame"`
}

// Pass is one pass's share of a step.
type Pass struct {
	Name      string  `json:"name"`
	MsPerStep float64 `json:"ms_per_step"`
	// Rate is the least that the pass must read and write, in gigabytes a second.
	Rate float64 `json:"gb_per_s"`
}

func milliseconds(d time.Duration, times int64) float64 { return d.Seconds() * 1000 / float64(times) }

// Run times some steps on the wall clock, from an idle device to an idle device.
// They start with any periodic work, so that they never get less than their share of it.
func Run(ctx context.Context, r *runner.Runner, steps int64) (Timing, error) {
	t := Timing{
		Scene: r.Show().Script.Name, Renderer: fmt.Sprintf("cpuref on %d cores", runtime.GOMAXPROCS(0)),
		Agents: r.Scene().Agents(), Steps: steps, Passes: []Pass{},
	}
	_, onDevice := r.Sim().(draw.Sim)
	finish := func() {
		if onDevice {
			r.Device.Finish()
		}
	}
	run := func() (time.Duration, error) {
		if sim, sorts := r.Sim().(interface{ SortNext() }); sorts {
			sim.SortNext()
		}
		finish()
		began := time.Now()
		err := r.Run(ctx, "", steps)
		finish()
		return time.Since(began), err
	}
	took, err := run()
	if err != nil {
		return t, err
	}
	state, err := r.Sim().State()
	if t.MsPerStep, t.StateHash = milliseconds(took, steps), state.Hash(); err != nil || !onDevice {
		return t, err
	}

	// A GPU has lowered its clocks while the state was hashed.
	if t.Renderer = r.Device.Renderer; !r.Device.Software {
		if _, err := run(); err != nil {
			return t, err
		}
	}
	for _, lap := range r.Device.Time(func() { _, err = run() }) {
		t.Passes = append(t.Passes, Pass{lap.Name, milliseconds(lap.Time, steps), float64(lap.Bytes) / max(lap.Time.Seconds(), 1e-9) / 1e9})
	}
	if err != nil {
		return t, err
	}
	t.CopyRate = r.Device.CopyRate() / 1e9
	err = t.timeFrames(r)
	return t, err
}

func (t *Timing) timeFrames(r *runner.Runner) (err error) {
	target, frames := r.Device.NewTarget(scene.FullHD.Width, scene.FullHD.Height, device.Bytes), int64(64)
	defer target.Close()
	if r.Device.Software {
		frames = 4
	}
	draw := func(times int64) time.Duration {
		began := time.Now()
		for ; times > 0 && err == nil; times-- {
			err = r.Draw(target, false)
			r.Device.Finish()
		}
		return time.Since(began)
	}
	draw(1) // compiles the shaders
	t.MsPerFrame = milliseconds(draw(frames), frames)
	for _, lap := range r.Device.Time(func() { draw(frames) }) {
		t.FramePasses = append(t.FramePasses, FramePass{lap.Name, milliseconds(lap.Time, frames)})
	}
	return cmp.Or(err, r.Device.Err())
}
