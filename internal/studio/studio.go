// Package studio joins a player to a device: it runs a show, draws it, and writes it to files and films.
package studio

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/gpu"
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/draw"
	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/player"
	"github.com/throng/throng/internal/resident"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/view"
)

// ErrInterrupted means that the user stopped the work.
var ErrInterrupted = errors.New("interrupted")

// Options say where a show runs.
type Options struct {
	// Device draws the pictures and, unless CPU is set, simulates. With CPU, it may be nil.
	Device *device.Device
	CPU    bool
	Warn   func(message string)
	// Progress, if set, starts a display of work that has a total, and returns how to advance it.
	Progress func(what string, total int64) (advance func())
}

// Studio is a show in progress.
type Studio struct {
	*player.Player
	Options
	show    *Show
	painter *draw.Painter
	frame   draw.Frame
	// mirror holds a copy of the CPU's state on the device, so that both back ends draw alike.
	mirror resident.Sim
}

// New starts a show at step 0, or at its checkpoint. Call Cue next.
func New(show *Show, o Options) (*Studio, error) {
	backend := cpuref.New
	if !o.CPU {
		backend = gpu.Backend(o.Device)
	}
	p, err := player.New(show.Script, backend, show.Checkpoint, o.Warn)
	if err != nil {
		return nil, err
	}
	return &Studio{Player: p, Options: o, show: show}, nil
}

// Cue runs to the step that a PNG stands for, and makes the changes that were waiting for it.
func (s *Studio) Cue(ctx context.Context) error {
	if err := s.Run(ctx, "replaying", s.show.Step-s.Step()); err != nil {
		return err
	}
	return s.show.later.play(s.Player)
}

// Run does some steps.
func (s *Studio) Run(ctx context.Context, what string, steps int64) error {
	advance := func() {}
	if s.Progress != nil && what != "" && steps > 0 {
		advance = s.Progress(what, steps)
	}
	for range steps {
		if ctx.Err() != nil {
			return fmt.Errorf("%w at step %d", ErrInterrupted, s.Step())
		}
		if err := s.Advance(); err != nil {
			return err
		}
		advance()
	}
	if s.Device == nil {
		return nil
	}
	return s.Device.Err()
}

// PictureSize is the size of pictures in files: that of the picture that the show was stored with, or the scene's own.
func (s *Studio) PictureSize() scene.Screen {
	if _, mark := s.show.Script.End(); mark != nil && len(mark.Picture) == 2 {
		return scene.Screen{Width: int(mark.Picture[0]), Height: int(mark.Picture[1])}
	}
	return view.Size(s.Scene())
}

// checkPicture refuses a picture that the device cannot draw.
func (s *Studio) checkPicture(size scene.Screen) error {
	if most := min(s.Device.Limits.TextureSide, scene.MaxSide); min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > most {
		return fault.Inputf("a picture's sides must be from 1 to %d here, not %d×%d; try another --output-size", most, size.Width, size.Height)
	}
	return nil
}

// Draw draws the present moment.
func (s *Studio) Draw(target *device.Target, keepsAlpha bool) error {
	sim, err := s.residentSim()
	if err != nil {
		return err
	}
	if s.painter == nil {
		s.painter = draw.New(s.Device)
	}
	s.frame = draw.Frame{State: sim.Resident(), Scene: s.Scene(), Tick: s.Tick(), KeepsAlpha: keepsAlpha}
	s.frame.Before, s.frame.Share = s.Dissolve()
	s.painter.Draw(target, &s.frame)
	return nil
}

// Rehearse compiles whatever a slider, the brush or the zoom could need later. Call it after a Draw.
func (s *Studio) Rehearse() {
	if sim, ok := s.Sim().(resident.Sim); ok {
		sim.Rehearse()
	}
	s.painter.Rehearse(&s.frame)
}

func (s *Studio) residentSim() (resident.Sim, error) {
	if sim, ok := s.Sim().(resident.Sim); ok {
		return sim, nil
	}
	state, err := s.Sim().State()
	if err != nil {
		return nil, err
	}
	if s.mirror != nil && s.mirror.Resident().Rules.Layout() == s.Rules().Layout() {
		err = s.mirror.Tune(s.Rules())
	} else {
		s.closeMirror()
		var sim rules.Sim
		sim, err = gpu.Backend(s.Device)(s.Rules())
		s.mirror, _ = sim.(resident.Sim)
	}
	if err != nil {
		return nil, err
	}
	s.mirror.Load(state)
	return s.mirror, nil
}

// Picture draws the present moment and reads it back.
func (s *Studio) Picture(size scene.Screen) (*image.NRGBA, error) {
	if err := s.checkPicture(size); err != nil {
		return nil, err
	}
	target := s.Device.NewTarget(size.Width, size.Height, device.Bytes)
	defer target.Close()
	if err := s.Draw(target, true); err != nil {
		return nil, err
	}
	return target.Read(), s.Device.Err()
}

func (s *Studio) closeMirror() {
	if s.mirror != nil {
		s.mirror.Close()
		s.mirror = nil
	}
}

// Close frees all but the device.
func (s *Studio) Close() {
	s.Player.Close()
	s.closeMirror()
	if s.painter != nil {
		s.painter.Close()
	}
}
