package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/chart"
	"github.com/throng/throng/internal/study/evacuate"
)

type evacuateFlags struct {
	sceneFlags
	runs                           count
	json                           bool
	planCheck, plot, flow, density string
	trajectories, people           string
}

func evacuateCommand() *cobra.Command {
	f := &evacuateFlags{runs: count{n: 1, least: 1}}
	cmd := sceneCommand("evacuate SCENE", "Run a crowd until all are out", &f.sceneFlags, f.evacuate)
	flags := cmd.Flags()
	flags.Var(&f.runs, "runs", "how many seeds to run, from the scene's own up")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	flags.StringVar(&f.planCheck, "plan-check", "", "first draw the plan as it was read, in a PNG or SVG `FILE`")
	flags.StringVar(&f.plot, "plot", "", "draw the people inside against time in a PNG or SVG `FILE`")
	flags.StringVar(&f.flow, "flow", "", "draw the count across each line, or else at each exit, in a PNG or SVG `FILE`")
	flags.StringVar(&f.density, "density", "", "draw the peak density in a PNG or SVG `FILE`")
	flags.StringVar(&f.trajectories, "trajectories", "", "write everyone's place, ten times a second, to a CSV `FILE`, or to a .txt for PedPy")
	flags.StringVar(&f.people, "people", "", "write each person's exit and time to a CSV `FILE`")
	return cmd
}

func (f *evacuateFlags) check(show *runner.Show) error {
	switch script := show.Script; {
	case f.cmd.Flags().NArg() == 0:
		return msg.Inputf("evacuate needs a scene; try throng evacuate room")
	case script.Scene.Model != scene.Crowd:
		return msg.Inputf(`evacuate needs a scene with model = "crowd", and %s is %s; try throng evacuate room`, script.Name, script.Scene.Model)
	case show.IsMoment && f.runs.n > 1:
		return msg.Inputf("%s is a moment of one run; for --runs, name its scene file", script.Name)
	}
	type out struct {
		flag, path string
		extensions []string
	}
	drawn := []string{".png", ".svg"}
	outs := []out{{"--plan-check", f.planCheck, drawn}, {"--plot", f.plot, drawn}, {"--flow", f.flow, drawn}, {"--density", f.density, drawn}, {"--people", f.people, []string{".csv"}}}
	for run := int64(1); run == 1 || run <= f.runs.n && f.isForPedPy(); run++ {
		outs = append(outs, out{"--trajectories", f.trajectoriesOf(run), []string{".csv", ".txt"}})
	}
	for i, o := range outs {
		for _, earlier := range outs[:min(i, 5)] {
			if o.path != "" && filepath.Clean(o.path) == filepath.Clean(earlier.path) {
				return msg.Inputf("%s and %s both name %s; give each a file of its own", earlier.flag, o.flag, o.path)
			}
		}
		if err := f.checkOutput(o.flag, o.path, o.extensions...); err != nil {
			return err
		}
	}
	return nil
}

func (f *evacuateFlags) isForPedPy() bool { return output.Extension(f.trajectories) == ".txt" }

// trajectoriesOf is the file for a run, counted from 1. PedPy's format holds one run, so several are numbered.
func (f *evacuateFlags) trajectoriesOf(run int64) string {
	if extension := filepath.Ext(f.trajectories); f.isForPedPy() && f.runs.n > 1 {
		return fmt.Sprint(strings.TrimSuffix(f.trajectories, extension), "-", run, extension)
	}
	return f.trajectories
}

func (f *evacuateFlags) evacuate(ctx context.Context, name string) error {
	show, err := f.open(name, scene.FullHD)
	if err == nil {
		err = f.check(show)
	}
	if err == nil && f.planCheck != "" {
		err = f.checkPlan(show)
	}
	if err != nil {
		return err
	}
	var s study
	if err := f.headless(false, func(o runner.Options) error { return f.runAll(ctx, &s, show, o) }); err != nil || s.runs == nil {
		return cmp.Or(err, s.unsaved)
	}
	report := evacuate.Summarise(show.Script.Name, s.crowd, s.runs)
	err = errors.Join(s.unsaved, f.print(report),
		f.saveChart(f.plot, func() chart.Chart { return chart.Inside(report) }),
		f.saveChart(f.flow, func() chart.Chart { return chart.Flow(report, s.runs) }),
		f.saveChart(f.density, func() chart.Chart { return chart.Density(report.Scene, s.crowd, &s.density) }))
	if f.people != "" {
		err = errors.Join(err, output.Save(f.people, f.force, func(w io.Writer) error { return evacuate.WritePeople(w, report) }))
	}
	if len(report.Jams) > 0 && err == nil {
		err = fmt.Errorf("%s; open or widen the way there, or lower species.radius", strings.Join(report.Jams, "\n        "))
	}
	return err
}

// checkPlan needs no run, so it also shows a plan that is then refused.
func (f *evacuateFlags) checkPlan(show *runner.Show) error {
	opening, err := player.OpeningRules(show.Script)
	if crowd, ok := opening.(*rules.Crowd); ok && err == nil {
		return f.saveChart(f.planCheck, func() chart.Chart { return chart.Plan(show.Script.Name, crowd) })
	}
	return err
}

func (f *evacuateFlags) saveChart(path string, draw func() chart.Chart) error {
	if path == "" {
		return nil
	}
	return output.Save(path, f.force, func(w io.Writer) error { return draw().Write(w, output.Extension(path)) })
}

// study is the runs so far.
type study struct {
	crowd   *rules.Crowd // at the start of the first
	runs    []evacuate.Run
	density measure.Density
	// unsaved is why trajectories are missing, though their runs ended.
	unsaved error
}

func (f *evacuateFlags) runAll(ctx context.Context, s *study, show *runner.Show, o runner.Options) (err error) {
	advance, out := progress("people out", f.runs.n*int64(show.Script.Scene.Agents())), 0
	observers := []evacuate.Observer{func(now evacuate.Sight) error {
		for gone := len(s.runs)*len(now.People) + now.Out(); out < gone; out++ {
			advance()
		}
		s.crowd = cmp.Or(s.crowd, now.Crowd)
		return nil
	}}
	if f.density != "" {
		observers = append(observers, evacuate.Densities(&s.density))
	}
	var said []string
	o.Warn = func(message string) { // once, and not for each run
		if !slices.Contains(said, message) {
			said = append(said, message)
			warn(message)
		}
	}
	// runUntil does the runs up to a number. It writes their trajectories to w, unless that is nil.
	runUntil := func(last int64, w io.Writer) error {
		for i := int64(len(s.runs)); i < last && err == nil; i++ {
			all := observers
			if f.isForPedPy() {
				all = append(all, evacuate.PedPyTrajectories(w))
			} else if w != nil {
				all = append(all, evacuate.Trajectories(w, int(i+1)))
			}
			var run evacuate.Run
			if run, err = evacuateOnce(ctx, show.Reseeded(i), o, all); err == nil {
				s.runs = append(s.runs, run)
			}
		}
		return err
	}
	if f.trajectories == "" {
		return runUntil(f.runs.n, nil)
	}
	for last := int64(0); last < f.runs.n && s.unsaved == nil; {
		if last++; !f.isForPedPy() {
			last = f.runs.n
		}
		s.unsaved = output.Save(f.trajectoriesOf(last), f.force, func(w io.Writer) error { return runUntil(last, w) })
	}
	return err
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
	return result("%s", r.Text())
}
