package runner

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// framesInFlight is how many frames may be on their way off the device.
const framesInFlight = 3

// Film is a recording in progress. A frame is read back while the next ones are simulated and drawn.
type Film struct {
	Spec video.Spec
	// Frames is the number added so far, and Length the number that there are to be, if that is known.
	Frames, Length int
	// Live means that a show is waiting, so no frame may take a long exposure.
	Live bool
	// Target holds the last frame added.
	Target *device.Target

	run      *Runner
	writer   *video.Writer
	origins  files.Frames
	hashing  sync.WaitGroup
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
	if spec.Sound != nil && !spec.CanHoldSound() {
		spec.Sound = nil
		r.Warn(spec.Mute())
	}
	writer, err := video.Open(spec)
	if err != nil {
		return nil, err
	}
	return &Film{
		Spec: spec, run: r, writer: writer,
		origins: files.Frames{History: r.History, Pending: r.Pending(), Dir: filepath.Dir(spec.Path)},
		Target:  r.Device.NewTarget(spec.Width, spec.Height, device.Bytes),
	}, nil
}

// Draft says where the frames go.
func (f *Film) Draft() output.Draft { return f.writer.Draft }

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
	if f.Spec.Encoding.Traits().KeepsScene && f.run.standIn == nil {
		var err error
		if frame.Origin, err = f.origin(); err != nil {
			return err
		}
	}
	draw := f.run.Draw
	if f.Live {
		draw = f.run.Glance
	}
	if err := draw(f.Target, f.Spec.Encoding.Traits().KeepsAlpha); err != nil {
		return err
	}
	f.Target.StartRead()
	f.inFlight = append(f.inFlight, frame)
	f.Frames++
	return f.run.Device.Err()
}

// origin says how the present moment came about. Its state is hashed beside the run, and only one at a time, since a state may be large.
func (f *Film) origin() (video.Origin, error) {
	f.hashing.Wait()
	state, err := f.run.Sim().State()
	if err != nil {
		return nil, err
	}
	hash := sync.OnceValue(state.Hash)
	f.hashing.Go(func() { hash() })
	return f.origins.Next(f.run.Step(), []float64{float64(f.Spec.Width), float64(f.Spec.Height)}, hash)
}

func (f *Film) encodeOldest() error {
	frame, err := f.writer.Next()
	if err != nil {
		return err
	}
	f.Target.FinishRead(frame.Pixels)
	frame.Origin, frame.Times = f.inFlight[0].Origin, f.inFlight[0].Times
	f.inFlight = f.inFlight[:copy(f.inFlight, f.inFlight[1:])]
	if err = f.run.Device.Err(); err == nil && f.edit != nil {
		err = f.edit(frame)
	}
	if err != nil {
		frame.Times, f.inFlight = 0, f.inFlight[:0] // its pixels are not the picture's, and the film ends before it
	}
	f.writer.Submit(frame)
	return err
}

// End takes the last frames off the device. The function that it returns waits for the encoder, and may run on any goroutine.
// A film that some cause has cut short replaces no file. The error is then that cause, with where the frames are.
func (f *Film) End(cause error) (finish func() (frames int, err error)) {
	var err error
	for len(f.inFlight) > 0 && err == nil {
		err = f.encodeOldest()
	}
	cause = cmp.Or(cause, err, f.origins.Close())
	f.Target.Close()
	return func() (int, error) {
		film, err := f.writer.Close(cause == nil)
		if err != nil || cause == nil || film.Frames == 0 {
			return film.Frames, cmp.Or(err, cause)
		}
		frames := msg.Many(film.Frames, "frame")
		if f.Length > 0 {
			frames = fmt.Sprintf("%d of %d frames", film.Frames, f.Length)
		}
		return film.Frames, fmt.Errorf("%w; %s has the first %s%s", cause, film.Name, frames, film.Spared())
	}
}
