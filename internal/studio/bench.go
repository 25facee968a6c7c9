package studio

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/resident"
	"github.com/throng/throng/internal/scene"
)

// Timing is what Bench measured.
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
}

// Pass is one pass's share of a step.
type Pass struct {
	Name      string  `json:"name"`
	MsPerStep float64 `json:"ms_per_step"`
	// Rate is the least that the pass must read and write, in gigabytes a second.
	Rate float64 `json:"gb_per_s"`
}

func milliseconds(d time.Duration, times int64) float64 { return d.Seconds() * 1000 / float64(times) }

// Bench times some steps on the wall clock, from an idle device to an idle device.
// They start with any periodic work, so that they never get less than their share of it.
func (s *Studio) Bench(ctx context.Context, steps int64) (Timing, error) {
	t := Timing{
		Scene: s.show.Script.Name, Renderer: fmt.Sprintf("cpuref on %d cores", runtime.GOMAXPROCS(0)),
		Agents: s.Scene().Agents(), Steps: steps, Passes: []Pass{},
	}
	run := func() (time.Duration, error) {
		finish := func() {}
		if sim, ok := s.Sim().(resident.Sim); ok {
			sim.Tidy()
			finish = s.Device.Finish
		}
		finish()
		began := time.Now()
		err := s.Run(ctx, "", steps)
		finish()
		return time.Since(began), err
	}
	took, err := run()
	if err != nil {
		return t, err
	}
	state, err := s.Sim().State()
	if t.MsPerStep, t.StateHash = milliseconds(took, steps), state.Hash(); err != nil || s.CPU {
		return t, err
	}

	// A GPU has lowered its clocks while the state was hashed.
	if t.Renderer = s.Device.Renderer; !s.Device.Software {
		if _, err := run(); err != nil {
			return t, err
		}
	}
	for _, lap := range s.Device.Time(func() { _, err = run() }) {
		t.Passes = append(t.Passes, Pass{lap.Name, milliseconds(lap.Time, steps), float64(lap.Bytes) / max(lap.Time.Seconds(), 1e-9) / 1e9})
	}
	if err != nil {
		return t, err
	}
	t.CopyRate = s.Device.CopyRate() / 1e9
	t.MsPerFrame, err = s.timeFrames()
	return t, err
}

func (s *Studio) timeFrames() (float64, error) {
	const frames = 8
	target := s.Device.NewTarget(scene.FullHD.Width, scene.FullHD.Height, device.Bytes)
	defer target.Close()
	var began time.Time
	for frame := range 1 + frames {
		if err := s.Draw(target, false); err != nil {
			return 0, err
		}
		if s.Device.Finish(); frame == 0 {
			began = time.Now() // the first frame compiles the shaders
		}
	}
	return milliseconds(time.Since(began), frames), s.Device.Err()
}
