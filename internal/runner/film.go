package runner

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/scene"
)

// framesInFlight is how many frames may be on their way off the device.
const framesInFlight = 3

// Film is a recording in progress. A frame is read back while the next ones are simulated and drawn.
type Film struct {
	Spec video.Spec
	// Frames is the number added so far.
	Frames int
	// Target holds the last frame added.
	Target *device.Target

	run      *Runner
	writer   *video.Writer
	inFlight []video.Frame // without their pixels, oldest first
	// edit, if set, may change a frame before it is encoded, or drop it by setting its Times to zero.
	edit func(*video.Frame) error
}

// StartFilm opens a film whose Spec has passed files.CheckFilm.
func (r *Runner) StartFilm(spec video.Spec) (*Film, error) {
	if err := r.checkPicture(scene.Screen{Width: spec.Width, Height: spec.Height}); err != nil {
		return nil, err
	}
	spec.Transparent = r.Scene().Look.Transparent
	if spec.Pads() {
		r.Warn("an MP4 needs even sides, so the last row or column of the picture is doubled")
	}
	if spec.Transparent && !spec.Encoding.Traits().KeepsAlpha {
		r.Warn(spec.Path + " keeps its background; only .mov and PNGs can be transparent")
	}
	writer, err := video.Open(spec)
	if err != nil {
		return nil, err
	}
	return &Film{
		Spec: spec, run: r, writer: writer,
		Target: r.Device.NewTarget(spec.Width, spec.Height, device.Bytes),
	}, nil
}

// Ready reports whether Add would return without waiting for the encoder.
func (f *Film) Ready() bool { return len(f.inFlight) < framesInFlight || f.writer.Ready() }

// Hold makes the last frame added last for some more.
func (f *Film) Hold(frames int) {
	f.inFlight[len(f.inFlight)-1].Times += frames
	f.Frames += frames
}

// Add draws the present moment as the next frame.
func (f *Film) Add() error {
	if len(f.inFlight) == framesInFlight {
		if err := f.encodeOldest(); err != nil {
			return err
		}
	}
	frame := video.Frame{Times: 1}
	if f.Spec.Encoding.Traits().KeepsScene {
		state, err := f.run.Sim().State()
		if err != nil {
			return err
		}
		frame.Script = f.run.Script(&scene.Mark{Hash: state.Hash(), Picture: []float64{float64(f.Spec.Width), float64(f.Spec.Height)}})
	}
	if err := f.run.Draw(f.Target, f.Spec.Encoding.Traits().KeepsAlpha); err != nil {
		return err
	}
	f.Target.StartRead()
	f.inFlight = append(f.inFlight, frame)
	f.Frames++
	return f.run.Device.Err()
}

func (f *Film) encodeOldest() error {
	frame, err := f.writer.Next()
	if err != nil {
		return err
	}
	f.Target.FinishRead(frame.Pixels)
	frame.Script, frame.Times = f.inFlight[0].Script, f.inFlight[0].Times
	f.inFlight = f.inFlight[:copy(f.inFlight, f.inFlight[1:])]
	if f.edit != nil {
		err = f.edit(frame)
	}
	f.writer.Submit(frame)
	return err
}

// End takes the last frames off the device. The function that it returns waits for the encoder,
// and may run on any goroutine.
func (f *Film) End() (finish func() error) {
	var err error
	for len(f.inFlight) > 0 && err == nil {
		err = f.encodeOldest()
	}
	f.Target.Close()
	return func() error {
		if failure := f.writer.Close(); failure != nil {
			return failure
		}
		return err
	}
}
