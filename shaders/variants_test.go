package shaders_test

import (
	"errors"
	"fmt"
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

// everyScene is every preset, and some scenes for what they leave out.
func everyScene(t *testing.T) (scripts []*scene.Script) {
	const (
		blurred = "model = 'physarum'\nworld.size = [64, 64]\ntrail.blur_radius = 3\n[[species]]\nagents = 9"
		flowing = blurred + "\ninertia = 0.5\n[[flow]]\nkind = 'contours'\n[[flow]]\n[[zone]]\n[[zone]]\n[[wall]]"
	)
	photo := "look.image=" + testkit.InDocs(t, "recipes/logo.png")
	scripts = append(scripts, testkit.Script(t, blurred), testkit.Script(t, blurred, "trail.blur=gaussian"),
		testkit.Script(t, flowing, "look.shutter=2", photo), testkit.Script(t, "flock", photo))
	for _, preset := range scene.Presets() {
		show, err := runner.Miniature(preset.Name, runner.Changes{})
		testkit.OK(t, err)
		scripts = append(scripts, show.Script)
	}
	return scripts
}

// variant is a way to run shaders.
type variant struct {
	shape device.Shape
	large bool // every buffer is reached as one that is too large for storage
}

var everyVariant = []variant{{device.ForGPU, false}, {device.ForSoftware, false}, {device.Portable, false}, {device.ForGPU, true}}

// play steps each scene, precompiles all that a show could ask of it, and draws the panel.
// The scenes share the device, so a shader that several have is compiled once.
func (v variant) play(t *testing.T, d *device.Device, scripts []*scene.Script) {
	d.Shape = v.shape
	target, deep, storage := d.NewTarget(320, 180, device.Bytes), d.NewTarget(32, 18, device.Deep), d.Limits.StorageBytes
	for _, script := range scripts {
		d.Limits.StorageBytes = storage
		run, err := runner.New(gputest.Show(script), gputest.Options(t, d))
		testkit.OK(t, err)
		if v.large {
			d.Limits.StorageBytes = 0
		}
		testkit.OK(t, errors.Join(run.Precompile(target), run.Run(t.Context(), "", 8)))
		if script.Scene.Look.Image != "" {
			testkit.OK(t, run.Draw(deep, true))
		}
		run.Close()
	}
	draw.PrecompileYUV(d)
	draw.NewOverlay(d).Draw(target, 0, 0, 1)
	draw.NewOverlay(d).Enlarge(target, d.NewTarget(1, 1, device.Bytes))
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

func newCensus() *census { return &census{files: map[string]bool{}, stages: map[device.Stage]bool{}} }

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
	c := newCensus()
	played := t.Run("in", func(t *testing.T) {
		scripts := everyScene(t)
		for _, v := range everyVariant {
			t.Run(fmt.Sprint(v), func(t *testing.T) {
				t.Parallel()
				d := open(t)
				d.Sources, d.OnCompile = c, c.note
				v.play(t, d, scripts)
			})
		}
	})
	if !played {
		t.FailNow()
	}
	for _, missing := range c.missing(t) {
		t.Errorf("no scene uses %s; add one to everyScene", missing)
	}
	return slices.Collect(maps.Keys(c.stages))
}

func (c *census) unread(t *testing.T) []string {
	files, err := fs.Glob(shaders.Files, "*/*")
	testkit.OK(t, err)
	return slices.DeleteFunc(files, func(file string) bool { return c.files[file] })
}

func (c *census) missing(t *testing.T) []string {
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
	return append(c.unread(t), slices.DeleteFunc(wanted, func(name string) bool { return chosen[name] })...)
}
