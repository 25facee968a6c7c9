package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

type renderFlags struct {
	sceneFlags
	steps   count
	outputs []string
	picture pictureSize
	depth   bitDepth
	dpi     resolution
}

func renderCommand() *cobra.Command {
	f := new(renderFlags)
	cmd := sceneCommand("render [SCENE] --steps N -o FILE...", "Save the state after some steps, as a picture, data or a checkpoint", &f.sceneFlags, f.render)
	cmd.Flags().Var(&f.steps, "steps", "how many more steps to do (default 600, a take's length, or 0 for a PNG or checkpoint)")
	cmd.Flags().StringArrayVarP(&f.outputs, "output", "o", nil, "a "+files.StillExtensions()+" `FILE`; repeats")
	cmd.Flags().Var(&f.picture, "output-size", outputSizeHelp)
	cmd.Flags().Var(&f.depth, "depth", "the bits in each channel of a PNG (default 8)")
	cmd.Flags().Var(&f.dpi, "dpi", "a PNG's pixels to an inch of paper, such as 300")
	f.takeAudio(audioDrives)
	return cmd
}

func (f *renderFlags) render(ctx context.Context, name string) error {
	if len(f.outputs) == 0 {
		return msg.Inputf("render needs a file to write; add -o and a name that ends in %s", files.StillExtensions())
	}
	show, err := f.open(name, scene.FullHD)
	if err != nil {
		return err
	}
	slices.SortFunc(f.outputs, func(a, b string) int { return strings.Compare(filepath.Clean(a), filepath.Clean(b)) })
	f.outputs = slices.CompactFunc(f.outputs, func(a, b string) bool { return filepath.Clean(a) == filepath.Clean(b) })
	steps := f.steps.or(show.Remaining(runner.StillSteps))
	for _, path := range f.outputs {
		if err := files.CheckStill(path, player.SceneAt(show.Script, show.Step+steps), f.force); err != nil {
			return err
		}
	}
	pictures := slices.ContainsFunc(f.outputs, func(path string) bool { return files.FormatOf(path).NeedsPicture })
	for _, flag := range []string{"depth", "dpi"} {
		if f.cmd.Flags().Changed(flag) && !pictures {
			return msg.Inputf("--%s is for a PNG, and no output is one; add -o picture.png, or leave the flag out", flag)
		}
	}
	return f.withRunner(show, pictures, func(r *runner.Runner) error {
		if err := r.Seek(ctx); err != nil {
			return err
		}
		if err := r.Run(ctx, "simulating", steps); err != nil {
			return err
		}
		p := runner.Print{Size: f.picture.or(r.PictureSize()), Depth: int(f.depth), DPI: float64(f.dpi)}
		var failures error // one file's failure is no reason to lose the others
		for _, path := range f.outputs {
			failures = errors.Join(failures, r.Save(path, f.force, p))
		}
		return failures
	})
}

const outputSizeHelp = "the picture's size (default the world's for slime, --size for a flat flock, and otherwise up to 1920x1080)"
