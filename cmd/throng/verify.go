package main

import (
	"context"
	"fmt"
	"image/png"
	"io"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/study/verify"
)

type verifyFlags struct {
	sceneFlags
	steps     count
	all, json bool
	diff      string
}

// verdict is the JSON of verify. With --all, it is that of the last scene compared, which is the first that differs if any does.
type verdict struct {
	verify.Report
	Scenes []verify.Report `json:"scenes,omitempty"`
}

func verifyCommand() *cobra.Command {
	f := new(verifyFlags)
	cmd := sceneCommand("verify [SCENE]", "Run the GPU and the CPU reference side by side, and compare every bit", &f.sceneFlags, f.verify)
	cmd.Flags().Var(&f.steps, "steps", "how many steps to compare (default 100, or a take's length)")
	cmd.Flags().BoolVar(&f.all, "all", false, "compare every preset, scaled down")
	cmd.Flags().StringVar(&f.diff, "diff", "", "draw the GPU, the CPU and their difference in a PNG `FILE`")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	f.takeAudio(audioDrives)
	cmd.Flags().Lookup("backend").Hidden = true
	return cmd
}

func (f *verifyFlags) verify(ctx context.Context, name string) error {
	shows, err := f.shows(name)
	if err != nil {
		return err
	}
	if err := f.checkOutput("--diff", f.diff, ".png"); err != nil {
		return err
	}
	f.backend = backend{given: true}
	var v verdict
	err = f.headless(true, func(o runner.Options) (err error) {
		for i, show := range shows {
			if v.Report, err = f.compare(ctx, show, o, i == len(shows)-1); err != nil {
				return err
			}
			if f.all {
				v.Scenes = append(v.Scenes, v.Report)
			}
			if err := f.print(v.Report); err != nil || !v.Match {
				return err
			}
		}
		return nil
	})
	if err == nil && f.json {
		err = resultJSON(v)
	}
	if err == nil && !v.Match {
		err = fmt.Errorf("%s differs from the CPU reference on %s; update its driver, and report this with the output of throng doctor", v.Renderer, v.Scene)
	}
	return err
}

func (f *verifyFlags) shows(name string) (shows []*runner.Show, err error) {
	if !f.all {
		show, err := f.open(name, scene.FullHD)
		return []*runner.Show{show}, err
	}
	if f.cmd.Flags().NArg() > 0 {
		return nil, msg.Inputf("--all compares the presets; leave out %s, or leave out --all", name)
	}
	changes, err := f.changes()
	if err != nil {
		return nil, err
	}
	for _, preset := range scene.Presets() {
		show, err := runner.Miniature(preset.Name, changes)
		if err != nil {
			return nil, err
		}
		shows = append(shows, show)
	}
	return shows, nil
}

func (f *verifyFlags) compare(ctx context.Context, show *runner.Show, o runner.Options, last bool) (verify.Report, error) {
	pair, err := verify.New(show, o)
	if err != nil {
		return verify.Report{}, err
	}
	defer pair.Close()
	steps := show.Remaining(100)
	if f.all || show.Checkpoint != nil {
		steps = 100
	}
	report, err := pair.Run(ctx, f.steps.or(steps))
	if err != nil || f.diff == "" || report.Match && !last {
		return report, err
	}
	picture, err := pair.Picture(report)
	if err != nil {
		return report, err
	}
	return report, output.Save(f.diff, f.force, func(w io.Writer) error { return png.Encode(w, picture) })
}

func (f *verifyFlags) print(r verify.Report) error {
	switch {
	case f.json:
		return nil
	case !r.Match:
		return result("%s: %s agents and %s cells differ\n%s\n", r.Scene, msg.Count(r.AgentsDiffering), msg.Count(r.CellsDiffering), r.Difference)
	case f.all:
		return result("%-14s no difference in %d steps  %s\n", r.Scene, r.Steps, r.GPUHash)
	default:
		return result("%s: no difference in %s agents and %s cells, after each of %s steps\nstate %s, on %s and on the CPU\n",
			r.Scene, msg.Count(r.Agents), msg.Count(r.Cells), msg.Count(r.Steps), r.GPUHash, r.Renderer)
	}
}
