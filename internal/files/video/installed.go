//go:build !js

package video

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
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
	return needsFFmpeg && f.encoderFor(c) == ""
}

// encoderFor returns the best of a codec's encoders that there is, or "".
func (f Installed) encoderFor(c Codec) string {
	if f.lists(c.encoder) {
		return c.encoder
	}
	for _, other := range c.others {
		if f.lists(other) && f.runs(other) {
			return other
		}
	}
	return ""
}

func (f Installed) lists(encoder string) bool { return strings.Contains(f.encoders, " "+encoder+" ") }

// runs tries an encoder on a frame, since ffmpeg lists those whose hardware or library the machine lacks.
func (f Installed) runs(encoder string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	trial := exec.CommandContext(ctx, f.Path, strings.Fields("-nostdin -f rawvideo -pixel_format yuv420p -video_size 320x240 -i pipe:0 -c:v "+encoder+" -f null -")...)
	trial.Stdin = bytes.NewReader(make([]byte, 320*240*3/2))
	return trial.Run() == nil
}
