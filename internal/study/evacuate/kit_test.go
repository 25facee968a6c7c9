package evacuate_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// trial is some runs of a scene, and the warnings that they gave.
type trial struct {
	evacuate.Report
	runs     []evacuate.Run
	warnings string
}

// staysOnTheFloor fails if anyone is in a wall or, given a region that they must keep to, outside it.
func staysOnTheFloor(allowed func(x, y float64) bool) evacuate.Observer {
	return func(s evacuate.Sight) error {
		for id, p := range s.People {
			cell := p.Place.Floor(s.Crowd.TerrainFraction())
			if p.Stage == rules.Inside && (s.Crowd.Terrain.IsWall(cell.X, cell.Y) || allowed != nil && !allowed(s.Crowd.Coordinates(p.Place))) {
				return fmt.Errorf("at step %d person %d is at %s", s.Tick, id, s.Crowd.Where(p.Place))
			}
		}
		return nil
	}
}

func start(t *testing.T, source string, settings ...string) (*runner.Runner, error) {
	t.Helper()
	return runner.New(gputest.Show(testkit.Script(t, source, settings...)), runner.Options{CPU: true})
}

func watched(t *testing.T, runs int, observer evacuate.Observer, source string, settings ...string) (r trial) {
	t.Helper()
	var crowd *rules.Crowd
	for seed := range runs {
		script := testkit.Script(t, source, append(settings, fmt.Sprint("seed=", 1+seed))...)
		s, err := runner.New(gputest.Show(script), runner.Options{CPU: true, Warn: func(warning string) { r.warnings += warning + "\n" }})
		testkit.OK(t, err)
		crowd = s.Rules().(*rules.Crowd)
		run, err := evacuate.UntilOut(t.Context(), s, observer)
		testkit.OK(t, err)
		r.runs = append(r.runs, run)
	}
	r.Report = evacuate.Summarise("test", crowd, r.runs)
	return r
}

func repeated(t *testing.T, runs int, source string, settings ...string) trial {
	t.Helper()
	return watched(t, runs, staysOnTheFloor(nil), source, settings...)
}

func allOut(t *testing.T, runs int, source string, settings ...string) trial {
	t.Helper()
	r := repeated(t, runs, source, settings...)
	if t.Logf("%v: %.1f s, exits %.3v", settings, r.Seconds, r.Exits); r.Evacuated != r.People {
		t.Errorf("%v: %v", settings, r.Jams)
	}
	return r
}

func within(got, want, share float64) bool { return math.Abs(got/want-1) <= share }

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
)

// patch is a box of colour on a plan. Its sides are in pixels, which are 5 cm wide.
type patch struct {
	colour                   color.NRGBA
	left, top, right, bottom int
}

// painted returns the start of a scene whose plan is these patches, of which the first is the whole sheet.
func painted(t *testing.T, patches ...patch) string {
	t.Helper()
	sheet := image.NewNRGBA(image.Rect(0, 0, patches[0].right, patches[0].bottom))
	for _, p := range patches {
		draw.Draw(sheet, image.Rect(p.left, p.top, p.right, p.bottom), image.NewUniform(p.colour), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	testkit.OK(t, png.Encode(&file, sheet))
	return withPlan(t, "plan.png", file.String()) + "world.metres_per_pixel = 0.05\n"
}

func withPlan(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	testkit.OK(t, os.WriteFile(path, []byte(content), 0o666))
	return "model = 'crowd'\nworld.plan = " + toml.Quote(path) + "\n"
}

// withDoor is a room of 6 × 5 m with a door in the middle of one side, and an exit 1.5 m beyond that.
func withDoor(width float64) string {
	return fmt.Sprintf(`model = "crowd"
world.size = [8, 5]
wall = [{ at = [6, 0], size = [0.2, %g] }, { at = [6, 5], size = [0.2, %[1]g] }]
exit = [{ at = [7.8, 2.5], size = [0.4, 5] }]
nest = [{ at = [3, 2.5], size = [4, 4] }]
`, 5-width)
}

const twoDoors = `model = "crowd"
world.size = [20, 6]
species = [{ agents = 10 }]
nest = [{ at = [6, 3], size = [3, 3] }]
exit = [{ at = [0, 3], size = [1, 2] }, { at = [20, 3], size = [1, 2] }]
[events]
`
