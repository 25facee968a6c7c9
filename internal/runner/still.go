package runner

import (
	"io"
	"slices"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/scene"
)

// StillSteps is how long a scene with no timeline runs before its picture, unless the user says.
const StillSteps = 600

// Still captures the present moment for a file that has passed files.CheckStill. The function that it
// returns writes the file, and may run on any goroutine while the show goes on.
func (r *Runner) Still(path string, force bool, size scene.Screen) (save func() error, err error) {
	return r.still(path, force, Print{Size: size})
}

func (r *Runner) still(path string, force bool, p Print) (save func() error, err error) {
	format, mark := files.FormatOf(path), new(scene.Mark)
	later := slices.AppendSeq([]scene.Event{{Step: r.Step(), Action: mark}}, r.Pending())
	snapshot := &files.Snapshot{Rules: r.Rules(), Script: r.History.Script(later...), DPI: p.DPI}
	if snapshot.State, err = r.Sim().State(); err != nil {
		return nil, err
	}
	if format.NeedsPicture {
		if snapshot.Picture, err = r.print(p); err != nil {
			return nil, err
		}
		mark.Picture = p.Size.Numbers()
	}
	return func() error {
		mark.Hash = snapshot.State.Hash()
		return output.Save(path, force, func(w io.Writer) error { return format.Write(w, snapshot) })
	}, nil
}

// Save writes the present moment to a file that has passed files.CheckStill.
func (r *Runner) Save(path string, force bool, p Print) error {
	save, err := r.still(path, force, p)
	if err != nil {
		return err
	}
	return save()
}
