package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/study/explore"
	"github.com/throng/throng/internal/study/sheet"
)

type exploreFlags struct {
	sceneFlags
	output             string
	count, steps, dice count
	strength           float64
	locks              []string
}

func exploreCommand() *cobra.Command {
	f := &exploreFlags{count: count{least: 1}}
	cmd := sceneCommand("explore [SCENE] -o SHEET.png", "Make a contact sheet of a scene's mutations, and save each as a scene", &f.sceneFlags, f.explore)
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the sheet, a .png `FILE`; the scenes go beside it, as sheet-01.toml and so on")
	flags.Var(&f.count, "count", "how many mutations (default 15)")
	flags.Float64Var(&f.strength, "strength", scene.MildMutation, "how far they stray, an `X` of more than 0 and at most 1")
	flags.StringArrayVar(&f.locks, "lock", nil, "a `KEY` or a table that stays as it is: trail.keep, species.2, look; repeats")
	flags.Var(&f.steps, "steps", "how many steps each runs (default 600, or a timeline's length)")
	flags.Var(&f.dice, "dice", "which mutations: another number gives another sheet (default the scene's seed)")
	return cmd
}

func (f *exploreFlags) explore(ctx context.Context, name string) error {
	switch {
	case f.output == "":
		return msg.Inputf("explore needs a sheet to write; add -o sheet.png")
	case f.count.n > sheet.MostTiles:
		return msg.Inputf("a sheet holds at most %d mutations; lower --count, and make more sheets with --dice", sheet.MostTiles)
	case !(f.strength > 0 && f.strength <= 1):
		return msg.Inputf("--strength must be more than 0 and at most 1, not %g; %g is mild, and %g bold", f.strength, scene.MildMutation, scene.BoldMutation)
	}
	if err := f.checkOutput("explore", f.output, ".png"); err != nil {
		return err
	}
	show, err := f.open(name, scene.FullHD)
	if err != nil {
		return err
	}
	parent := player.SceneAt(show.Script, show.Step)
	study := explore.Study{
		Mutation: scene.Mutation{Dice: f.dice.or(parent.Seed), Strength: f.strength, Locks: f.locks},
		Path:     f.output, Count: int(f.count.or(15)), Steps: f.steps.or(-1), Force: f.force,
	}
	if err := study.Check(parent); err != nil {
		return msg.Inputf("--lock: %w", err)
	}
	if err := study.CheckFiles(); err != nil {
		return err
	}
	if err := f.headless(true, func(o runner.Options) error { return study.Run(ctx, show, o) }); err != nil {
		return err
	}
	scenes := study.ScenePath(1)
	if study.Count > 1 {
		scenes += " to " + study.ScenePath(study.Count)
	}
	say("wrote %s and %s; --dice %d gives another sheet", f.output, scenes, study.Dice+1)
	return nil
}
