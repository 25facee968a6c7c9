package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/player"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/store"
	"github.com/throng/throng/internal/studio"
)

type renderFlags struct {
	sceneFlags
	steps   count
	outputs []string
	picture pictureSize
}

func renderCommand() *cobra.Command {
	f := new(renderFlags)
	cmd := sceneCommand("render [SCENE] --steps N -o FILE...", "Save the state after some steps, as a picture, data or a checkpoint", &f.sceneFlags, f.render)
	cmd.Flags().Var(&f.steps, "steps", "how many more steps to do (default 600, a take's length, or 0 for a PNG or checkpoint)")
	cmd.Flags().StringArrayVarP(&f.outputs, "output", "o", nil, "a .png, .npy, .csv or .throng `FILE`; repeats")
	cmd.Flags().Var(&f.picture, "output-size", "the picture's size (default the world's)")
	return cmd
}

func (f *renderFlags) render(ctx context.Context, name string) error {
	if len(f.outputs) == 0 {
		return fault.Inputf("render needs a file to write; add -o picture.png, or a .npy, .csv or .throng")
	}
	show, err := f.open(name, scene.FullHD)
	if err != nil {
		return err
	}
	steps := f.steps.or(remaining(show, 600))
	for _, path := range f.outputs {
		if err := studio.CheckStill(path, player.SceneAt(show.Script, show.Step+steps), f.force); err != nil {
			return err
		}
	}
	pictures := slices.ContainsFunc(f.outputs, func(path string) bool { return store.Extension(path) == ".png" })
	return f.inStudio(show, pictures, func(s *studio.Studio) error {
		if err := s.Cue(ctx); err != nil {
			return err
		}
		if err := s.Run(ctx, "simulating", steps); err != nil {
			return err
		}
		for _, path := range f.outputs {
			if err := s.Save(path, f.picture.or(s.PictureSize())); err != nil {
				return err
			}
		}
		return nil
	})
}
