package runner

import (
	"io"
	"runtime/debug"
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
)

// StillSteps is how long a scene with no timeline runs before its picture, unless the user says.
const StillSteps = 600

// Snapshot copies all that some formats need of the present moment. Any goroutine may then write it, until the runner is closed.
func (r *Runner) Snapshot(p Print, formats ...files.Format) (s *files.Snapshot, err error) {
	s = &files.Snapshot{Step: r.Step(), Scene: r.Scene(), Rules: r.Rules(), DPI: p.DPI, Mark: new(scene.Mark)}
	s.Script = r.History.Script(slices.AppendSeq([]scene.Event{{Step: r.Step(), Action: s.Mark}}, r.Pending())...)
	if s.State, err = r.Sim().State(); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(formats, func(f files.Format) bool { return f.NeedsPicture }) {
		if s.Picture, err = r.print(p); err != nil {
			return nil, err
		}
		s.Mark.Picture = p.Size.Numbers()
	}
	if slices.ContainsFunc(formats, func(f files.Format) bool { return f.NeedsLens }) {
		s.Lens, err = r.lens(p.Size, s.Picture != nil)
	}
	return s, err
}

// lens describes the camera of the present moment's picture, which may have been drawn already.
func (r *Runner) lens(size scene.Screen, drawn bool) (view.Lens, error) {
	shot := view.Still
	if view.Follows(r.Scene()) {
		if r.Device == nil {
			return view.Lens{}, msg.Inputf("at step %d the camera follows the flock, which takes a picture; add a .png output, or use --backend gpu", r.Step())
		}
		if !drawn {
			if err := r.checkPicture(size); err != nil {
				return view.Lens{}, err
			}
			target := r.Device.NewTarget(size.Width, size.Height, device.Bytes)
			defer target.Close()
			if err := r.Draw(target, true); err != nil {
				return view.Lens{}, err
			}
		}
		shot = r.Shot()
	}
	lens := view.NewLens(r.Scene(), size, r.Tick(), shot)
	lens.Step = r.Step()
	return lens, nil
}

// Still captures the present moment for a file that has passed files.CheckStill. The function that it
// returns writes the file, and may run on any goroutine while the show goes on.
func (r *Runner) Still(path string, force bool, p Print) (save func() error, err error) {
	format := files.FormatOf(path)
	s, err := r.Snapshot(p, format)
	return func() error {
		if format.HoldsScript() {
			s.Seal()
		}
		return output.Save(path, force, func(w io.Writer) error { return format.Write(w, s) })
	}, err
}

// Save writes the present moment to a file that has passed files.CheckStill.
func (r *Runner) Save(path string, force bool, p Print) error {
	if r.Rules().Layout().Bytes() > 64<<20 {
		defer debug.FreeOSMemory() // or the next file's copy of the state would be held beside this one's
	}
	save, err := r.Still(path, force, p)
	if err != nil {
		return err
	}
	return save()
}
