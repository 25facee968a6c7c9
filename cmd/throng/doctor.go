package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/midi"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sound"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Show the GPUs, the renderer, its limits, ffmpeg, and sound and MIDI inputs, and what to do about anything missing", Args: atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return doctor(chosenGPU(cmd)) },
	}
}

func doctor(gpu int) error {
	text := ""
	line := func(topic, format string, args ...any) {
		text += fmt.Sprintf("%-9s %s\n", topic, fmt.Sprintf(format, args...))
	}
	line("throng", "%s", version())

	gpus := gl.GPUs()
	d, noGL := gl.OpenGPU(gpu)
	if msg.IsInput(noGL) {
		return noGL
	}
	for i, name := range gpus {
		if noGL == nil && d.GPU == i+1 {
			name += ", in use"
		}
		line(fmt.Sprint("GPU ", i+1), "%s", name)
	}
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
		line("limits", "%s texels in a buffer: %s Physarum agents, if memory allows", msg.Count(l.Texels), msg.Round(min(l.Texels, scene.MaxAgents)))
		line("", "as many cells over all species, and pictures %s on a side", msg.Count(min(l.TextureSide, scene.MaxSide)))
	}
	if free := host.FreeMemory(); free > 0 {
		line("memory", "%s free", msg.Bytes(free))
	}
	if !gl.Built {
		line("display", "not used by this build")
	} else if host.HasDisplay() {
		line("display", "yes")
	} else {
		line("display", "none, so run cannot open a window; every other command works")
	}
	line("ffmpeg", "%s", describeFFmpeg())
	list := func(topic string, find func() ([]string, error)) {
		names, err := find()
		if err != nil {
			names = []string{"none: " + err.Error()}
		} else if names == nil {
			names = []string{"none is plugged in"}
		}
		for _, name := range names {
			line(topic, "%s", name)
			topic = ""
		}
	}
	list("sound in", sound.Inputs)
	list("MIDI in", midi.Ports)

	if err := result("%s", text); err != nil || noGL == nil {
		return err
	}
	return errors.New("without OpenGL 4.3, only data, checkpoints and evacuation reports can be made, with --backend cpu")
}

func describeFFmpeg() string {
	found, err := video.FindFFmpeg()
	if err != nil {
		return err.Error()
	}
	var missing []string
	for _, format := range files.Formats() {
		if found.Lacks(format.Film) {
			missing = append(missing, format.Extension)
		}
	}
	text := found.Version + ", with no hardware encoder that works"
	if hardware := found.Hardware(); hardware != "" {
		text = found.Version + ", with the hardware encoder " + hardware
	}
	if missing == nil {
		return text
	}
	return fmt.Sprintf("%s; it cannot write %s, so install a full build for that", text, msg.Or(missing))
}
