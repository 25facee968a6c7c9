//go:build web

package shaders_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/webgpu"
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
