package live

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// slotHeading is the first line of a slot's file, which is otherwise an ordinary scene. It lets another show bring the look to its own size.
const slotHeading = "# %q, stored at a scale of %g on a screen of %d by %d\n"

// slotFolder keeps slots between shows. Any goroutine may use it.
type slotFolder struct {
	path string
	// The screen and the scale are this show's.
	screen scene.Screen
	scale  float64
}

func (f slotFolder) file(slot int) string {
	return filepath.Join(f.path, fmt.Sprintf("slot-%02d.toml", slot))
}

// write stores a look with its grids. The one that it replaces is first copied to the folder "replaced".
func (f slotFolder) write(slot int, look trial) (success string, err error) {
	path, s := f.file(slot), look.script.Scene
	success = fmt.Sprintf("stored slot %d", slot)
	if err := os.MkdirAll(f.path, 0o777); err != nil {
		return "", fmt.Errorf("slot %d will last only for this show: %w; choose another folder with --slots", slot, output.WriteError(f.path, err))
	}
	script := &scene.Script{Scene: s, Events: slices.Concat(files.Defining(s), files.Painting(look.strokes))}
	text := fmt.Sprintf(slotHeading, lookName(look.name), cmp.Or(look.rescaled, f.scale, 1), f.screen.Width, f.screen.Height) + script.Commented()
	old, err := os.ReadFile(path)
	if string(old) == text {
		return success, nil
	} else if err == nil {
		kept := output.Unused(filepath.Join(f.path, "replaced", fmt.Sprintf("slot-%02d-%s.toml", slot, time.Now().Format("20060102-150405"))))
		success += "; what it held is now " + kept
		if err = os.MkdirAll(filepath.Dir(kept), 0o777); err == nil {
			err = saveText(kept, string(old))
		}
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return "", fmt.Errorf("slot %d will last only for this show, since what it held cannot be kept: %w; choose another folder with --slots", slot, err)
	}
	return success, saveText(path, text)
}

func saveText(path, text string) error {
	return output.Save(path, true, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// read returns a slot's look at this show's size, or nil if the slot is empty.
func (f slotFolder) read(slot int) (*trial, error) {
	path := f.file(slot)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, msg.Cause(err))
	}
	script, err := files.ReadScript(bytes.NewReader(text), path, f.path)
	if err != nil {
		return nil, err
	}
	name, then := "", slotFolder{}
	if _, err := fmt.Fscanf(bytes.NewReader(text), slotHeading, &name, &then.scale, &then.screen.Width, &then.screen.Height); err != nil || !(then.scale > 0) {
		name, then = lookName(path), slotFolder{screen: f.screen, scale: 1} // the user has put a scene here
	}
	// A world that filled the screen then fills this one.
	if s := script.Scene; s.CanScale() && slices.Equal(s.World.Size, fitted(then.screen, then.scale)) {
		s.World.Size = fitted(f.screen, then.scale)
	}
	show, err := prepare(&files.Source{Script: script}, cmp.Or(f.scale, 1)/then.scale, f.screen)
	if err != nil {
		return nil, err
	}
	return new(trialOf(name, show.Script)), nil
}

// fitted is the size of a scene that names none.
func fitted(screen scene.Screen, scale float64) []float64 {
	var s scene.Scene
	s.Fit(screen)
	return []float64{math.Round(s.World.Size[0] * scale), math.Round(s.World.Size[1] * scale)}
}

// prepare makes a scene ready to morph to, at a scale if it can take one.
func prepare(source *files.Source, scale float64, screen scene.Screen) (*runner.Show, error) {
	if scale == 1 || !source.Script.Scene.CanScale() {
		scale = 0
	}
	return runner.Prepare(source, runner.Changes{Scale: scale}, screen)
}
