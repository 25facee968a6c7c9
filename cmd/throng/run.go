package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/live"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

type runFlags struct {
	sceneFlags
	windowed, controls bool
	everyPixel         bool
	monitor            int
	slots              string
	record, take       string
	fps                frameRate
	quality            quality
	encoder            encoderWish
	steps              count
	cycle              duration
}

func runCommand() *cobra.Command {
	f := new(runFlags)
	cmd := sceneCommand("run [SCENE | FOLDER]", "Play a scene or a folder of them live, at full screen", &f.sceneFlags, f.run)
	flags := cmd.Flags()
	flags.BoolVar(&f.windowed, "windowed", false, "start in a window")
	flags.BoolVar(&f.controls, "controls", false, "put the panel, a preview and all messages in a second window, so that the show's stays clean")
	flags.BoolVar(&f.everyPixel, "every-pixel", false, "never draw at a lower resolution, however slow the machine")
	flags.IntVar(&f.monitor, "monitor", 1, "the monitor to use, `N` from 1, which is the primary")
	flags.StringVar(&f.record, "record", "", "record what is on screen to a video `FILE`, or - for Y4M on standard output")
	flags.Var(&f.fps, "fps", "frames a second in recordings (default 60, or 30 on a software renderer)")
	flags.Var(&f.quality, "quality", qualityHelp)
	flags.Var(&f.encoder, "encoder", "what encodes an .mp4: "+video.Wishes()+" (default hardware if it works)")
	flags.StringVar(&f.take, "take", "", "write the scene and every event to a .toml `FILE`, which replays exactly")
	flags.Var(&f.steps, "steps", "quit after this many steps")
	flags.Var(&f.cycle, "cycle", "morph to the next scene this often, such as 30s")
	flags.StringVar(&f.slots, "slots", "", "keep stored looks in this `FOLDER` (default throng/slots in your configuration folder)")
	f.takeInputs()
	return cmd
}

// slotFolder is empty if the user has named none, and has no configuration folder.
func (f *runFlags) slotFolder() string {
	if config, err := os.UserConfigDir(); f.slots == "" && err == nil {
		return filepath.Join(config, "throng", "slots")
	}
	return f.slots
}

func (f *runFlags) check(film video.Spec) error {
	if err := f.checkOutput("--take", f.take, ".toml"); err != nil {
		return err
	}
	if info, err := os.Stat(f.slots); err == nil && !info.IsDir() {
		return msg.Inputf("--slots takes a folder, and %s is a file; name a folder, which need not exist yet", f.slots)
	}
	if f.record == video.Stdout && term.IsTerminal(int(os.Stdout.Fd())) {
		return msg.Inputf("--record - writes raw video, and standard output is a terminal; pipe it to a player or an encoder")
	}
	if f.record != "" {
		return files.CheckFilm(&film)
	}
	if f.encoder.Wish != video.Fastest {
		return film.Trial.Wait()
	}
	return nil
}

// namesFolder is false for a preset, even if a folder has its name.
func namesFolder(name string) bool {
	_, noPreset := scene.FindPreset(name)
	info, err := os.Stat(name)
	return noPreset != nil && err == nil && info.IsDir()
}

func (f *runFlags) run(ctx context.Context, name string) error {
	film := video.Spec{Path: f.record, Rate: f.fps.Rate, Quality: int(f.quality), Trial: video.Try(f.encoder.Wish), Force: f.force}
	if err := f.check(film); err != nil {
		return err
	}
	// A mistake in the scene is reported first, since it would still be there once a display was found.
	screen := scene.FullHD
	monitor, noDisplay := window.FindMonitor(window.Options{Monitor: f.monitor, GPU: chosenGPU(f.cmd), Warn: warn})
	if noDisplay == nil {
		defer monitor.Close()
		screen = monitor.Size()
	}
	read := func(path string) (*runner.Show, error) { return f.open(path, screen) }
	var (
		show   *runner.Show
		folder []*runner.Show
		err    error
	)
	if !namesFolder(name) {
		show, err = read(name)
	} else if folder, err = live.ReadFolder(name, read, warn); err == nil {
		show = folder[0]
	}
	if err != nil {
		return f.deviceHint(name, err)
	}
	if noDisplay != nil {
		return noDisplay
	}
	devices, err := f.openDevices()
	if err != nil {
		return err
	}
	defer devices.Close()
	song, err := f.openSong(ctx)
	if err != nil {
		return err
	} else if song != nil {
		defer song.Close()
	}

	w, d, err := monitor.Open(!f.windowed, view.Size(show.Script.Scene))
	if err != nil {
		return err
	}
	defer d.Close()
	r, err := runner.New(show, runner.Options{Device: d, CPU: f.backend.onCPU(), Warn: warn, Progress: progress, Song: song})
	if err != nil {
		return err
	}
	defer r.Close()
	if err := r.Seek(ctx); errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
		return err
	}
	return live.Play(ctx, w, r, live.Options{
		Name: show.Script.Name, Screen: screen, Steps: f.steps.or(-1), Cycle: time.Duration(float64(f.cycle) * float64(time.Second)),
		Scale: f.scale, Take: f.take, Slots: f.slotFolder(),
		Film: film, Watch: show.Path,
		Reload: read, Folder: folder, Controls: f.controls, EveryPixel: f.everyPixel, Devices: devices,
		Say: func(message string) { say("%s", message) },
	})
}
