package shaders_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/shaders"
)

// Mesa forgives GLSL that other drivers do not, so the reference compiler reads each shader as a driver gets it.
func TestShadersPassTheReferenceCompiler(t *testing.T) {
	stages, folder := everyStage(t), t.TempDir()
	arguments := []string{"--quiet"}
	for i, stage := range stages {
		// glslang declares packUint2x32 only from GLSL 4.50, though its extension has it from 4.00.
		text := strings.Replace(stage.Text, "\n", "\n#define packUint2x32(v) uint64_t((v).y)\n", 1)
		name := filepath.Join(folder, fmt.Sprint(i, "-", path.Base(stage.File)))
		testkit.OK(t, os.WriteFile(name, []byte(text), 0o666))
		arguments = append(arguments, name)
	}
	if out, err := exec.Command("glslangValidator", arguments...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, regexp.MustCompile(`(?m)^\S+\n`).ReplaceAll(out, nil)) // it names every file, good or bad
	}
	files, err := fs.Glob(shaders.Files, "*/*")
	testkit.OK(t, err)
	for _, file := range files {
		if path.Ext(file) != ".glsl" && !slices.ContainsFunc(stages, func(s device.Stage) bool { return s.File == file }) {
			t.Errorf("no preset uses %s", file)
		}
	}
}

// everyStage plays and precompiles every preset in every shape, and returns the texts that go to the driver.
func everyStage(t *testing.T) (stages []device.Stage) {
	const blurred = "model = 'physarum'\nworld.size = [64, 64]\ntrail.blur_radius = 3\n[[species]]\nagents = 9"
	scripts := []*scene.Script{testkit.Script(t, blurred), testkit.Script(t, blurred, "trail.blur=gaussian")}
	for _, preset := range scene.Presets() {
		show, err := runner.Miniature(preset.Name, runner.Changes{})
		testkit.OK(t, err)
		scripts = append(scripts, show.Script)
	}
	info, seen := gputest.Device(t).Info, map[device.Stage]bool{}
	for _, script := range scripts {
		for _, shape := range append(gputest.Shapes, device.Portable) {
			d, err := device.New(idleDriver{info})
			testkit.OK(t, err)
			d.Shape, d.OnCompile = shape, func(program []device.Stage) {
				for _, stage := range program {
					if !seen[stage] {
						seen[stage], stages = true, append(stages, stage)
					}
				}
			}
			target := d.NewTarget(320, 180, device.Bytes)
			testkit.OK(t, gputest.Start(t, d, script, 8).Precompile(target))
			draw.NewOverlay(d).Draw(target, 0, 0, 1)
			d.CopyRate()
		}
	}
	return stages
}
