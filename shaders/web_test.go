//go:build web

package shaders_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/throng/throng/gpu"
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/webgpu"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/webtest"
)

// build has the page translate a program, and Chromium check it and link it. It gives the first complaint, or nothing.
const build = `async sources => {
	const { gpu } = throng, { device } = gpu.queue;
	device.pushErrorScope("validation");
	const program = gpu.programs[gpu.newProgram(sources)];
	const thrown = await program.translate(gpu.translate).then(() => {
		const [first, second] = program.modules;
		if (second) device.createRenderPipeline({ layout: "auto", vertex: { module: first }, fragment: { module: second, targets: [{ format: "rgba16float" }] } });
	}).catch(error => error);
	return ((await device.popErrorScope()) ?? thrown)?.message ?? "";
}`

func TestEveryShaderBuildsInABrowser(t *testing.T) {
	d, err := device.New(idleDriver{webgpu.Info})
	testkit.OK(t, err)
	c := newCensus()
	// Most programs differ from an earlier one only in a size. Those that are kept give each file every switch, form and small number.
	var programs [][]device.Stage
	seen, choice := map[string]bool{}, regexp.MustCompile(`(?m)^#define \w+ (true|false|[0-3]|\w+_STORAGE\(.*)$`)
	d.Sources, d.OnCompile = c, func(stages []device.Stage) {
		before := len(seen)
		for _, made := range choice.FindAllString(stages[0].Text, -1) {
			seen[stages[0].File+stages[len(stages)-1].File+made] = true
		}
		if len(seen) > before {
			programs = append(programs, stages)
		}
	}
	variant{shape: device.Portable}.play(t, d, everyScene(t))
	if unused := c.unread(t); len(unused) > 0 {
		t.Errorf("no scene uses %v in a browser; add one to everyScene", unused)
	}

	tab := webtest.Open(t, "?scene=ink&steps=0", webtest.Options{})
	tab.Data("hash")
	complaint := func(stages []device.Stage) string {
		var sources []webgpu.Source
		for _, stage := range stages {
			sources = append(sources, webgpu.SourceOf(stage))
		}
		return webtest.Eval[string](tab, "("+build+")("+webtest.Literal(sources)+")")
	}
	for _, fault := range []string{
		"layout(binding = 0) buffer B { uint a; }; void main() { a = missing; }",                              // for glslang
		"layout(binding = 0) buffer B { uint a, b; }; void main() { uint c; a = uaddCarry(a, b, c); b = c; }", // for Tint
		"layout(binding = 0) buffer B { uint a; }; void main() { a /= 0u; }",                                  // for Chromium
	} {
		if complaint([]device.Stage{{File: "bad.comp", Text: webgpu.Info.Preamble + fault}}) == "" {
			t.Fatalf("the check itself is wrong, since it passes %s", fault)
		}
	}
	t.Logf("%d programs", len(programs))
	var failed []string
	for _, stages := range programs {
		if file := stages[len(stages)-1].File; !slices.Contains(failed, file) {
			if words := complaint(stages); words != "" {
				failed = append(failed, file)
				t.Errorf("%s: %.600s", file, words)
			}
		}
	}
}

// measuringDriver notes the largest buffer.
type measuringDriver struct {
	idleDriver
	largest *int
}

func (d measuringDriver) NewBuffer(words int) device.DriverBuffer {
	*d.largest = max(*d.largest, words)
	return idleBuffer{}
}

func TestEveryPresetAtFullSizeFitsABrowsersLimitsOnA5KScreen(t *testing.T) {
	var largest int
	d, err := device.New(measuringDriver{idleDriver{webgpu.Info}, &largest})
	testkit.OK(t, err)
	for _, preset := range scene.Presets() {
		script := testkit.Script(t, preset.Name)
		r, err := player.OpeningRules(script)
		testkit.OK(t, err)
		sim, err := gpu.Backend(d)(r)
		testkit.OK(t, err)
		sim.Step(new(rules.Inputs))
		buffers := sim.(draw.Sim).Buffers()
		buffers.Slime.Sim = nil // as in a live show
		draw.New(d).Draw(d.NewTarget(5120, 2880, device.Bytes), &draw.Frame{State: buffers, Rules: r, Scene: script.Scene})
		if testkit.OK(t, d.Err()); int64(largest) > d.Limits.Words() {
			t.Errorf("%s has a buffer of %d words", preset.Name, largest)
		}
		largest = 0
	}
}
