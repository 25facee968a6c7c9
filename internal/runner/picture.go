package runner

import (
	"image"

	"github.com/throng/throng/gpu"
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// PictureSize is the size of pictures in files: that of the picture that the show was stored with, or the scene's own.
func (r *Runner) PictureSize() scene.Screen {
	if _, mark := r.show.Script.End(); mark != nil && len(mark.Picture) == 2 {
		return scene.Screen{Width: int(mark.Picture[0]), Height: int(mark.Picture[1])}
	}
	return view.Size(r.Scene())
}

// checkPicture refuses a picture that the device cannot draw.
func (r *Runner) checkPicture(size scene.Screen) error {
	if most := min(r.Device.Limits.TextureSide, scene.MaxSide); min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > most {
		return msg.NoRoomf("a picture's sides must be from 1 to %d here, not %d×%d; choose another size", most, size.Width, size.Height)
	}
	if words := draw.PlateWords(r.Scene(), size); words > r.Device.Limits.Words() {
		needs := "look.shutter needs %s cells in one buffer, a pixel's worth for each species"
		if r.Scene().IsVolume() {
			needs = "slime in 3D needs %s cells in one buffer, two for each pixel"
		}
		return msg.NoRoomf(needs+", but this driver allows %s; try a smaller --output-size", msg.Count(words), msg.Count(r.Device.Limits.Words()))
	}
	return nil
}

// Glance is Draw for a live show, which cannot wait for a long exposure.
func (r *Runner) Glance(target *device.Target, keepsAlpha bool) error {
	err := r.prepareFrame(keepsAlpha)
	if r.frame.State.Slime.Sim = nil; err == nil {
		r.painter.Draw(target, &r.frame)
	}
	return err
}

// Draw draws the present moment.
func (r *Runner) Draw(target *device.Target, keepsAlpha bool) error {
	err := r.prepareFrame(keepsAlpha)
	if err == nil {
		r.painter.Draw(target, &r.frame)
	}
	return err
}

// Shot is how the last picture followed its flock.
func (r *Runner) Shot() view.Shot {
	if r.painter == nil {
		return view.Still
	}
	return r.painter.Shot()
}

func (r *Runner) prepareFrame(keepsAlpha bool) error {
	sim, err := r.simOnDevice()
	if err != nil {
		return err
	}
	if r.painter == nil {
		r.painter = draw.New(r.Device)
	}
	r.frame = draw.Frame{State: sim.Buffers(), Rules: r.Rules(), Scene: r.Scene(), Tick: r.Tick(), Cycle: r.cycle, Faded: r.Dissolve(r.frame.Faded[:0]), KeepsAlpha: keepsAlpha, Blackout: r.BlackedOut()}
	return nil
}

// Precompile compiles all that a slider, the brush or the zoom could need later, so that a live show never waits for it.
// It has work to do only at first, and after a morph or a change of layout or style. It spoils the target.
func (r *Runner) Precompile(target *device.Target) error {
	done := &r.precompiled
	if done.sim == r.Sim() && done.morphs == r.Morphs() && done.style == r.Scene().Look.Style {
		return nil
	}
	done.sim, done.morphs, done.style = r.Sim(), r.Morphs(), r.Scene().Look.Style
	if sim, ok := r.Sim().(draw.Sim); ok {
		settled, err := r.SettledRules()
		if err != nil {
			return err
		}
		sim.Precompile(settled)
	}
	err := r.prepareFrame(false)
	if r.frame.State.Slime.Sim = nil; err == nil {
		r.painter.Precompile(target, &r.frame)
	}
	return err
}

func (r *Runner) simOnDevice() (draw.Sim, error) {
	if r.standIn != nil {
		return r.mirrorOf(*r.standIn)
	}
	if sim, ok := r.Sim().(draw.Sim); ok {
		return sim, nil
	}
	state, err := r.Sim().State()
	if err != nil {
		return nil, err
	}
	return r.mirrorOf(state)
}

func (r *Runner) mirrorOf(state rules.State) (_ draw.Sim, err error) {
	if r.mirror != nil && r.mirrorLayout == r.Rules().Layout() {
		err = r.mirror.Tune(r.Rules())
	} else {
		r.closeMirror()
		var sim rules.Sim
		sim, err = gpu.Backend(r.Device)(r.Rules())
		r.mirror, _ = sim.(draw.Sim)
		r.mirrorLayout = r.Rules().Layout()
	}
	if err != nil {
		return nil, err
	}
	r.mirror.Load(state)
	return r.mirror, nil
}

// Picture draws the present moment and reads it back.
func (r *Runner) Picture(size scene.Screen) (*image.NRGBA, error) {
	if err := r.checkPicture(size); err != nil {
		return nil, err
	}
	target := r.Device.NewTarget(size.Width, size.Height, device.Bytes)
	defer target.Close()
	if err := r.Draw(target, true); err != nil {
		return nil, err
	}
	return target.Read(), r.Device.Err()
}

func (r *Runner) closeMirror() {
	if r.mirror != nil {
		r.mirror.Close()
		r.mirror = nil
	}
}
