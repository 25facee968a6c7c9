package store

import (
	"bufio"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/player"
	"github.com/throng/throng/internal/scene"
)

// Source is what a SCENE argument names.
type Source struct {
	Script *scene.Script
	// Path is the scene file or take, if it was one.
	Path string
	// Step is the moment that a PNG or a checkpoint stands for.
	Step int64
	// Moment is set for a PNG and a checkpoint.
	Moment     bool
	Checkpoint *player.Checkpoint
}

// Open reads a preset, a scene file, a take, a PNG or a checkpoint. Files are told apart by their content.
func Open(name string) (*Source, error) {
	if !strings.ContainsAny(name, `./\`) {
		script, err := scene.Preset(name)
		if _, missing := os.Stat(name + ".toml"); err != nil && missing == nil {
			err = fault.Inputf("there is no preset %q; did you mean %s.toml?", name, name)
		}
		if info, missing := os.Stat(name); err == nil || missing != nil || info.IsDir() {
			return &Source{Script: script}, err
		}
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fault.Inputf("cannot read %s: %w; name a file, or a preset from throng scenes", name, fault.Cause(err))
	}
	defer file.Close()

	r := bufio.NewReaderSize(file, 1<<16)
	start, _ := r.Peek(len(pngMagic))
	source := &Source{Moment: true}
	switch ext := Extension(name); {
	case bytes.Equal(start, pngMagic) || ext == ".png":
		source.Script, err = readPNG(r, name)
	case bytes.Equal(start, checkpointMagic) || ext == ".throng":
		source.Script, source.Checkpoint, err = readCheckpoint(file, name)
	case bytes.HasPrefix(start, []byte{0xff, 0xd8, 0xff}):
		err = fault.Inputf("%s is a JPEG, not a scene; %s", name, useAsImage)
	case ext == ".csv":
		err = fault.Inputf("%s is not a scene; to start from its agents, name it in a scene file: start = %s", name, scene.Quote(filepath.Base(name)))
	case slices.Contains([]string{".npy", ".mp4", ".webm", ".mov", ".gif", ".y4m"}, ext):
		err = fault.Inputf("a %s file holds no scene; name a preset, a .toml, a .throng or a PNG that throng wrote", ext)
	default:
		source.Path, source.Moment = name, false
		source.Script, err = scene.ReadScript(r, name, filepath.Dir(name))
	}
	if err != nil {
		return nil, err
	}
	if source.Moment {
		source.Step, _ = source.Script.End()
	}
	return source, nil
}

const useAsImage = `to use a picture, name it in a scene file: image = "…" under [[food]], [[wall]] or [[nest]]`
