//go:build web

package page

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/device/webgpu"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/webtest"
)

// These are the files as they lie, so the bound holds on a server that compresses nothing.
func TestABrowserDownloadsAtMostSixMegabytes(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(webtest.Built(t), "*"))
	testkit.OK(t, err)
	var total int64
	for _, path := range paths {
		info, err := os.Stat(path)
		testkit.OK(t, err)
		total += info.Size()
	}
	if t.Logf("%d bytes", total); total > 6_000_000 {
		t.Errorf("the site has %d bytes", total)
	}
}

func says(t *testing.T, tab *webtest.Tab, words ...string) {
	t.Helper()
	tab.Data("error")
	for _, want := range words {
		if got := dialog(tab); !strings.Contains(got, want) {
			t.Errorf("want a dialog that says %q, got %q", want, got)
		}
	}
}

// The site itself fails the test if it is asked for anything outside its folder.
func TestAStrangersLinkIsRefusedInABrowserAndTheShowGoesOn(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?scene=ink", webtest.Options{Before: `WebAssembly.instantiate = (real => async (...given) => {
		const made = await real(...given);
		globalThis.memory ??= made.instance?.exports.mem;
		return made;
	})(WebAssembly.instantiate)`})
	tab.Await("data.step > 0")
	const (
		slime  = "model = 'physarum'\nspecies = [{ agents = 99 }]\n"
		markup = "<img src=x onerror=alert(1)><b>bold</b>"
	)
	outside := strings.TrimSuffix(tab.URL, "throng/") + "secret.png"
	for _, c := range []struct{ fragment, says string }{
		{"scene=../secret.toml", "outside this site"},
		{"scene=" + url.QueryEscape(outside), "outside this site"},
		{"scene=own/missing.toml", "No such file"},
		{"scene=" + tab.Put(t, "up.toml", []byte(slime+"food = [{ image = '../../secret.png' }]")), "reads only from its own site"},
		{packed(slime + "food = [{ image = '/secret.png' }]"), "reads only from its own site"},
		{packed(slime + "food = [{ image = '" + outside + "' }]"), "reads only from its own site"},
		{packed(slime + "food = [{ image = '%2e%2e/secret.png' }]"), "No such file"},
		{packed(slime + `food = [{ text = 'a', font = '..\secret.ttf' }]`), "reads only from its own site"},
		{packed(slime + "events.go = { step = 1, scene = '../secret.toml' }"), "reads only from its own site"},
		{packed(slime+"look.palette = '"+markup+"'") + "&name=" + url.QueryEscape(markup), markup},
		{packed(slime + "[events]\n1 = { step = 0, grid = 'a', data = '65536x65536:eJw=' }"), "of memory to unpack"},
		{packed(slime + "world.size = [16384, 16384]\nwall = [{ shape = 'everywhere' }]"), "of memory, but"},
		{packed(slime + "events.more = { step = 9, set = 'species.agents', to = 130_000_000 }"), "of memory, but"},
		{"scene=veins&agents=17M", "this driver allows 128 MiB"},
		{"scene=veins&size=6000x6000", "try a smaller --size. On this page, a flag goes in the address"},
	} {
		tab.Go(c.fragment)
		says(t, tab, c.says)
		if webtest.Eval[bool](tab, "!!document.querySelector('img, b')") {
			t.Fatal("a stranger's text became markup")
		}
		tab.Click("#report button")
	}
	tab.Forget()
	tab.Await("data.scene === 'ink' && data.step > 2 + " + tab.Data("step"))
	if used := webtest.Eval[int](tab, "memory.buffer.byteLength"); used > 200<<20 {
		t.Errorf("refusing those took %d bytes", used)
	}
}

func TestABrowserSaysWhatHasGoneWrongAndWhatToDo(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?without=api", webtest.Options{Before: `
		if (location.search === "?without=api") delete Navigator.prototype.gpu;
		if (location.search === "?without=adapter") GPU.prototype.requestAdapter = async () => null;
		if (location.search === "?without=memory") WebAssembly.instantiate = (real => (code, imports) => imports.gojs ? Promise.reject(new RangeError()) : real(code, imports))(WebAssembly.instantiate);
		globalThis.told = [];
		new MutationObserver(() => told.push(document.querySelector("#work")?.textContent)).observe(document, { subtree: true, childList: true })`})
	says(t, tab, "has no WebGPU", "Chrome")
	tab.Load("?without=adapter")
	says(t, tab, "offers no GPU", "graphics acceleration")
	tab.Load("?without=memory")
	says(t, tab, "run out of memory", "half the scale")
	if !webtest.Eval[bool](tab, `told.some(text => /Loading throng\d\.\d of \d\.\d MB/.test(text))`) {
		t.Error("it showed no progress while it loaded")
	}

	// What the user has painted outlasts the device.
	tab.Load("?scene=ink")
	tab.Await("data.step > 0")
	tab.Type("2")
	tab.Drag(point{X: 150, Y: 100}, point{X: 200, Y: 200})
	tab.Frames(2)
	tab.Do("throng.gpu.queue.device.destroy()")
	says(t, tab, "the GPU was lost", "start again")
	if warnsOfLeaving(tab) {
		t.Error("it warns of leaving, though the stroke is in the address")
	}
	tab.Follow("#report button:nth-child(2)")
	tab.Await("data.step > 0")
	if script := take(t, tab); len(script.Events) < 3 {
		t.Errorf("the show came back with %d events", len(script.Events))
	}
	tab.Do(`throng.gpu.queue.device.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error: new GPUOutOfMemoryError("no room") }))`)
	says(t, tab, "ran out of memory", "half the scale")
}

func TestABrowserThatCannotKeepUpOffersASmallerScale(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?"+small+"&set=steps_per_second=10000", webtest.Options{Before: "globalThis.requestAnimationFrame = draw => setTimeout(draw, 250)"})
	tab.Await("!document.querySelector('#slow').hidden")
	tab.Click("#slow [data-does=scale]")
	tab.Await("document.querySelector('#slow').hidden")
	if size := take(t, tab).Scene.World.Size; size[0] != 60 {
		t.Errorf("the world is now %v", size)
	}
}

// Here no readback ever ends, so a step that waited for one would stop the show.
func TestNoStepInABrowserWaitsForAReadbackOrAsksForMoreThanTheDefaults(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?scene=ink", webtest.Options{Width: 320, Height: 200, Before: `
		globalThis.reads = 0;
		GPUBuffer.prototype.mapAsync = () => new Promise(() => reads++)`})
	tab.Await("data.step > 0")
	limits := webgpu.Info.Limits
	if got, want := webtest.Eval[string](tab, `(l => [l.maxStorageBufferBindingSize, l.maxComputeWorkgroupsPerDimension, l.maxTextureDimension2D, l.maxStorageBuffersPerShaderStage].join(" "))(throng.gpu.queue.device.limits)`),
		fmt.Sprint(limits.StorageBytes, limits.Groups, limits.TextureSide, 8); got != want {
		t.Errorf("the device's limits are %s, not %s", got, want)
	}
	for _, c := range []struct {
		preset, more string
		steps, reads int
	}{
		{"veins", "&scale=0.05&set=look.bloom=0", 35, 0}, {"flock", "&agents=50", 10, 0},
		{"school", "&agents=50", 10, 1}, // whose brush needs to know where the camera is
		{"room", "&agents=20&set=species.route=quickest&set=steps_per_second=50", 101, 1}, // whose survey has until step 110 to arrive
	} {
		tab.Do("reads = 0")
		tab.Go("scene=" + c.preset + c.more)
		tab.Await("data.scene === '" + c.preset + "' && data.step > 0")
		tab.Drag(point{X: 110, Y: 60})
		if tab.Await(fmt.Sprint("data.step > ", c.steps, " && reads >= ", c.reads)); webtest.Eval[int](tab, "reads") != c.reads {
			t.Errorf("%s%s has asked for %d readbacks", c.preset, c.more, webtest.Eval[int](tab, "reads"))
		}
	}
}

func TestABrowserBuildsWhatTheBrushNeedsBeforeItIsUsed(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?scene=flock&agents=20&steps=2", webtest.Options{Trials: true})
	tab.Data("hash")
	tab.Frames(2)
	tab.Await("throng.gpu.trials.length === 0")
	tab.Do("throng.gpu.translate = () => Promise.reject(new Error('the show had to wait for a shader'))")
	tab.Type(" ")
	tab.Drag(point{X: 100, Y: 100}, point{X: 200, Y: 100})
	if script := take(t, tab); len(actions[*scene.Point](script)) == 0 {
		t.Error("the brush was not used")
	}
}
