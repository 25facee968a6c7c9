// Package runner joins a player to a device: it steps a show, draws it, and hands it to files and films.
// The commands, the live window and the Go API are all built on it.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/gpu"
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sound"
)

// Options say where a show runs.
type Options struct {
	// Device draws the pictures and, unless CPU is set, simulates. With CPU, it may be nil.
	Device *device.Device
	CPU    bool
	Warn   func(message string)
	// Progress, if set, starts a display of work that has a total, and returns how to advance it.
	Progress func(what string, total int64) (advance func())
	// Song, if set, drives the show, and goes into its films. It starts after Warmup steps, at second 0 of the show's clock.
	Song   *sound.Song
	Warmup int64
}

// Runner is a show in progress.
type Runner struct {
	*player.Player
	History  *files.History
	Device   *device.Device
	Progress func(what string, total int64) (advance func())
	Song     *sound.Song

	options Options
	show    *Show
	reached atomic.Int64
	painter *draw.Painter
	frame   draw.Frame
	// cycle is set while a flock's loop is recorded, and standIn while its join is drawn in place of the run's own state.
	cycle   draw.Cycle
	standIn *rules.State
	// mirror holds a copy of the CPU's state, or of the stand-in, on the device, so that all are drawn alike.
	mirror       draw.Sim
	mirrorLayout rules.Layout
	// precompiled is the simulation, the count of morphs and the style that Precompile last worked for.
	precompiled struct {
		sim    rules.Sim
		morphs int
		style  scene.Style
	}
}

// New starts a show at step 0, or at its checkpoint. Call Seek next.
func New(show *Show, o Options) (*Runner, error) {
	backend := cpuref.New
	if !o.CPU {
		backend = gpu.Backend(o.Device)
		if err := show.Fits(o.Device); err != nil {
			return nil, err
		}
	}
	history := files.NewHistory(show.Script)
	play := player.Options{Backend: backend, Load: files.Load, From: show.Checkpoint, Warn: o.Warn, Record: history.Add}
	if show.Step == 0 {
		play.Clock = songStart(show, o, show.Script.Scene)
	}
	p, err := player.New(show.Script, play)
	if err != nil {
		history.Close()
		return nil, err
	}
	r := &Runner{Player: p, History: history, Device: o.Device, Progress: o.Progress, Song: o.Song, options: o, show: show}
	r.reached.Store(p.Step())
	return r, nil
}

// Show returns the show that is being run.
func (r *Runner) Show() *Show { return r.show }

// Reached is the step that Run has got to. Unlike Step, it may be called from any goroutine.
func (r *Runner) Reached() int64 { return r.reached.Load() }

// Seek runs to the step that a PNG stands for, and makes the changes that were waiting for it. The song starts there.
func (r *Runner) Seek(ctx context.Context) error {
	if err := r.Run(ctx, "replaying", r.show.Step-r.Step()); err != nil {
		return err
	}
	return cmp.Or(r.show.later.play(r.Player), r.startSong())
}

// Run does some steps. Unless what is empty, it names them in a display of progress.
func (r *Runner) Run(ctx context.Context, what string, steps int64) error {
	advance := r.StartProgress(what, steps)
	for range steps {
		if err := Interruption(ctx); err != nil {
			return fmt.Errorf("%w at step %d", err, r.Step())
		}
		err := r.Advance()
		if r.reached.Store(r.Step()); err != nil {
			return err
		}
		advance()
	}
	if r.Device == nil {
		return nil
	}
	return r.Device.Err()
}

// StartProgress starts a display of progress, if there is one to show, and returns how to advance it.
func (r *Runner) StartProgress(what string, total int64) (advance func()) {
	if r.Progress == nil || what == "" || total <= 0 {
		return func() {}
	}
	return r.Progress(what, total)
}

type interruption struct{ cause error }

func (e interruption) Error() string { return "interrupted" }
func (e interruption) Unwrap() error { return e.cause }

// Interruption returns nil, or an error for the user that wraps the one which has ended the context.
func Interruption(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	return interruption{ctx.Err()}
}

// Close frees all but the device.
func (r *Runner) Close() {
	r.Player.Close()
	r.History.Close()
	r.closeMirror()
	if r.painter != nil {
		r.painter.Close()
	}
}
