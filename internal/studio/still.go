package studio

import (
	"image/png"
	"io"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/store"
)

// CheckStill finds out, before any long work, whether a moment of the scene can be saved under a name.
func CheckStill(path string, s *scene.Scene, force bool) error {
	switch store.Extension(path) {
	case ".png", ".csv", ".throng":
	case ".npy":
		if s.Model != scene.Physarum {
			return fault.Inputf("%s would hold a trail, which only Physarum has; use .csv for the agents", path)
		}
	case ".mp4", ".webm", ".mov", ".gif", ".y4m":
		return fault.Inputf("%s is a video; use throng record", path)
	default:
		return fault.Inputf("cannot tell what to write from the name %s; end it in .png, .npy, .csv or .throng", path)
	}
	return store.CheckOutput(path, force)
}

// Still captures the present moment for a file that has passed CheckStill. The function that it
// returns writes the file, and may run on any goroutine while the show goes on.
func (s *Studio) Still(path string, size scene.Screen) (save func() error, err error) {
	state, err := s.Sim().State()
	if err != nil {
		return nil, err
	}
	mark := new(scene.Mark)
	r, script := s.Rules(), s.Script(mark)
	var write func(io.Writer) error
	switch store.Extension(path) {
	case ".png":
		picture, err := s.Picture(size)
		if err != nil {
			return nil, err
		}
		mark.Picture = []float64{float64(size.Width), float64(size.Height)}
		write = func(w io.Writer) error { return store.WritePNG(w, picture, script, png.DefaultCompression) }
	case ".csv":
		write = func(w io.Writer) error { return store.WriteCSV(w, r, state) }
	case ".npy":
		write = func(w io.Writer) error { return store.WriteNPY(w, r.Layout(), state) }
	default:
		write = func(w io.Writer) error { return store.WriteCheckpoint(w, script, state) }
	}
	return func() error {
		mark.Hash = state.Hash()
		return store.Save(path, write)
	}, nil
}

// Save writes the present moment to a file that has passed CheckStill.
func (s *Studio) Save(path string, size scene.Screen) error {
	save, err := s.Still(path, size)
	if err != nil {
		return err
	}
	return save()
}
