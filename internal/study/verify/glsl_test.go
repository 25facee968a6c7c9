package verify_test

import (
	"io/fs"
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/shaders"
)

func validate(t *testing.T, stage device.Stage) {
	t.Helper()
	// glslang declares packUint2x32 only from GLSL 4.50, though its extension has it from 4.00.
	validator := exec.Command("glslangValidator", "-l", "-DpackUint2x32(v)=uint64_t((v).y)", "--stdin", "-S", path.Ext(stage.File)[1:])
	validator.Stdin = strings.NewReader(stage.Text)
	if out, err := validator.CombinedOutput(); err != nil {
		t.Errorf("%s: %v\n%s", stage.File, err, out)
	}
}

// Mesa forgives GLSL that other drivers do not, so the reference compiler reads each shader as the driver got it.
func TestShadersPassTheReferenceCompiler(t *testing.T) {
	d := gputest.Device(t)
	checked, seen := map[string]bool{}, map[string]bool{}
	d.OnCompile = func(stages []device.Stage) {
		for _, stage := range stages {
			if checked[stage.File] = true; !seen[stage.Text] {
				seen[stage.Text] = true
				validate(t, stage)
			}
		}
	}
	draw.NewOverlay(d).Close()
	scripts := append(miniatures(t), testkit.Script(t, "room", "look.heat=true"))
	for _, blur := range []string{"box", "gaussian"} {
		scripts = append(scripts, testkit.Script(t, slime, "world.size=64x64", "trail.blur_radius=3", "trail.blur="+blur))
	}
	for i, script := range scripts {
		d.Shape = gputest.Shapes[i%2]
		s := gputest.Start(t, d, script, 1)
		_, err := s.Picture(scene.Screen{Width: 320, Height: 180})
		if testkit.OK(t, err); i < 2 {
			testkit.OK(t, s.Precompile(d.NewTarget(8, 8, device.Bytes)))
		}
	}
	d.Shape, d.Limits = device.ForGPU, device.Minimums
	d.CopyRate()
	files, err := fs.Glob(shaders.Files, "*/*")
	testkit.OK(t, err)
	for _, file := range files {
		if path.Ext(file) != ".glsl" && !checked[file] {
			t.Errorf("no preset uses %s", file)
		}
	}
}
