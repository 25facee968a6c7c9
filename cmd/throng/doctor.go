package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/video"
	"github.com/throng/throng/internal/words"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Show the renderer, its limits and ffmpeg, and what to do about anything missing", Args: atMost(0),
		RunE: func(*cobra.Command, []string) error { return doctor() },
	}
}

func doctor() error {
	text := ""
	line := func(topic, format string, args ...any) {
		text += fmt.Sprintf("%-9s %s\n", topic, fmt.Sprintf(format, args...))
	}
	line("throng", "%s", version())

	d, noGL := device.Open()
	if noGL != nil {
		line("renderer", "none: %v", noGL)
	} else {
		defer d.Close()
		line("renderer", "%s", d.Renderer)
		if d.Software {
			line("", "This runs on the CPU: exact, but slow. Install your GPU's driver for speed.")
		}
		line("OpenGL", "%s", d.Version)
		l := d.Limits
		line("limits", "%s in a buffer: %s Physarum agents", words.Bytes(l.StorageBytes), words.Count(min(l.StorageBytes/8, l.Texels, scene.MaxAgents)))
		line("", "%s cells over all species, and pictures %s on a side", words.Count(l.Texels), words.Count(min(l.TextureSide, scene.MaxSide)))
	}
	if free := host.FreeMemory(); free > 0 {
		line("memory", "%s free", words.Bytes(free))
	}
	if host.HasDisplay() {
		line("display", "yes")
	} else {
		line("display", "none, so run cannot open a window; every other command works")
	}
	switch version, missing, err := video.Encoders(); {
	case err != nil:
		line("ffmpeg", "%v", err)
	case len(missing) > 0:
		line("ffmpeg", "%s, which cannot write %s; install a full build for that", version, strings.Join(missing, " "))
	default:
		line("ffmpeg", "%s", version)
	}

	if err := result("%s", text); err != nil || noGL == nil {
		return err
	}
	return errors.New("without OpenGL 4.3, only --backend cpu with data outputs works")
}
