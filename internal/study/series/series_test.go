package series

import (
	"context"
	"encoding/json"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func sequences(paths ...string) (all []*output.Sequence) {
	for _, path := range paths {
		pattern, _ := output.PatternOf(path)
		all = append(all, &output.Sequence{Pattern: pattern, Force: true})
	}
	return all
}

func TestInterruptionKeepsWhatIsDoneAndReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"f0.csv", "m.json"} {
		testkit.OK(t, os.WriteFile(name, []byte("mine"), 0o666))
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	steps := 0
	r, err := runner.New(gputest.Show(testkit.Script(t, "ink")), runner.Options{CPU: true, Progress: func(string, int64) func() {
		return func() {
			if steps++; steps == 7 {
				interrupt()
			}
		}
	}})
	testkit.OK(t, err)
	defer r.Close()
	err = Series{Steps: 100, Every: 3, Sequences: sequences("f%d.csv"), Tables: []string{"m.json"}, Force: true}.Run(ctx, r)
	testkit.Refused(t, err, "interrupted at step 7; f%d.partial.csv has the first 3 files, and f%d.csv is as it was; m.partial.json has the first 3 rows")
	var rows []struct{ Step int }
	text, _ := os.ReadFile("m.partial.json")
	old, _ := os.ReadFile("f0.csv")
	left, _ := filepath.Glob("*")
	if testkit.OK(t, json.Unmarshal(text, &rows)); len(rows) != 3 || rows[2].Step != 6 || string(old) != "mine" || len(left) != 6 {
		t.Errorf("it has the rows %v, and leaves %s", rows, strings.Join(left, " "))
	}
}

func TestCameraPutsEachAgentWhereThePictureHasIt(t *testing.T) {
	d := gputest.Device(t)
	const plain = "model = 'boids'\nlook = { trails = 0, bloom = 0, scenery = 0, transparent = true }\nspecies = [{ agents = 12, length = 9, spawn = 'disc', spawn_centre = [0.3, 0.6], spawn_radius = 0.2 }]\n"
	for _, source := range []string{
		"world.size = [300, 200]\nview = { zoom = 1.2, centre = [0.35, 0.55] }",
		"world.size = [300, 200, 250]\nview = { yaw = 50, pitch = -30, orbit = 2, zoom = 0.6, follow = 1 }",
	} {
		t.Chdir(t.TempDir())
		r := gputest.Start(t, d, testkit.Script(t, plain+source), 0)
		testkit.OK(t, Series{Steps: 8, Every: 8, Sequences: sequences("%d.png", "%d.json"), Print: runner.Print{Size: scene.Screen{Width: 320, Height: 200}}}.Run(t.Context(), r))
		var lens view.Lens
		text, _ := os.ReadFile("1.json")
		testkit.OK(t, json.Unmarshal(text, &lens))
		file, err := os.Open("1.png")
		testkit.OK(t, err)
		picture, err := png.Decode(file)
		testkit.OK(t, errors.Join(err, file.Close()))

		state, err := r.Sim().State()
		testkit.OK(t, err)
		for id, row := range state.Rows(r.Rules()) {
			var place mgl64.Vec3
			copy(place[:len(lens.Period)], row[1:])
			way, scale := place.Sub(lens.Position), lens.Scale
			if lens.Projection == "perspective" {
				scale = lens.Focal / way.Dot(lens.Forward)
			}
			x, y := float64(lens.Width)/2+scale*way.Dot(lens.Right), float64(lens.Height)/2+scale*way.Dot(lens.Down)
			if _, _, _, alpha := picture.At(int(x), int(y)).RGBA(); alpha < 0x1000 {
				t.Errorf("%s\nagent %d is not at (%.1f, %.1f)", source, id, x, y)
			}
		}
		if _, _, _, alpha := picture.At(0, 0).RGBA(); alpha > 0 || lens.Step != 8 {
			t.Errorf("the background is not clear, or this is step %d", lens.Step)
		}
	}
}
