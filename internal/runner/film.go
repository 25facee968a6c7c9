package runner

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"sync"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/picture/draw"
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
	yuv      *draw.YUV // nil if the encoding takes RGBA
	origins  files.Frames
	hashing  sync.WaitGroup
	inFlight []video.Frame // without their pixels, oldest first
	// edit, if set, may change a frame as RGBA before it is encoded, or drop it by setting its Times to zero.
	edit   func(*video.Frame) error
	edited *image.RGBA // its pixels, on their way back to the device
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
	f := &Film{
		Spec: spec, run: r, writer: writer,
		origins: files.Frames{History: r.History, Pending: r.Pending(), Dir: filepath.Dir(spec.Path)},
		Target:  r.Device.NewTarget(spec.Width, spec.Height, device.Bytes),
	}
	if layout := spec.Encoding.Traits().Layout; layout != video.RGBA {
		width, height := spec.FrameSize()
		f.yuv = draw.NewYUV(r.Device, f.Target, width, height, layout == video.Interleaved)
	}
	return f, nil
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
	paint := f.run.Draw
	if f.Live {
		paint = f.run.Glance
	}
	if err := paint(f.Target, f.Spec.Encoding.Traits().KeepsAlpha); err != nil {
		return err
	}
	if f.yuv != nil && f.edit == nil {
		f.yuv.StartRead()
	} else {
		f.Target.StartRead()
	}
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
	frame.Origin, frame.Times = f.inFlight[0].Origin, f.inFlight[0].Times
	f.inFlight = f.inFlight[:copy(f.inFlight, f.inFlight[1:])]
	if err = f.read(frame); err != nil {
		frame.Times, f.inFlight = 0, f.inFlight[:0] // its pixels are not the picture's, and the film ends before it
	}
	f.writer.Submit(frame)
	return err
}

// read fills a frame with the oldest picture. One that is edited goes back to the device to become YUV.
func (f *Film) read(frame *video.Frame) error {
	switch {
	case f.yuv == nil:
		return f.readRGBA(frame)
	case f.edit != nil:
		if f.edited == nil {
			f.edited = image.NewRGBA(image.Rect(0, 0, f.Spec.Width, f.Spec.Height))
		}
		rgba := video.Frame{Pixels: f.edited.Pix, Times: frame.Times}
		err := f.readRGBA(&rgba)
		if frame.Times = rgba.Times; err != nil || frame.Times == 0 {
			return err
		}
		f.Target.Upload(f.edited)
		f.yuv.StartRead()
	}
	f.yuv.FinishRead(frame.Pixels)
	return f.run.Device.Err()
}

func (f *Film) readRGBA(frame *video.Frame) error {
	f.Target.FinishRead(frame.Pixels)
	if err := f.run.Device.Err(); err != nil || f.edit == nil {
		return err
	}
	return f.edit(frame)
}

// End takes the last frames off the device. The function that it returns waits for the encoder, and may run on any goroutine.
// A film that some cause has cut short replaces no file. The error is then that cause, with where the frames are.
func (f *Film) End(cause error) (finish func() (frames int, err error)) {
	var err error
	for len(f.inFlight) > 0 && err == nil {
		err = f.encodeOldest()
	}
	cause = cmp.Or(cause, err, f.origins.Close())
	f.yuv.Close()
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
