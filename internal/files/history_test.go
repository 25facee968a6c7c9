package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/testkit"
)

const speck = "model = 'physarum'\nworld.size = [4, 4]\n[[species]]\nagents = 2"

// moveFader sets a key anew in each of some steps.
func moveFader(t testing.TB, run testkit.Run, steps int) {
	for range steps {
		run.Send(&scene.Set{Key: "species.speed", To: toml.Number(1 + float64(run.Step()%997)/997)})
		testkit.OK(t, run.Advance())
	}
}

func heap() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}

func TestFaderLeavesNothingInMemoryAndItsTakeReplays(t *testing.T) {
	const steps = 10_000
	run, path := testkit.Play(t, speck), filepath.Join(t.TempDir(), "take.toml")
	moveFader(t, run, 1300) // so that the take starts from events on the disk and in memory
	take, err := run.History.StartTake(path, false)
	testkit.OK(t, err)
	before := heap()
	// An event that is kept takes some 200 bytes.
	if moveFader(t, run, steps); heap() > before+20*steps {
		t.Errorf("the heap has grown from %.0f to %.0f", before, heap())
	}
	testkit.OK(t, take.Close(true))
	text, err := os.ReadFile(path)
	testkit.OK(t, err)
	for name, script := range map[string]*scene.Script{"take": testkit.Script(t, string(text)), "history": run.Take()} {
		if testkit.PlayScript(t, script).Steps(int(run.Step())).State().Hash() != run.State().Hash() {
			t.Errorf("the %s replays to another state", name)
		}
	}
}

func TestHistoryWithNowhereToGoIsKept(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", missing)
	t.Setenv("TMP", missing)
	run := testkit.Play(t, speck)
	if moveFader(t, run, 1100); len(run.Take().Events) != 1100+1 {
		t.Errorf("the take has %d events", len(run.Take().Events))
	}
}

// BenchmarkLongShow moves a fader in every step of one hour and of eight, and then loads each take.
func BenchmarkLongShow(b *testing.B) {
	const hour = 60 * 60 * 60
	for b.Loop() {
		run, before := testkit.Play(b, speck), heap()
		var took []float64
		for _, hours := range []int{1, 8} {
			moveFader(b, run, hours*hour-int(run.Step()))
			b.ReportMetric((heap()-before)/1024, fmt.Sprint("KiB-kept-after-", hours, "h"))
			var text strings.Builder
			testkit.OK(b, run.History.Script().Write(&text))
			began := time.Now()
			script, err := scene.ReadScript(strings.NewReader(text.String()), "take.toml", "")
			testkit.OK(b, err)
			testkit.OK(b, player.Resolve(script, scene.FullHD, files.Load))
			took = append(took, time.Since(began).Seconds())
		}
		b.ReportMetric(took[1]/took[0], "load-8h/load-1h")
	}
}
