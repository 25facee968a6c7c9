package shaders_test

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/shaders"
)

// variant is a scene, and a way to run its shaders.
type variant struct {
	name   string
	script *scene.Script
	shape  device.Shape
	large  bool // every buffer is reached as one that is too large for storage
}

// everyVariant is every preset, and some scenes for what they leave out, in every shape and with large buffers.
func everyVariant(t *testing.T) (variants []variant) {
	add := func(name string, script *scene.Script) {
		for _, shape := range append(gputest.Shapes, device.Portable) {
			variants = append(variants, variant{name + "/" + string(shape), script, shape, false})
		}
		variants = append(variants, variant{name + "/large", script, device.ForGPU, true})
	}
	const blurred = "model = 'physarum'\nworld.size = [64, 64]\ntrail.blur_radius = 3\n[[species]]\nagents = 9"
	add("box", testkit.Script(t, blurred))
	add("gaussian", testkit.Script(t, blurred, "trail.blur=gaussian"))
	for _, preset := range scene.Presets() {
		show, err := runner.Miniature(preset.Name, runner.Changes{})
		testkit.OK(t, err)
		add(preset.Name, show.Script)
	}
	return variants
}

// play steps the scene, precompiles all that a show could ask of it, and draws the panel.
func (v variant) play(t *testing.T, d *device.Device) {
	d.Shape = v.shape
	run := gputest.Start(t, d, v.script, 0)
	if v.large {
		d.Limits.StorageBytes = 0
	}
	testkit.OK(t, run.Run(t.Context(), "", 8))
	target := d.NewTarget(320, 180, device.Bytes)
	testkit.OK(t, run.Precompile(target))
	draw.NewOverlay(d).Draw(target, 0, 0, 1)
	d.Limits.StorageBytes = min(d.Limits.StorageBytes, 1<<10) // so that there is little to copy
	d.CopyRate()
	testkit.OK(t, d.Err())
}

// census notes the files that devices read, and the texts that they compile.
type census struct {
	sync.Mutex
	files  map[string]bool
	stages map[device.Stage]bool
}

func (c *census) Open(name string) (fs.File, error) {
	c.Lock()
	defer c.Unlock()
	c.files[name] = true
	return shaders.Files.Open(name)
}

func (c *census) note(program []device.Stage) {
	c.Lock()
	defer c.Unlock()
	for _, stage := range program {
		c.stages[stage] = true
	}
}

// playEveryVariant plays each on a device of its own, and returns the texts that went to the driver.
// It fails if they leave out a file, a form of buffer or one side of a switch.
func playEveryVariant(t *testing.T, open func(*testing.T) *device.Device) []device.Stage {
	c := &census{files: map[string]bool{}, stages: map[device.Stage]bool{}}
	played := t.Run("in", func(t *testing.T) {
		for _, v := range everyVariant(t) {
			t.Run(v.name, func(t *testing.T) {
				t.Parallel()
				d := open(t)
				d.Sources, d.OnCompile = c, c.note
				v.play(t, d)
			})
		}
	})
	if !played {
		t.FailNow()
	}
	for _, missing := range c.missing(t) {
		t.Errorf("no scene uses %s; add one to everyVariant", missing)
	}
	return slices.Collect(maps.Keys(c.stages))
}

func (c *census) missing(t *testing.T) (missing []string) {
	files, err := fs.Glob(shaders.Files, "*/*")
	testkit.OK(t, err)
	missing = slices.DeleteFunc(files, func(file string) bool { return c.files[file] })

	chosen, choice := map[string]bool{}, regexp.MustCompile(`(?m)^#define (?:DECLARE_\w+ (\w+)\(|(\w+ (?:true|false))$)`)
	for stage := range c.stages {
		for _, found := range choice.FindAllStringSubmatch(stage.Text, -1) {
			chosen[found[1]+found[2]] = true
		}
	}
	var wanted []string
	library, err := fs.ReadFile(shaders.Files, "lib/buffers.glsl")
	testkit.OK(t, err)
	for _, form := range regexp.MustCompile(`#define (\w+)\(type, texel, name, slot\)`).FindAllSubmatch(library, -1) {
		wanted = append(wanted, string(form[1]))
	}
	if len(wanted) == 0 {
		t.Fatal("lib/buffers.glsl has no forms that this test knows as such")
	}
	for made := range chosen {
		if name, _, isSwitch := strings.Cut(made, " "); isSwitch {
			wanted = append(wanted, name+" true", name+" false")
		}
	}
	return append(missing, slices.DeleteFunc(wanted, func(name string) bool { return chosen[name] })...)
}
