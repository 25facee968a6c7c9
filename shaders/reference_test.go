package shaders_test

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// Mesa forgives GLSL that other drivers do not, so the reference compiler reads each shader as a driver gets it.
func TestShadersPassTheReferenceCompiler(t *testing.T) {
	info, folder := gputest.Device(t).Info, t.TempDir()
	stages := playEveryVariant(t, func(t *testing.T) *device.Device {
		d, err := device.New(idleDriver{info})
		testkit.OK(t, err)
		return d
	})
	t.Logf("%d shaders", len(stages))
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
}
