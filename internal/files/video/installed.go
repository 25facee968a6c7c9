//go:build !js

package video

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/throng/throng/internal/host"
)

// Installed is the ffmpeg that this machine has.
type Installed struct {
	Path, Version string
	encoders      string
}

// FindFFmpeg looks for ffmpeg on the PATH and then beside the program, and asks it what it can do.
func FindFFmpeg() (found Installed, err error) {
	const orElse = "or record to .y4m or frames/%05d.png, which need none"
	if found.Path, err = host.FindFFmpeg(); err != nil {
		return found, fmt.Errorf("%w, %s", err, orElse)
	}
	// The banner goes to standard error, and starts "ffmpeg version X".
	list, err := exec.Command(found.Path, "-encoders").CombinedOutput()
	if err != nil {
		return found, fmt.Errorf("ffmpeg does not run (%w); reinstall it, %s", err, orElse)
	}
	found.encoders = string(list)
	_, _ = fmt.Sscanf(found.encoders, "ffmpeg version %s", &found.Version)
	return found, nil
}

// Lacks reports whether an encoding needs an encoder that this ffmpeg cannot run.
func (f Installed) Lacks(e Encoding) bool {
	c, needsFFmpeg := e.(Codec)
	return needsFFmpeg && f.encoderFor(c).name == ""
}

// encoderFor returns the best of a codec's encoders that there is, or one with no name.
func (f Installed) encoderFor(c Codec) encoder {
	if f.lists(c.encoder.name) {
		return c.encoder
	}
	for _, other := range c.others {
		if f.lists(other.name) && f.try(other) == nil {
			return other
		}
	}
	return encoder{}
}

func (f Installed) lists(encoder string) bool { return strings.Contains(f.encoders, " "+encoder+" ") }

// try gives an encoder a frame as a film would, since ffmpeg lists those whose hardware or library the machine lacks.
func (f Installed) try(e encoder) error {
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	c := H264.by(e, f.Path)
	s := &Spec{Encoding: c, Width: 640, Height: 360, Rate: Rate{60, 1}}
	trial := exec.CommandContext(ctx, f.Path, strings.Fields("-nostdin -loglevel error "+c.encoding(s)+" -f null -")...)
	trial.Stdin, trial.WaitDelay = bytes.NewReader(make([]byte, s.frameBytes())), time.Second
	said, err := trial.CombinedOutput()
	switch first, _, _ := strings.Cut(speaker.ReplaceAllString(string(said), ""), "\n"); {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("no answer in %v", patience)
	case err != nil && first != "":
		return errors.New(strings.TrimRight(first, ".\r"))
	}
	return err
}

// speaker is what ffmpeg puts before a message.
var speaker = regexp.MustCompile(`^\s*(\[.*? @ \w+\] )*`)
