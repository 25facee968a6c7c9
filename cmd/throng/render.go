package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/study/series"
)

type renderFlags struct {
	sceneFlags
	steps, every      count
	outputs, measures []string
	picture           pictureSize
	depth             bitDepth
	dpi               resolution
}

func renderCommand() *cobra.Command {
	f := &renderFlags{every: count{least: 1}}
	cmd := sceneCommand("render [SCENE] --steps N -o FILE...", "Save the state after some steps, or every so many, as a picture, data or a checkpoint", &f.sceneFlags, f.render)
	flags := cmd.Flags()
	flags.Var(&f.steps, "steps", "how many more steps to do (default 600, a take's length, or 0 for a PNG or checkpoint)")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "a "+files.StillExtensions()+" `FILE`; repeats")
	flags.Var(&f.every, "every", "the steps between the files of an output such as f%05d.ply, and between rows of measures (default a hundredth of --steps, for those)")
	flags.StringArrayVar(&f.measures, "measure", nil, "write the model's measures over time to a .csv or .json `FILE`, or plot them in a .png or .svg; repeats")
	flags.Var(&f.picture, "output-size", outputSizeHelp)
	flags.Var(&f.depth, "depth", "the bits in each channel of a PNG (default 8)")
	flags.Var(&f.dpi, "dpi", "a PNG's pixels, or an SVG's cells, to an inch of paper, such as 300")
	f.takeAudio(audioDrives)
	return cmd
}

func (f *renderFlags) render(ctx context.Context, name string) error {
	if len(f.outputs)+len(f.measures) == 0 {
		return msg.Inputf("render needs a file to write; add -o and a name that ends in %s", files.StillExtensions())
	}
	show, err := f.open(name, scene.FullHD)
	if err != nil {
		return err
	}
	f.outputs, f.measures = distinct(f.outputs), distinct(f.measures)
	s := series.Series{Steps: f.steps.or(show.Remaining(runner.StillSteps)), Every: f.every.n, Tables: f.measures, Force: f.force}
	stills, draws, err := f.sortOutputs(show, &s)
	if err == nil {
		err = f.checkFlags()
	}
	if err == nil {
		err = f.checkFiles(s.Sequences, stills)
	}
	if err != nil {
		return err
	}
	if s.Every > s.Steps {
		warn(fmt.Sprintf("--every %d is more than the %s, so only the first moment is kept; give more --steps", s.Every, msg.Many(int(s.Steps), "step")))
	}
	return f.withRunner(show, draws, func(r *runner.Runner) error {
		if err := r.Seek(ctx); err != nil {
			return err
		}
		printOf := func() runner.Print {
			return runner.Print{Size: f.picture.or(r.PictureSize()), Depth: int(f.depth), DPI: float64(f.dpi)}
		}
		if s.Print = printOf(); len(s.Sequences)+len(s.Tables) > 0 {
			err = s.Run(ctx, r)
		} else {
			err = r.Run(ctx, "simulating", s.Steps)
		}
		if err != nil && r.Step() < show.Step+s.Steps {
			return err
		}
		for _, path := range stills { // one file's failure is no reason to lose the others
			err = errors.Join(err, r.Save(path, f.force, printOf()))
		}
		if err == nil && r.Scene().HasTable() && slices.ContainsFunc(f.outputs, func(path string) bool { return output.Extension(path) == ".npy" }) {
			tellLattice(r.Scene())
		}
		return err
	})
}

// tellLattice says where the cells lie, which a .npy has no room for.
func tellLattice(s *scene.Scene) {
	lattice := s.Lattice()
	origin, way := lattice.Origin(), ""
	if s.World.Upward {
		way = ", with y falling"
	}
	say("in the table's units, the first cell is centred on %s, and cells are %g apart%s; a .nrrd or a .json has these too",
		toml.FormatList(origin[:len(s.World.Size)]...), lattice.Spacing[0], way)
}

// sortOutputs gives a series the outputs that are numbered, and returns the rest, and whether any has to draw.
func (f *renderFlags) sortOutputs(show *runner.Show, s *series.Series) (stills []string, draws bool, err error) {
	for _, path := range f.outputs {
		shown := []*scene.Scene{player.SceneAt(show.Script, show.Step+s.Steps)}
		if pattern, ok := output.PatternOf(path); ok && f.every.given && output.IsNumbered(path) {
			s.Sequences, shown = append(s.Sequences, &output.Sequence{Pattern: pattern, Force: f.force}), append(shown, scenesBefore(show, s.Steps)...)
		} else {
			stills = append(stills, path)
		}
		for _, scene := range shown {
			err, draws = cmp.Or(err, files.CheckFormat(path, scene)), draws || files.FormatOf(path).NeedsDevice(scene)
		}
	}
	return stills, draws, err
}

// checkFlags refuses a flag that no output has a use for.
func (f *renderFlags) checkFlags() error {
	anyOutput := func(is func(files.Format) bool) bool {
		return slices.ContainsFunc(f.outputs, func(path string) bool { return is(files.FormatOf(path)) })
	}
	switch {
	case f.depth != 0 && !anyOutput(func(f files.Format) bool { return f.NeedsPicture }):
		return msg.Inputf("--depth is for a PNG, and no output is one; add -o picture.png, or leave the flag out")
	case f.dpi != 0 && !anyOutput(func(f files.Format) bool { return f.OnPaper }):
		return msg.Inputf("--dpi is for a PNG or an SVG, and no output is one; add -o picture.png, or leave the flag out")
	case f.every.given && len(f.measures) == 0 && !slices.ContainsFunc(f.outputs, output.IsNumbered):
		return msg.Inputf("--every needs a place for the number in each file's own name, as in -o f%%05d%s, or --measure", filepath.Ext(f.outputs[0]))
	}
	return nil
}

// checkFiles starts with the sequences, since they make folders that the others may be in.
func (f *renderFlags) checkFiles(sequences []*output.Sequence, stills []string) error {
	for _, q := range sequences {
		if err := q.Check(); err != nil {
			return err
		}
	}
	for _, path := range stills {
		if err := output.Check(path, f.force); err != nil {
			return err
		}
	}
	for _, path := range f.measures {
		if slices.ContainsFunc(f.outputs, func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
			return msg.Inputf("-o and --measure both name %s; give each a file of its own", path)
		}
		if err := f.checkOutput("--measure", path, series.TableExtensions...); err != nil {
			return err
		}
	}
	return nil
}

// scenesBefore returns the scene that a show starts with, and each that it has moved to within some more steps.
func scenesBefore(show *runner.Show, steps int64) []*scene.Scene {
	scenes := []*scene.Scene{player.SceneAt(show.Script, show.Step)}
	for _, e := range show.Script.Events {
		if morph, ok := e.Action.(*scene.Morph); ok && (e.Cue != nil || e.Step > show.Step) && e.Step <= show.Step+steps {
			scenes = append(scenes, morph.Scene)
		}
	}
	return scenes
}

// distinct sorts some paths, and drops those that name a file again.
func distinct(paths []string) []string {
	slices.SortFunc(paths, func(a, b string) int { return strings.Compare(filepath.Clean(a), filepath.Clean(b)) })
	return slices.CompactFunc(paths, func(a, b string) bool { return filepath.Clean(a) == filepath.Clean(b) })
}

const outputSizeHelp = "the picture's size (default the world's for flat slime, --size for a flat flock, and otherwise up to 1920x1080)"
