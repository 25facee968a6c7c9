package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
)

type evacuateFlags struct {
	sceneFlags
	runs                        count
	json                        bool
	plot, density, trajectories string
}

func evacuateCommand() *cobra.Command {
	f := &evacuateFlags{runs: count{n: 1, least: 1}}
	cmd := sceneCommand("evacuate SCENE", "Run a crowd until all are out", &f.sceneFlags, f.evacuate)
	flags := cmd.Flags()
	flags.Var(&f.runs, "runs", "how many seeds to run, from the scene's own up")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	flags.StringVar(&f.plot, "plot", "", "draw the people inside against time in a PNG `FILE`")
	flags.StringVar(&f.density, "density", "", "draw the peak density in a PNG `FILE`")
	flags.StringVar(&f.trajectories, "trajectories", "", "write everyone's place, ten times a second, to a CSV `FILE`")
	return cmd
}

func (f *evacuateFlags) check(show *runner.Show) error {
	switch script := show.Script; {
	case f.cmd.Flags().NArg() == 0:
		return msg.Inputf("evacuate needs a scene; try throng evacuate room")
	case f.plot != "" && filepath.Clean(f.plot) == filepath.Clean(f.density):
		return msg.Inputf("--plot and --density both name %s; give each a file of its own", f.plot)
	case script.Scene.Model != scene.Crowd:
		return msg.Inputf(`evacuate needs a scene with model = "crowd", and %s is %s; try throng evacuate room`, script.Name, script.Scene.Model)
	case show.IsMoment && f.runs.n > 1:
		return msg.Inputf("%s is a moment of one run; for --runs, name its scene file", script.Name)
	}
	for _, out := range [][3]string{{f.plot, ".png", "--plot"}, {f.density, ".png", "--density"}, {f.trajectories, ".csv", "--trajectories"}} {
		if err := f.checkOutput(out[2], out[0], out[1]); err != nil {
			return err
		}
	}
	return nil
}

func (f *evacuateFlags) evacuate(ctx context.Context, name string) error {
	show, err := f.open(name, scene.FullHD)
	if err == nil {
		err = f.check(show)
	}
	if err != nil {
		return err
	}
	var (
		observers []evacuate.Observer
		density   evacuate.DensityMap
		crowd     *rules.Crowd
		runs      []evacuate.Run
		unsaved   error
	)
	if f.density != "" {
		observers = append(observers, density.Observe)
	}
	if f.trajectories == "" {
		crowd, runs, err = f.runAll(ctx, show, observers)
	} else {
		unsaved = output.Save(f.trajectories, f.force, func(w io.Writer) error {
			crowd, runs, err = f.runAll(ctx, show, append(observers, evacuate.Trajectories(w)))
			return err
		})
	}
	if err != nil || runs == nil {
		return cmp.Or(err, unsaved)
	}

	report := evacuate.Summarise(show.Script.Name, crowd, runs)
	err = errors.Join(unsaved, f.print(report))
	if f.plot != "" {
		err = errors.Join(err, f.savePNG(f.plot, evacuate.Plot(report, runs)))
	}
	if f.density != "" {
		err = errors.Join(err, f.savePNG(f.density, density.Picture(report.Scene, crowd)))
	}
	if len(report.Jams) > 0 && err == nil {
		err = fmt.Errorf("%s; open or widen the way there, or lower species.radius", strings.Join(report.Jams, "\n        "))
	}
	return err
}

func (f *evacuateFlags) runAll(ctx context.Context, show *runner.Show, observers []evacuate.Observer) (crowd *rules.Crowd, runs []evacuate.Run, err error) {
	err = f.headless(false, func(o runner.Options) error {
		advance, out := progress("people out", f.runs.n*int64(show.Script.Scene.Agents())), 0
		observers = append(observers, func(_ float64, c *rules.Crowd, people []rules.Boid) error {
			gone := len(runs) * len(people)
			for _, p := range people {
				gone += int(uint32(p.Species) >> 31)
			}
			for ; out < gone; out++ {
				advance()
			}
			crowd = cmp.Or(crowd, c)
			return nil
		})
		for i := range f.runs.n {
			run, err := evacuateOnce(ctx, show.Reseeded(i), o, observers)
			if err != nil {
				return err
			}
			runs = append(runs, run)
		}
		return nil
	})
	return crowd, runs, err
}

func evacuateOnce(ctx context.Context, show *runner.Show, o runner.Options, observers []evacuate.Observer) (evacuate.Run, error) {
	r, err := runner.New(show, o)
	if err != nil {
		return evacuate.Run{}, err
	}
	defer r.Close()
	if err := r.Seek(ctx); err != nil {
		return evacuate.Run{}, err
	}
	return evacuate.UntilOut(ctx, r, observers...)
}

func (f *evacuateFlags) print(r evacuate.Report) error {
	if f.json {
		return resultJSON(r)
	}
	text := fmt.Sprintf("%s: %s of %s people out in %.1f s", r.Scene, msg.Count(r.Evacuated), msg.Count(r.People), r.Seconds)
	if r.Runs > 1 {
		runs := fmt.Sprint(r.Runs, " runs")
		if ended := r.Runs - len(r.Jams); ended > 0 && ended < r.Runs {
			runs = fmt.Sprintf("the %d of %s that did not jam", ended, runs)
		}
		text += fmt.Sprintf(", the mean of %s\nstandard deviation %.1f s, 95th percentile %.1f s", runs, r.Deviation, r.P95)
	}
	text += fmt.Sprintf("\n\n%-5s %-18s %9s %10s\n", "exit", "at (m)", "people", "people/s")
	for i, e := range r.Exits {
		text += fmt.Sprintf("%-5d %-18s %9.1f %10.2f\n", i+1, fmt.Sprintf("%.1f, %.1f", e.X, e.Y), e.People, e.Flow)
	}
	return result("%s", text)
}

func (f *sceneFlags) savePNG(path string, picture image.Image) error {
	return output.Save(path, f.force, func(w io.Writer) error { return png.Encode(w, picture) })
}
