package explore

import (
	"context"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

const slime = "model = 'physarum'\nworld.size = [64, 36]\n[[species]]\nagents = 1000\n"

var mild = scene.Mutation{Strength: scene.MildMutation}

func TestEachTileIsThePictureOfItsScene(t *testing.T) {
	d := gputest.Device(t)
	t.Chdir(t.TempDir())
	parent := testkit.Script(t, slime+"[events]\nfade = { step = 5, set = 'trail.keep', to = 0.5 }")
	study := Study{Mutation: mild, Path: "sheet.png", Count: 3, Steps: 12}
	testkit.OK(t, study.Run(t.Context(), gputest.Show(parent), gputest.Options(t, d)))
	file, err := os.Open(study.Path)
	testkit.OK(t, err)
	defer file.Close()
	page, err := png.Decode(file)
	testkit.OK(t, err)

	seen, layout := map[string]bool{}, study.newSheet(image.Pt(64, 36))
	for tile := range 4 {
		script := parent
		if tile > 0 {
			text, err := os.ReadFile(study.ScenePath(tile))
			testkit.OK(t, err)
			script = testkit.Script(t, string(text))
		}
		r := gputest.Start(t, d, script, study.Steps)
		want, err := r.Picture(r.PictureSize())
		testkit.OK(t, err)
		got := *page.(*image.RGBA).SubImage(layout.Place(tile)).(*image.RGBA)
		got.Rect = want.Rect
		if largest, _ := gputest.Difference(t, &got, want); largest > 1 || seen[string(want.Pix)] || r.Scene().Trail.Keep != 0.5 {
			t.Errorf("tile %d differs from its scene by %d, repeats another or has lost its timeline", tile, largest)
		}
		seen[string(want.Pix)] = true
	}
}

func TestInterruptionKeepsWhatIsDone(t *testing.T) {
	o := gputest.Options(t, gputest.Device(t))
	t.Chdir(t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o.Progress = func(what string, _ int64) func() {
		if what == "mutation 3 of 5" {
			return interrupt
		}
		return func() {}
	}
	show := gputest.Show(testkit.Script(t, slime))
	testkit.Refused(t, Study{Mutation: mild, Path: "a.png", Count: 5, Steps: 2}.Run(ctx, show, o), "interrupted; a.png has the first 2 of 5")
	if left, _ := filepath.Glob("*"); len(left) != 3 {
		t.Errorf("it left %v", left)
	}
}
