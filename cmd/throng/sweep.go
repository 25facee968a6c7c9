package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/study/sweep"
)

type sweepFlags struct {
	sceneFlags
	output, sheet, plot string
	varied, plotted     []string
	seeds, steps        count
	part                share
}

func sweepCommand() *cobra.Command {
	f := &sweepFlags{seeds: count{least: 1}}
	cmd := sceneCommand("sweep [SCENE] --vary KEY=A,B,C -o TABLE.csv", "Run a scene for every combination of some keys and seeds, and measure each", &f.sceneFlags, f.sweep)
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the table, a .csv `FILE`; the same command goes on with one that is unfinished")
	flags.StringArrayVar(&f.varied, "vary", nil, "a key and its values, as `KEY=A,B,C` or KEY=FROM:TO:STEP; repeats")
	flags.Var(&f.seeds, "seeds", "how many seeds each combination runs, from the scene's own up (default 1)")
	flags.Var(&f.steps, "steps", "how many steps each run does (default 600, a timeline's length, or until a crowd is out)")
	flags.StringVar(&f.sheet, "sheet", "", "draw a contact sheet, with a tile for each combination, in a .png `FILE`")
	flags.StringVar(&f.plot, "plot", "", "plot the measures against the first key, with their spread over the seeds, in a .png or .svg `FILE`")
	flags.StringArrayVar(&f.plotted, "plot-measure", nil, "plot only the measure that has this `NAME`; repeats")
	flags.Var(&f.part, "part", "do only the Ith of N shares of the runs, from 1, for throng join")
	return cmd
}

func (f *sweepFlags) sweep(ctx context.Context, name string) error {
	switch {
	case f.output == "":
		return msg.Inputf("sweep needs a table to write; add -o table.csv")
	case f.plot == "" && f.plotted != nil:
		return msg.Inputf("--plot-measure chooses what a plot shows; add --plot plot.png")
	case f.plot != "" && filepath.Clean(f.plot) == filepath.Clean(f.sheet):
		return msg.Inputf("--plot and --sheet both name %s; give each a file of its own", f.plot)
	}
	err := cmp.Or(f.checkRepeatable(), checkExtension("sweep", f.output, ".csv"), checkExtension("--sheet", f.sheet, ".png"), checkExtension("--plot", f.plot, ".png", ".svg"))
	if err != nil {
		return err
	}
	source, changes, err := f.read(name)
	if err != nil {
		return err
	}
	plan, err := sweep.NewPlan(source, changes, f.varied, int(min(f.seeds.n, sweep.MostRuns+1)), f.steps.or(-1))
	if err != nil {
		return err
	}
	s := sweep.Sweep{
		Plan: plan, Part: cmp.Or(f.part.Part, part.Whole), Table: f.output, Sheet: f.sheet, Plot: f.plot, Plotted: f.plotted, Force: f.force, Command: commandLine(),
		CPU: f.backend.onCPU(), Open: func() (*device.Device, error) { return gl.OpenGPU(chosenGPU(f.cmd)) },
		Say: say, Progress: runsDone,
	}
	return s.Run(ctx)
}

// runsDone is progress that a batch job's log has too: there it is a line for each tenth.
func runsDone(total int) (advance func()) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return progress("runs", int64(total))
	}
	done := 0
	return func() {
		if done++; done < total && done*10/total > (done-1)*10/total {
			say("%s of %s done", msg.Count(done), msg.Many(total, "run"))
		}
	}
}
