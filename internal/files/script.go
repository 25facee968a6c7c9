package files

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// ReadScript is scene.ReadScript, and also reads each file that the timeline morphs to. Such a file brings its scene and its paint.
func ReadScript(r io.Reader, name, dir string) (*scene.Script, error) {
	script, err := scene.ReadScript(r, name, dir)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(script.Events); i++ {
		e := script.Events[i]
		morph, ok := e.Action.(*scene.Morph)
		if !ok || morph.Scene != nil {
			continue
		}
		other, err := readNamed(locate(scene.Source{Path: &morph.File}, dir))
		if err != nil {
			return nil, script.ErrorAt(e.Line, err)
		}
		var paint []scene.Event
		for _, own := range other.Events {
			if _, paints := own.Action.(*scene.Paint); paints && own.Step == 0 && own.Cue == nil {
				paint = append(paint, e.With(own.Action))
			}
		}
		if len(paint) < len(other.Events) {
			script.Warnings = append(script.Warnings, fmt.Sprintf("%s:%d: %s has events of its own, which a morph leaves out; copy them to this timeline", name, e.Line, morph.File))
		}
		morph.Scene, script.Events = other.Scene, slices.Insert(script.Events, i+1, paint...)
		script.Includes = append(script.Includes, other.Name)
	}
	return script, nil
}

func readNamed(path string) (*scene.Script, error) {
	if extension := output.Extension(path); extension == ".png" || extension == ".throng" {
		return nil, fmt.Errorf("a morph takes a preset or a scene file, and %s is neither; open it, and save its scene with Ctrl-S", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; a path is relative to the file that names it", path, msg.Cause(err))
	}
	defer file.Close()
	return scene.ReadScript(file, path, filepath.Dir(path))
}
