package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// sceneFlags are the flags of every command that takes a SCENE.
type sceneFlags struct {
	agents  count
	size    string
	seed    string
	sets    []string
	scale   float64
	random  bool
	backend backend
	force   bool
	audio   string // if the command has that flag
	warmup  count
	cmd     *cobra.Command
}

// sceneCommand returns a command that takes a SCENE, with those flags.
func sceneCommand(use, short string, f *sceneFlags, run func(ctx context.Context, name string) error) *cobra.Command {
	f.cmd = &cobra.Command{
		Use: use, Short: short, Args: atMost(1), ValidArgsFunction: completePresets,
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), append(args, "default")[0]) },
	}
	flags := f.cmd.Flags()
	f.agents.least = 1
	flags.Var(&f.agents, "agents", "the total, shared among the species: 250000, 250k or 1M")
	flags.StringVar(&f.size, "size", "", "the world's size, as `WxH` or WxHxD")
	flags.StringVar(&f.seed, "seed", "", "the random seed, a whole number `N`")
	flags.StringArrayVar(&f.sets, "set", nil, "any scene key, as `KEY=VALUE`: trail.keep=0.97, species.2.speed=2; repeats")
	flags.Float64Var(&f.scale, "scale", 0, "multiply the world, its agents and its lengths by `X`, so that it keeps its character")
	flags.BoolVar(&f.random, "random", false, "make up a scene of the same model from the seed")
	flags.Var(&f.backend, "backend", "where to simulate (default gpu, or cpu in a build without OpenGL)")
	flags.BoolVar(&f.force, "force", false, "replace outputs that exist")
	return f.cmd
}

func completePresets(_ *cobra.Command, _ []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, p := range scene.Presets() {
		if strings.HasPrefix(p.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(p.Name, p.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func namesScene(name string) bool {
	_, err := scene.FindPreset(name)
	return err == nil || strings.ContainsAny(name, `./\`)
}

func (f *sceneFlags) changes() (runner.Changes, error) {
	c := runner.Changes{Scale: f.scale, Agents: f.agents.n, Random: f.random}
	if f.cmd.Flags().Changed("scale") && f.scale == 0 {
		return c, msg.Inputf("--scale must be more than 0")
	}
	if f.size != "" {
		c.Settings = append(c.Settings, runner.Setting{Flag: "--size " + f.size, Key: "world.size", Value: toml.Quote(f.size)})
	}
	for _, text := range f.sets {
		setting, err := runner.ParseSetting(text)
		if err != nil {
			return c, err
		}
		c.Settings = append(c.Settings, setting)
	}
	if f.random && f.seed == "" && !slices.ContainsFunc(c.Settings, func(s runner.Setting) bool { return s.Key == "seed" }) {
		f.seed = strconv.Itoa(rand.IntN(1_000_000))
		say("this scene is --random --seed %s", f.seed)
	}
	if f.seed != "" {
		c.Settings = append(c.Settings, runner.Setting{Flag: "--seed " + f.seed, Key: "seed", Value: f.seed})
	}
	return c, nil
}

// read reads a SCENE, and what the flags are to do to it.
func (f *sceneFlags) read(name string) (*files.Source, runner.Changes, error) {
	changes, err := f.changes()
	if err != nil {
		return nil, changes, err
	}
	source, err := files.Open(name)
	if err != nil {
		return nil, changes, err
	}
	// A flat flock is measured in pixels, as slime is in cells, so --size is its picture's too.
	if s := source.Script.Scene; f.size != "" && s.Model == scene.Boids && s.View.Scale == 0 {
		changes.Settings = slices.Insert(changes.Settings, 0, runner.Setting{Flag: "--size " + f.size, Key: "view.scale", Value: "1"})
	}
	return source, changes, nil
}

// open reads a SCENE, and applies the flags to it.
func (f *sceneFlags) open(name string, screen scene.Screen) (*runner.Show, error) {
	source, changes, err := f.read(name)
	if err != nil {
		return nil, err
	}
	show, err := runner.Prepare(source, changes, screen)
	for _, warning := range source.Script.Warnings {
		warn(warning)
	}
	return show, err
}

// checkRepeatable refuses flags that would give another scene to each part of a job, or to its next start.
func (f *sceneFlags) checkRepeatable() error {
	if f.random && f.seed == "" && !slices.ContainsFunc(f.sets, func(set string) bool { return strings.HasPrefix(set, "seed") }) {
		return msg.Inputf("--random would make up another scene each time that this is started; add --seed")
	}
	return nil
}

// checkOutput checks the file that a flag names, if it names one.
func (f *sceneFlags) checkOutput(flag, path string, extensions ...string) error {
	if err := checkExtension(flag, path, extensions...); err != nil || path == "" {
		return err
	}
	return output.Check(path, f.force)
}

func checkExtension(flag, path string, extensions ...string) error {
	if path != "" && !slices.Contains(extensions, output.Extension(path)) {
		return msg.Inputf("%s writes a %s file; end %s in that", flag, msg.Or(extensions), path)
	}
	return nil
}

func warn(message string) { say("warning: %s", message) }

// headless runs work with the options for a runner that has no window. With --backend cpu, only pictures need a device.
func (f *sceneFlags) headless(pictures bool, work func(runner.Options) error) (err error) {
	o := runner.Options{CPU: f.backend.onCPU(), Warn: warn, Progress: progress, Warmup: f.warmup.n}
	if o.Song, err = f.openSong(f.cmd.Context()); err != nil {
		return err
	} else if o.Song != nil {
		defer o.Song.Close()
	}
	if pictures || !o.CPU {
		if o.Device, err = gl.OpenGPU(chosenGPU(f.cmd)); err != nil {
			return err
		}
		defer o.Device.Close()
	}
	return work(o)
}

// withRunner runs work on a show that has no window. The work calls Seek, once it has made its own checks.
func (f *sceneFlags) withRunner(show *runner.Show, pictures bool, work func(*runner.Runner) error) error {
	return f.headless(pictures, func(o runner.Options) error {
		r, err := runner.New(show, o)
		if err != nil {
			return err
		}
		defer r.Close()
		return work(r)
	})
}
