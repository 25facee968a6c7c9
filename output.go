package throng

import (
	"cmp"
	"context"
	"image"
	"strconv"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// Image draws the present moment at a size.
func (s *Simulation) Image(width, height int) (picture *image.NRGBA, err error) {
	err = s.do(func() (err error) {
		if s.run.Device, err = s.thread.device(); err == nil {
			picture, err = s.run.Picture(scene.Screen{Width: width, Height: height})
		}
		return err
	})
	return picture, err
}

// Save writes the present moment in the format that the extension names, as throng render does:
// a picture, its camera, a trail, its network, agents, a checkpoint or a take. It replaces a file that exists, once the new one is whole.
func (s *Simulation) Save(path string) error { return s.save(path, Print{}) }

// Print says how SavePrint makes its PNG. A field that is zero is as Save has it.
type Print struct {
	Width, Height int
	// Depth is the bits in each channel, 8 or 16.
	Depth int
	// DPI is the pixels to an inch of paper, which the file then records.
	DPI float64
}

// SavePrint is Save for a PNG of a chosen size, depth and resolution.
func (s *Simulation) SavePrint(path string, p Print) error {
	if !files.FormatOf(path).NeedsPicture {
		return msg.Inputf("a print is a PNG; end %s in .png, or use Save", path)
	}
	if err := runner.CheckDepth(p.Depth); err != nil && p.Depth != 0 {
		return msg.Inputf("Print.Depth %w, not %d", err, p.Depth)
	}
	if err := runner.CheckDPI(p.DPI); err != nil && p.DPI != 0 {
		return msg.Inputf("Print.DPI %w, not %g", err, p.DPI)
	}
	return s.save(path, p)
}

func (s *Simulation) save(path string, p Print) error {
	return s.do(func() error {
		err := files.CheckStill(path, s.run.Scene(), true)
		if err == nil && files.FormatOf(path).NeedsDevice(s.run.Scene()) {
			s.run.Device, err = s.thread.device()
		}
		if err != nil {
			return err
		}
		size := s.run.PictureSize()
		size.Width, size.Height = cmp.Or(p.Width, size.Width), cmp.Or(p.Height, size.Height)
		return s.run.Save(path, true, runner.Print{Size: size, Depth: p.Depth, DPI: p.DPI})
	})
}

// Film says what Record records. Only Frames is required.
type Film struct {
	Frames int
	// FPS is the frames a second: 60 by default, and 25 for a GIF. The key steps_per_second sets the speed.
	FPS float64
	// Width and Height are by default those of the picture that Save writes.
	Width, Height int
	// Loop leads the end into the start, with no cut and no cross-fade. The film then begins up to four seconds later.
	Loop bool
	// Quality is from 1 to 100, and 80 by default. An MP4, a WebM and a MOV have one.
	Quality int
	// Hardware has a GPU encode an MP4. If none can, that is an error.
	Hardware bool
}

// Record steps the simulation and writes a film whose first frame is the present moment, as throng record does.
// It replaces a file that exists, once the film is whole. If the context ends first, the error names a film of the frames so far.
func (s *Simulation) Record(ctx context.Context, path string, film Film) (err error) {
	if film.Frames < 1 {
		return msg.Inputf("a film needs 1 frame or more, not %d; set Film.Frames", film.Frames)
	}
	if err := video.CheckQuality(film.Quality); err != nil && film.Quality != 0 {
		return msg.Inputf("Film.Quality %w, not %d", err, film.Quality)
	}
	spec := video.Spec{Path: path, Quality: film.Quality, Force: true}
	if film.FPS != 0 {
		if spec.Rate, err = video.ParseRate(strconv.FormatFloat(film.FPS, 'f', 3, 64)); err != nil {
			return msg.Inputf("Film.FPS %w", err)
		}
	}
	if film.Hardware {
		spec.Trial = video.Try(video.Hardware)
	}
	if err := files.CheckFilm(&spec); err != nil {
		return err
	}
	return s.thread.do(ctx, func() (err error) {
		if s.run.Device, err = s.thread.device(); err != nil {
			return err
		}
		size := s.run.PictureSize()
		spec.Width, spec.Height = cmp.Or(film.Width, size.Width), cmp.Or(film.Height, size.Height)
		_, err = s.run.Record(ctx, spec, runner.Length{Frames: film.Frames, Loop: film.Loop})
		return err
	})
}
