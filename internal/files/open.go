package files

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/images"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

// Source is what a SCENE argument names.
type Source struct {
	Script *scene.Script
	// Path is the scene file or take, if it was one.
	Path string
	// IsMoment is set for a PNG and a checkpoint, which stand for the run as it is at Step.
	IsMoment   bool
	Step       int64
	Checkpoint *player.Checkpoint
	// Load, if set, reads the files that the script names, in place of the disk.
	Load scene.Loader
}

// Open reads a preset, a scene file, a take, a PNG or a checkpoint. A file's content counts for more than its name.
func Open(name string) (*Source, error) {
	if !strings.ContainsAny(name, `./\`) {
		script, err := scene.Preset(name)
		if _, missing := os.Stat(name + ".toml"); err != nil && missing == nil {
			err = msg.Inputf("there is no preset %q; did you mean %s.toml?", name, name)
		}
		if info, missing := os.Stat(name); err == nil || missing != nil || info.IsDir() {
			return &Source{Script: script}, err
		}
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, msg.Inputf("cannot read %s: %w; name a file, or a preset from throng scenes", name, msg.Cause(err))
	}
	defer file.Close()

	r := bufio.NewReaderSize(file, 1<<16)
	start, _ := r.Peek(images.MagicBytes) // a shorter file has no magic
	format := FormatOf(name)
	if i := slices.IndexFunc(formats, func(f Format) bool { return f.magic != nil && bytes.HasPrefix(start, f.magic) }); i >= 0 {
		format = formats[i]
	}
	switch picture, usable := images.Identify(start); {
	case picture != "" && !usable:
		return nil, msg.Inputf("%s is %s, not a scene; save it as a PNG, and then, %w", name, picture, ErrPicture)
	case picture != "" && !bytes.HasPrefix(start, pngMagic):
		return nil, msg.Inputf("%s is %s, not a scene; %w", name, picture, ErrPicture)
	case format.read != nil:
		return format.read(file, r, name)
	case format.Extension == ".csv":
		return nil, msg.Inputf("%s is not a scene; name it in a scene file: start = %s for its agents, or table = %[2]s under [[food]] for its points", name, toml.Quote(filepath.Base(name)))
	case format.Extension != "":
		return nil, msg.Inputf("a %s file holds no scene; name a preset, a .toml, a .throng or a PNG that throng wrote", format.Extension)
	}
	return openScript(file, r, name)
}

// ErrPicture ends the error about a picture that was opened as a scene.
var ErrPicture = errors.New(`to use a picture, name it in a scene file: image = "…" under [[food]], [[wall]] or [[nest]]`)

func openScript(_ *os.File, r io.Reader, name string) (*Source, error) {
	script, err := ReadScript(r, name, filepath.Dir(name))
	return &Source{Script: script, Path: name}, err
}

// momentOf returns the source that stands for a script's last mark.
func momentOf(script *scene.Script) *Source {
	step, _ := script.End()
	return &Source{Script: script, IsMoment: true, Step: step}
}
