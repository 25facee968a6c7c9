package files_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

// Velocities and the picture's memory come and go in a run, and a wave outlives the event that sent it.
func TestTakeAndCheckpointKeepVelocitiesMemoryAndWaves(t *testing.T) {
	const source = "model = 'physarum'\nworld.size = [60, 40]\n[[species]]\nagents = 500\n[[zone]]\npreset = 'kelp'\nspecies.jitter = 9\n[[flow]]\nkind = 'noise'"
	set := func(key string, to float64) scene.Action { return &scene.Set{Key: key, To: toml.Number(to)} }
	actions := []scene.Action{
		set("species.inertia", 0.8), set("look.hue_growth", 30), &scene.Point{Gesture: scene.Wave, Stroke: scene.Stroke{To: []float64{9, 9}, Radius: 8}},
		&scene.Set{Key: "zone.species.speed", To: toml.Number(3), Over: 5}, set("species.inertia", 0), set("look.hue_growth", 0),
	}
	for n := range actions {
		run := testkit.Play(t, source)
		for _, action := range actions[:n+1] {
			testkit.OK(t, run.Steps(2).Apply(action))
		}
		goesOnAlike(t, run, 6)
	}
}

// goesOnAlike fails unless a checkpoint and a take of this moment reach what the run does, some steps on.
func goesOnAlike(t *testing.T, run testkit.Run, steps int) {
	t.Helper()
	take, path := run.Take(), filepath.Join(t.TempDir(), "a.throng")
	testkit.OK(t, output.Save(path, false, func(w io.Writer) error {
		return files.FormatOf(path).Write(w, &files.Snapshot{Script: take, State: run.State()})
	}))
	opened, err := files.Open(path)
	testkit.OK(t, err)
	testkit.OK(t, player.Resolve(opened.Script, scene.FullHD, files.Load))
	want := run.Steps(steps).State()
	for what, other := range map[string]testkit.Run{"checkpoint": testkit.Resume(t, opened.Script, opened.Checkpoint), "take": testkit.PlayScript(t, take)} {
		if got := other.Steps(int(run.Step() - other.Step())).State(); got.Hash() != want.Hash() || !slices.Equal(got.Traces, want.Traces) {
			t.Errorf("by step %d the %s has gone on to another state", run.Step(), what)
		}
	}
}

// The crowding that a quickest route has seen, and a source's credit, are part of the state. The plan is part of the file.
func TestTakeAndCheckpointKeepQueuesSourcesAndAnOutline(t *testing.T) {
	plan := filepath.Join(t.TempDir(), "plan.wkt")
	testkit.OK(t, os.WriteFile(plan, []byte("POLYGON ((100 50, 108 50, 108 55, 100 55, 100 50), (104 51, 105 51, 105 54, 104 51))"), 0o666))
	run := testkit.Play(t, `model = "crowd"
species = [{ agents = 25, route = "quickest", exits = [1] }, { agents = 20, route = "quickest", exits = [2] }]
exit = [{ at = [108, 52], size = [0.4, 1] }, { at = [100, 52], size = [0.4, 1] }]
source = [{ at = [107, 54], size = [1, 1], rate = 1.7, only = [2] }]
slow = [{ at = [106, 52], size = [1, 2] }]`, "world.plan="+plan)
	testkit.OK(t, os.Remove(plan))
	for _, action := range []scene.Action{
		&scene.Set{Key: "source.rate", To: toml.Number(4), Over: 90}, &scene.Set{Key: "species.radius", To: toml.Number(0.18)},
		&scene.Paint{Pigment: scene.Pigment(scene.Wall), Stroke: scene.Stroke{From: []float64{102, 50}, To: []float64{102, 52}, Radius: 0.1}},
	} {
		testkit.OK(t, run.Steps(130).Apply(action))
		goesOnAlike(t, run.Steps(25), 120)
	}
}

func TestCheckpointKeepsASurveyThatIsNotYetInForce(t *testing.T) {
	const taken = 2 * scene.CrowdSteps
	for _, step := range []int{taken, taken + 1, taken + rules.SurveyLag, taken + rules.SurveyLag + 1} {
		run := testkit.Play(t, `model = "crowd"
world.size = [8, 5]
species = [{ agents = 40, route = "quickest" }]
exit = [{ at = [8, 2], size = [0.4, 1] }, { at = [0, 2], size = [0.4, 1] }]`).Steps(step)
		grids := run.State().Cells[rules.CrowdingWord:]
		if waits := !slices.Equal(grids[:len(grids)/2], grids[len(grids)/2:]); waits != (step > taken && step <= taken+rules.SurveyLag) {
			t.Errorf("after %d steps, that a survey waits is %v", step, waits)
		}
		testkit.OK(t, run.Apply(&scene.Set{Key: "species.desired_speed", To: toml.Number(0.9)}))
		goesOnAlike(t, run, 140)
	}
}

func TestPNGCarriesAPhotographWhereOtherProgramsPassOverIt(t *testing.T) {
	t.Chdir(t.TempDir())
	photo := image.NewRGBA(image.Rect(0, 0, 700, 700))
	_, _ = rand.NewChaCha8([32]byte{}).Read(photo.Pix) // it never fails
	testkit.OK(t, output.Save("photo.png", false, func(w io.Writer) error { return png.Encode(w, photo) }))
	take := testkit.Play(t, "ink", "look.image=photo.png").Take()
	var file bytes.Buffer
	testkit.OK(t, files.FormatOf(".png").Write(&file, &files.Snapshot{Script: take, Picture: image.NewGray(image.Rect(0, 0, 2, 2))}))
	if _, err := png.Decode(bytes.NewReader(file.Bytes())); err != nil || file.Len() < 1<<20 || bytes.Contains(file.Bytes()[:200], []byte("iTXt")) {
		t.Fatalf("the picture has %d bytes, and starts %q: %v", file.Len(), file.Bytes()[:80], err)
	}
	testkit.OK(t, errors.Join(os.Remove("photo.png"), os.WriteFile("a.png", file.Bytes(), 0o666)))
	opened, err := files.Open("a.png")
	testkit.OK(t, err)
	testkit.OK(t, player.Resolve(opened.Script, scene.FullHD, files.Load))
	if !bytes.Equal(opened.Script.Scene.Colours().Data, take.Scene.Colours().Data) {
		t.Error("it has other colours")
	}
	file.Bytes()[file.Len()-1000]++
	testkit.OK(t, os.WriteFile("a.png", file.Bytes(), 0o666))
	_, err = files.Open("a.png")
	testkit.Refused(t, err, "damaged")
}
