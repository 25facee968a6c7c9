//go:build web

package page

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/internal/testkit/stagetest"
	"github.com/throng/throng/internal/testkit/webtest"
)

type point = webtest.Point

// small is the default scene at a size that SwiftShader plays with ease.
const small = "scene=veins&size=1920x1080&scale=0.0625&set=look.bloom=0"

// native runs the desktop program, which must have nothing to warn of.
func native(t *testing.T, arguments ...string) {
	t.Helper()
	out, err := exec.Command(filepath.Join(webtest.Built(t), "..", "..", "bin", "throng"), arguments...).CombinedOutput()
	if err != nil || bytes.Contains(out, []byte("warning")) {
		t.Fatalf("throng %s: %v\n%s", strings.Join(arguments, " "), err, out)
	}
}

func scriptIn(t *testing.T, path string) *scene.Script {
	t.Helper()
	source, err := files.Open(path)
	testkit.OK(t, err)
	return source.Script
}

func hashIn(t *testing.T, path string) string {
	t.Helper()
	_, mark := scriptIn(t, path).End()
	if mark == nil || mark.Hash == "" {
		t.Fatalf("%s ends on no hash", path)
	}
	return mark.Hash
}

// replays fails unless the desktop program reaches the hash that the page put in a file. It returns the file's script.
func replays(t *testing.T, path string) *scene.Script {
	t.Helper()
	again := filepath.Join(t.TempDir(), "again.toml")
	if native(t, "render", path, "-o", again); hashIn(t, again) != hashIn(t, path) {
		t.Errorf("%s ends in %s, and its replay in %s", path, hashIn(t, path), hashIn(t, again))
	}
	return scriptIn(t, path)
}

// take has the page save its take after a few more frames, and replays that.
func take(t *testing.T, tab *webtest.Tab) *scene.Script {
	t.Helper()
	tab.Frames(3)
	tab.Click("[popovertarget=more]", "#more [data-name=j]")
	return replays(t, tab.Download(".toml"))
}

func actions[A scene.Action](script *scene.Script) (found []A) {
	for _, e := range script.Events {
		if a, ok := e.Action.(A); ok {
			found = append(found, a)
		}
	}
	return found
}

func sets(script *scene.Script, key string) bool {
	return slices.ContainsFunc(actions[*scene.Set](script), func(s *scene.Set) bool { return strings.HasSuffix(s.Key, key) })
}

func dialog(tab *webtest.Tab) string {
	tab.Await("document.querySelector('#report[open]') || data.error")
	return webtest.Eval[string](tab, "document.querySelector('#report').innerText")
}

func TestAPerformanceInABrowserReplaysOnTheDesktopAndFromItsLink(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?"+small, webtest.Options{Width: 420, Height: 480})
	tab.Await("data.step > 3")
	tab.Click("[data-does=link]")
	tab.Await("location.hash.includes('run=')")
	untouched := webtest.Eval[string](tab, "location.hash.slice(1)")

	tab.Type("2")
	tab.Drag(point{X: 100, Y: 100}, point{X: 200, Y: 200}, point{X: 350, Y: 150})
	tab.Click("#bar [data-name=tab]")
	tab.Frames(2)
	tab.Drag(point{X: 100, Y: 375}, point{X: 200, Y: 375})
	performance := take(t, tab)
	slid := actions[*scene.Set](performance)
	if len(actions[*scene.Paint](performance)) < 3 || len(slid) == 0 {
		t.Fatalf("the take lacks the stroke or the slider: it has %d events", len(performance.Events))
	}

	tab.Type(" ")
	for _, saved := range []struct{ key, extension string }{{"s", ".png"}, {"k", ".throng"}} {
		tab.Type(saved.key)
		replays(t, tab.Download(saved.extension))
	}
	tab.Click("[popovertarget=more]", "#more [data-name='ctrl+s']")
	kept := tab.Download(".toml")
	if found, err := scriptIn(t, kept).Scene.Find(slid[0].Key); err != nil || found[0].Value().Source() != slid[len(slid)-1].To.Source() {
		t.Errorf("the saved scene lacks the slider's %s: %v", slid[0].Key, err)
	}
	tab.Click("[data-does=link]")
	tab.Await("location.hash.slice(1) !== " + webtest.Literal(untouched))
	edited := webtest.Eval[string](tab, "location.hash.slice(1)")

	// Another machine has another window.
	tab.Resize(webtest.Options{Width: 300, Height: 400})
	end := filepath.Join(t.TempDir(), "end.toml")
	tab.Load("#" + edited + "&steps=30")
	if native(t, "render", kept, "--steps", "30", "-o", end); tab.Data("hash") != hashIn(t, end) {
		t.Errorf("the link reaches %s, and the saved scene %s", tab.Data("hash"), hashIn(t, end))
	}
	tab.Go(untouched + "&steps=30")
	if native(t, "render", "veins", "--scale", "0.0625", "--steps", "30", "--force", "-o", end); tab.Data("hash") != hashIn(t, end) {
		t.Errorf("the link reaches %s, and the preset %s", tab.Data("hash"), hashIn(t, end))
	}
}

func TestABrowserOpensWhatIsDroppedOnIt(t *testing.T) {
	t.Parallel()
	tab, dir := webtest.Open(t, "?"+small, webtest.Options{}), t.TempDir()
	tab.Await("data.step > 0")
	for _, name := range []string{"a take.toml", "a moment.throng", "a picture.png"} {
		t.Run(name, func(t *testing.T) {
			if strings.HasSuffix(name, ".png") {
				gputest.Need(t)
			}
			tab, path := tab.For(t), filepath.Join(dir, name)
			native(t, "render", "veins", "--scale", "0.0625", "--set", "look.bloom=0", "--seed", "77", "--steps", "25", "-o", path)
			tab.Drop(path)
			tab.Await("data.scene === " + webtest.Literal(name) + " && data.step > 25")
			if script := take(t, tab); script.Scene.Seed != 77 {
				t.Errorf("the seed is %d", script.Scene.Seed)
			}
		})
	}

	// The picture that a scene names may come after it, and a saved scene then carries it.
	path, logo := filepath.Join(dir, "mine.toml"), testkit.InDocs(t, "recipes/logo.png")
	testkit.OK(t, os.WriteFile(path, []byte("model = 'physarum'\nworld.size = [120, 68]\nspecies = [{ agents = 999 }]\nlook.bloom = 0\nfood = [{ image = '../art/logo.png' }, { text = 'שלום' }]"), 0o666))
	if tab.Drop(path); !strings.Contains(dialog(tab), "logo.png: No such file or directory; a path is relative to the scene file. Drop that file") {
		t.Errorf("it says %s", dialog(tab))
	}
	tab.Drop(logo)
	tab.Await("data.scene === 'mine.toml' && data.step > 2")
	tab.Click("[popovertarget=more]", "#more [data-name='ctrl+s']")
	saved := tab.Download(".toml")
	native(t, "render", saved, "--steps", "1", "-o", filepath.Join(dir, "carried.csv"))
	for name, grid := range scriptIn(t, saved).Scene.Grids {
		if grid.Width < 2*grid.Height || !slices.Contains(grid.Data, 255) || !slices.Contains(grid.Data, 0) {
			t.Errorf("%s is %d×%d, or blank", name, grid.Width, grid.Height)
		}
	}
}

// stream is what ffprobe finds by decoding.
type stream struct {
	Kind          string `json:"codec_type"`
	Width, Height int
	Frames        string  `json:"nb_read_frames"`
	Rate          string  `json:"r_frame_rate"`
	Seconds       float64 `json:"duration,string"`
}

func probe(t *testing.T, path string) []stream {
	t.Helper()
	stagetest.Need(t, "ffprobe")
	out, err := exec.Command("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path).Output()
	testkit.OK(t, err)
	var found struct{ Streams []stream }
	testkit.OK(t, json.Unmarshal(out, &found))
	return found.Streams
}

// submit fills in some fields of a dialog, as pairs of a name and a value, and presses its button.
func submit(tab *webtest.Tab, id string, fields ...string) {
	tab.Forget()
	tab.Click("#bar [data-name=" + id + "]")
	for field := range slices.Chunk(fields, 2) {
		tab.Do("document.querySelector('#" + id + " [name=" + field[0] + "]').value = " + webtest.Literal(field[1]))
	}
	tab.Click("#" + id + " [type=submit]")
}

func TestABrowserVerifiesAndRecords(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?"+small+"&steps=40", webtest.Options{})
	hash := tab.Data("hash")
	tab.Do("globalThis.told = []; new MutationObserver(() => told.push(document.querySelector('#work p').textContent)).observe(document.querySelector('#work p'), { childList: true })")
	// Progress is told at intervals, so one readback must outlast one.
	tab.Do("const { mapAsync } = GPUBuffer.prototype; let left = 20; GPUBuffer.prototype.mapAsync = async function (...given) { if (--left === 0) await new Promise(go => setTimeout(go, 100)); return mapAsync.apply(this, given) }")
	if submit(tab, "verify", "value", "40"); !strings.Contains(dialog(tab), "Every bit matches") || strings.Count(dialog(tab), hash) != 2 {
		t.Errorf("it says %s", dialog(tab))
	}
	if !webtest.Eval[bool](tab, `told.some(text => /comparing: [1-9]\d* of 40/.test(text))`) {
		t.Error("it showed no progress")
	}
	tab.Click("#report button")

	// The comparison can fail: here the GPU drops one pass.
	tab.Do("const { gpu } = throng, { dispatch } = gpu; let left = 60; gpu.dispatch = (...given) => given[3] > 0 && document.querySelector('#work[open]') && left-- < 9 && left > 0 ? undefined : dispatch.apply(gpu, given)")
	if submit(tab, "verify"); !strings.Contains(dialog(tab), "The GPU differs from the CPU") || !strings.Contains(dialog(tab), "at step") {
		t.Errorf("it says %s", dialog(tab))
	}
	tab.Do("delete throng.gpu.dispatch")
	tab.Click("#report button")

	submit(tab, "record", "value", "0.2", "height", "480", "rate", "30")
	film := tab.Download(".mp4")
	if got, want := probe(t, film), (stream{"video", 848, 480, "6", "30/1", 0.2}); len(got) != 1 || got[0] != want {
		t.Errorf("the film has %+v, not %+v", got, want)
	}
	submit(tab, "record", "name", "take", "height", "0", "rate", "60")
	if got := probe(t, tab.Download(".mp4")); got[0].Frames != "41" {
		t.Errorf("the film of 40 steps has %+v", got)
	}

	// At two steps to a frame, the last shows step 50. A frame that is one step early or late is further from that.
	gputest.Need(t)
	frame, err := exec.Command("ffmpeg", "-v", "error", "-i", film, "-vf", `select=eq(n\,5)`, "-frames:v", "1", "-f", "image2pipe", "-c:v", "png", "-").Output()
	testkit.OK(t, err)
	got, err := png.Decode(bytes.NewReader(frame))
	testkit.OK(t, err)
	show, err := showAt(small, "")
	testkit.OK(t, err)
	run := gputest.Start(t, gputest.Device(t), show.Script, 49)
	var means [3]float64
	for i := range means {
		want, err := run.Picture(scene.Screen{Width: 848, Height: 480})
		testkit.OK(t, err)
		_, means[i] = gputest.Difference(t, got, want)
		testkit.OK(t, run.Advance())
	}
	if t.Log(means); means[1] > 4 || means[1] >= min(means[0], means[2]) {
		t.Errorf("the last frame differs from steps 49, 50 and 51 by %.2f", means)
	}
}
