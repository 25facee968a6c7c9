package sweep

import (
	"crypto/sha256"
	"fmt"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/scene"
)

// inputs sees to it that every run has the same files, however long a sweep takes.
// It holds the scene's own. Those that a key varies could be many, so it reads them again, and knows them by their sums.
type inputs struct {
	holds bool
	held  map[input]*scene.Grid
	sums  map[input][sha256.Size]byte
	// failure is the first file that could not be read, or was not as before. It is the disk's fault, and no run's.
	failure error
}

type input struct {
	name, dir string
	anchor    [2]float64
}

func newInputs() *inputs {
	return &inputs{holds: true, held: map[input]*scene.Grid{}, sums: map[input][sha256.Size]byte{}}
}

// load is a scene.Loader.
func (in *inputs) load(s scene.Source, dir string) (*scene.Grid, error) {
	key := input{s.Name, dir, s.Anchor}
	if grid := in.held[key]; grid != nil {
		return grid, nil
	}
	grid, err := files.Load(s, dir)
	if err != nil {
		in.failure = err
		return nil, err
	}
	sum := sha256.Sum256(grid.Data)
	if was, known := in.sums[key]; known && was != sum && s.Path != nil {
		in.failure = fmt.Errorf("%s has changed since the sweep began, so put it back", *s.Path)
		return nil, in.failure
	}
	if in.sums[key] = sum; in.holds {
		in.held[key] = grid
	}
	return grid, nil
}
