package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/study/verify"
)

// verify compares the scene on show with the CPU reference, from its start. The show then goes on where it was.
func (p *page) verify(steps int64) {
	var (
		r   verify.Report
		err error
	)
	p.work("Comparing every bit with the CPU", func(ctx context.Context) { r, err = p.compare(ctx, steps) })
	switch hashes := fmt.Sprintf("\n\nGPU  %s\nCPU  %s", r.GPUHash, r.CPUHash); {
	case errors.Is(err, context.Canceled):
		p.show.Tell(fmt.Sprintf("stopped, with no difference in %s", msg.Many(int(r.Steps), "step")))
	case err != nil:
		p.shell.report(report{Title: "This cannot be compared", Text: explain(err), Failed: true})
	case r.Match:
		what := msg.Many(r.Agents, "agent")
		if p.run.Scene().HasTrail() {
			what += " and " + msg.Many(int(r.Cells), "cell")
		}
		p.shell.report(report{Title: "Every bit matches", Text: fmt.Sprintf("%s and the CPU agree on all %s of %s, after each of %s.%s",
			r.Renderer, what, r.Scene, msg.Many(int(r.Steps), "step"), hashes)})
	default:
		p.shell.report(report{Title: "The GPU differs from the CPU", Failed: true, Text: fmt.Sprintf(
			"On %s, %s. Runs on it will not replay elsewhere. Update the browser and the GPU's driver, or try another browser.%s", r.Renderer, r.Difference, hashes)})
	}
}

func (p *page) compare(ctx context.Context, steps int64) (verify.Report, error) {
	source, err := p.current()
	if err != nil {
		return verify.Report{}, err
	}
	show, err := runner.Prepare(source, runner.Changes{}, scene.FullHD)
	if err != nil {
		return verify.Report{}, err
	}
	pair, err := verify.New(show, runner.Options{Device: p.device, Warn: say, Progress: p.shell.progress})
	if err != nil {
		return verify.Report{}, err
	}
	defer pair.Close()
	return pair.Run(ctx, steps)
}

// record renders a film frame by frame, on a runner of its own, so the show then goes on where it was.
func (p *page) record(r request) {
	spec := video.Spec{Path: "throng-" + time.Now().Format("20060102-150405") + ".mp4", Rate: video.Rate{Frames: r.Rate, Seconds: 1}}
	size := p.run.PictureSize()
	scale := float64(cmp.Or(r.Height, size.Height)) / float64(size.Height)
	even := func(side int) int { return 2 * max(1, int(math.Round(float64(side)*scale/2))) }
	spec.Width, spec.Height = even(size.Width), even(size.Height)

	var frames int
	err := files.CheckFilm(&spec)
	if err == nil {
		p.work("Recording", func(ctx context.Context) { frames, err = p.film(ctx, spec, r) })
	}
	if err == nil || errors.Is(err, context.Canceled) && frames > 0 {
		p.show.Tell(fmt.Sprintf("saved %s: %s of %d×%d", spec.Path, msg.Many(frames, "frame"), spec.Width, spec.Height))
	} else if !errors.Is(err, context.Canceled) {
		p.shell.report(report{Title: "This cannot be recorded", Text: explain(err), Failed: true})
	}
}

func (p *page) film(ctx context.Context, spec video.Spec, r request) (frames int, err error) {
	var source *files.Source
	length := runner.Length{Frames: max(1, int(math.Round(r.Value*spec.Rate.PerSecond())))}
	if r.Name == "take" {
		source, err = copyOf(p.run.History.Script(slices.Collect(p.run.Pending())...))
		length = runner.Length{LastStep: max(p.run.Step(), p.run.Show().Script.Length())}
	} else {
		source, err = p.checkpoint()
	}
	if err != nil {
		return 0, err
	}
	run, err := p.start(source, runner.Changes{}, scene.FullHD, p.show.Warn)
	if err != nil {
		return 0, err
	}
	defer run.Close()
	if err := run.Seek(ctx); err != nil {
		return 0, err
	}
	return run.Record(ctx, spec, length)
}

// checkpoint returns the present moment.
func (p *page) checkpoint() (*files.Source, error) {
	path := filepath.Join(os.TempDir(), "now.throng")
	defer func() { _ = os.Remove(path) }()
	if err := p.run.Save(path, true, runner.Print{}); err != nil {
		return nil, err
	}
	return files.Open(path)
}
