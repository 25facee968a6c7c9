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
// a picture, a trail, agents, a checkpoint or a take. It replaces a file that exists, once the new one is whole.
func (s *Simulation) Save(path string) error {
	return s.do(func() error {
		err := files.CheckStill(path, s.run.Scene(), true)
		if err == nil && files.FormatOf(path).NeedsPicture {
			s.run.Device, err = s.thread.device()
		}
		if err != nil {
			return err
		}
		return s.run.Save(path, true, s.run.PictureSize())
	})
}

// Film says what Record records. Only Frames is required.
type Film struct {
	Frames int
	// FPS is the frames a second: 60 by default, and 25 for a GIF. The key steps_per_second sets the speed.
	FPS float64
	// Width and Height are by default those of the picture that Save writes.
	Width, Height int
	// Loop dissolves the end into the start.
	Loop bool
}

// Record steps the simulation and writes a film whose first frame is the present moment, as throng record does.
// It replaces a file that exists, once the film is whole. If the context ends first, the error names a film of the frames so far.
func (s *Simulation) Record(ctx context.Context, path string, film Film) (err error) {
	if film.Frames < 1 {
		return msg.Inputf("a film needs 1 frame or more, not %d; set Film.Frames", film.Frames)
	}
	spec := video.Spec{Path: path, Force: true}
	if film.FPS != 0 {
		if spec.Rate, err = video.ParseRate(strconv.FormatFloat(film.FPS, 'f', 3, 64)); err != nil {
			return msg.Inputf("Film.FPS %w", err)
		}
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
