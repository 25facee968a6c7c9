package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/study/bench"
)

type benchFlags struct {
	sceneFlags
	warmup, steps count
	json          bool
}

func benchCommand() *cobra.Command {
	f := &benchFlags{warmup: count{n: 128}, steps: count{n: 64, least: 1}}
	cmd := sceneCommand("bench [SCENE]", "Time the steps, and each pass", &f.sceneFlags, f.bench)
	cmd.Flags().Var(&f.warmup, "warmup", "untimed steps, in which the pattern grows")
	cmd.Flags().Var(&f.steps, "steps", "timed steps")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *benchFlags) bench(ctx context.Context, name string) error {
	show, err := f.open(name, scene.FullHD)
	if err != nil {
		return err
	}
	return f.withRunner(show, false, func(r *runner.Runner) error {
		if err := r.Seek(ctx); err != nil {
			return err
		}
		if err := r.Run(ctx, "warming up", f.warmup.n); err != nil {
			return err
		}
		t, err := bench.Run(ctx, r, f.steps.n)
		switch {
		case err != nil:
			return err
		case f.json:
			return resultJSON(t)
		default:
			return result("%s", describeTiming(t))
		}
	})
}

func describeTiming(t bench.Timing) string {
	text := fmt.Sprintf("%s: %s agents on %s\n%.3f ms a step, %.1f million agent steps a second\n",
		t.Scene, msg.Count(t.Agents), t.Renderer, t.MsPerStep, float64(t.Agents)/t.MsPerStep/1000)
	if len(t.Passes) > 0 {
		text += fmt.Sprintf("\n%-16s %10s %8s %10s\n", "pass", "ms a step", "GB/s", "of a copy")
		for _, p := range t.Passes {
			text += fmt.Sprintf("%-16s %10.3f %8.1f %9.0f%%\n", p.Name, p.MsPerStep, p.Rate, 100*p.Rate/t.CopyRate)
		}
		text += fmt.Sprintf("\nA plain copy moves %.1f GB/s. Drawing a 1920×1080 frame takes %.3f ms.\n", t.CopyRate, t.MsPerFrame)
		text += fmt.Sprintf("\n%-16s %10s\n", "pass", "ms a frame")
		for _, p := range t.FramePasses {
			text += fmt.Sprintf("%-16s %10.3f\n", p.Name, p.MsPerFrame)
		}
		text += "\n"
	}
	return text + "state " + t.StateHash + "\n"
}
