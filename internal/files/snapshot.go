package files

import (
	"image"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Snapshot is one moment of a run, copied so that it can be written while the run goes on.
type Snapshot struct {
	Step  int64
	Scene *scene.Scene
	Rules rules.Rules
	State rules.State
	// Script leads to the moment, where it has the Mark, and on from it.
	Script *scene.Script
	Mark   *scene.Mark
	// Picture and Lens are there only if a format needs them.
	Picture image.Image
	Lens    view.Lens
	// Origin, if set, is what the picture carries in place of the script.
	Origin video.Origin
	// InSequence means that it is one of many, so its picture is compressed for speed.
	InSequence bool
	// DPI, unless it is zero, is the pixels or cells to an inch of paper.
	DPI float64
}

// Seal gives the mark its hash, which takes a while, and returns that. It comes before the Write of a format that holds the script.
func (s *Snapshot) Seal() string {
	if s.Mark.Hash == "" {
		s.Mark.Hash = s.State.Hash()
	}
	return s.Mark.Hash
}

// Bytes is about the memory that it takes to hold the snapshot and to write it.
func (s *Snapshot) Bytes() int64 {
	bytes := 2 * s.Rules.Layout().Bytes()
	if s.Picture != nil {
		bytes += 8 * int64(s.Picture.Bounds().Dx()) * int64(s.Picture.Bounds().Dy())
	}
	return bytes
}
