//go:build web

package webtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/throng/throng/internal/testkit"
)

// patience only ends a test that would hang.
const patience = 2 * time.Minute

// Tries yields until patience runs out.
func Tries(yield func() bool) {
	for began := time.Now(); time.Since(began) < patience && yield(); {
		time.Sleep(30 * time.Millisecond)
	}
}

const withoutTrials = `Object.defineProperty(globalThis, "throng", { configurable: true, set(value) {
	value.gpu.tryLater = () => {};
	Object.defineProperty(globalThis, "throng", { value });
} });`

// fewerFrames leaves the cores some time, where SwiftShader would draw without end.
const fewerFrames = `globalThis.requestAnimationFrame = (real => draw => setTimeout(real, 40, draw))(requestAnimationFrame);`

// Options say what a browser is like. The zero value is a small window on a desktop.
type Options struct {
	Width, Height int64
	Ratio         float64
	Touch         bool
	// Flags are more of Chromium's, as name=value.
	Flags []string
	// Trials has the page build the shaders that a slider might need, as it does for a user. SwiftShader takes long over them.
	Trials bool
	// Before is JavaScript to run ahead of the page's own.
	Before string
}

// Tab is a browser of its own, with one tab. A JavaScript exception, or a word from WebGPU, fails the test.
type Tab struct {
	*Site
	t         testing.TB
	ctx       context.Context
	downloads string
	warned    *atomic.Int32
}

// Open starts Chromium, which THRONG_CHROMIUM may name, and loads an address on the site.
func Open(t testing.TB, address string, o Options) *Tab {
	t.Helper()
	tab := &Tab{Site: serve(t), t: t, downloads: t.TempDir(), warned: new(atomic.Int32)}
	options := slices.Clone(chromedp.DefaultExecAllocatorOptions[:])
	for _, flag := range append([]string{
		"enable-unsafe-webgpu", "use-webgpu-adapter=swiftshader", "enable-features=Vulkan", "use-vulkan=swiftshader", "use-angle=swiftshader",
		"disable-component-update", "disable-quic", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}, o.Flags...) {
		if name, value, has := strings.Cut(flag, "="); has {
			options = append(options, chromedp.Flag(name, value))
		} else {
			options = append(options, chromedp.Flag(name, true))
		}
	}
	if path := os.Getenv("THRONG_CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	// Chromium leaves folders behind when it is killed.
	temporary, err := os.MkdirTemp("", "throng") //nolint:usetesting // t.TempDir's path is too long for the socket in it
	testkit.OK(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(temporary) })
	ctx, quit := chromedp.NewExecAllocator(context.Background(), append(options, chromedp.Env("TMPDIR="+temporary))...)
	tab.ctx, _ = chromedp.NewContext(ctx)
	if err := chromedp.Do(tab.ctx); err != nil {
		quit()
		t.Fatalf("%v; install Chromium or Chrome, or name it in THRONG_CHROMIUM", err)
	}
	var listeners sync.WaitGroup
	messages, questions := chromedp.Console(tab.ctx), chromedp.Events(tab.ctx, page.JavascriptDialogOpening)
	listeners.Go(func() {
		for m, err := range messages {
			if err == nil {
				tab.hear(m)
			}
		}
	})
	listeners.Go(func() {
		for question, err := range questions {
			if err == nil {
				tab.agree(question)
			}
		}
	})
	t.Cleanup(func() {
		quit()
		listeners.Wait()
	})
	_, err = chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: tab.downloads})
	testkit.OK(t, err)
	if !o.Trials {
		o.Before = withoutTrials + o.Before
	}
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: fewerFrames + o.Before})
	tab.Resize(o)
	tab.Load(address)
	return tab
}

func (tab *Tab) hear(m chromedp.ConsoleMessage) {
	if m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "While ") || strings.Contains(m.Text, "Content Security Policy") {
		tab.t.Errorf("the console says: %.2000s", m.Text)
	} else if m.Type != chromedp.ConsoleLog {
		tab.t.Logf("the console says: %.500s", m.Text)
	}
}

// agree leaves a page that asks first. No other question may be put to the user.
func (tab *Tab) agree(question page.EventJavascriptDialogOpening) {
	if question.Type != "beforeunload" {
		tab.t.Errorf("the page opened %s: %s", question.Type, question.Message)
	}
	tab.warned.Add(1)
	_, _ = chromedp.Call(tab.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // or the load fails
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	result, err := chromedp.Call(tab.ctx, command, params)
	testkit.OK(tab.t, err)
	return result
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	testkit.OK(tab.t, err)
	return result
}

// For returns the same tab, for a subtest.
func (tab *Tab) For(t testing.TB) *Tab {
	own := *tab
	own.t = t
	return &own
}

// Resize gives the window a size, a pixel ratio and perhaps a touch screen.
func (tab *Tab) Resize(o Options) {
	tab.t.Helper()
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(cmp.Or(o.Ratio, 1))}
	if o.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	run(tab, chromedp.EmulateViewport(cmp.Or(o.Width, 360), cmp.Or(o.Height, 320), options...))
}

// Load loads a page afresh. It reports whether the one before warned of unsaved work.
func (tab *Tab) Load(address string) (warned bool) {
	tab.t.Helper()
	tab.warned.Store(0)
	run(tab, chromedp.Navigate(tab.URL+Blank))
	run(tab, chromedp.Navigate(tab.URL+address))
	return tab.warned.Load() > 0
}

// Follow clicks on an element that loads a page, and waits for that. No script can run between the two pages.
func (tab *Tab) Follow(selector string) {
	tab.t.Helper()
	at := tab.Middle(selector)
	run(tab, chromedp.WaitEvent(page.LoadEventFired, nil, chromedp.MouseClickXY(at.X, at.Y)))
}

// Eval returns the value of some JavaScript, or of its promise.
func Eval[T any](tab *Tab, script string) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Do runs some JavaScript.
func (tab *Tab) Do(script string) {
	tab.t.Helper()
	Eval[bool](tab, "(async () => { "+script+"; return true })()")
}

// Literal is a value as JavaScript.
func Literal[T any](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain data always encodes
	return strings.TrimSpace(text.String())
}

// Await waits until some JavaScript is true, and returns its value then, as text.
// It may call the attributes of the html element data, and fails on one named error unless it names that.
func (tab *Tab) Await(condition string) string {
	tab.t.Helper()
	type answer struct{ Value, Error string }
	script := "(data => ({ Value: String((" + condition + ") || ''), Error: data.error }))(document.documentElement.dataset)"
	for range Tries {
		switch got := Eval[answer](tab, script); {
		case got.Value != "":
			return got.Value
		case got.Error != "" && !strings.Contains(condition, "data.error"):
			tab.t.Fatalf("the page says: %s", got.Error)
		}
	}
	tab.t.Fatalf("%s never came true", condition)
	return ""
}

// Data waits for one of those attributes, and returns it.
func (tab *Tab) Data(name string) string {
	tab.t.Helper()
	return tab.Await("data." + name)
}

// Go follows a link to another fragment, with no reload.
func (tab *Tab) Go(fragment string) {
	tab.t.Helper()
	tab.Forget()
	tab.Do("location.hash = " + Literal(fragment))
}

// Forget removes what the page has said, so that the next wait is for news.
func (tab *Tab) Forget() {
	tab.t.Helper()
	tab.Do("for (const name of ['hash', 'error']) delete document.documentElement.dataset[name]")
}

// Frames waits until the page has had the chance to play its input and to draw.
func (tab *Tab) Frames(count int) {
	tab.t.Helper()
	tab.Do(fmt.Sprintf(`const { canvas } = throng, report = canvas.report;
		let left = %d;
		await new Promise(done => { canvas.report = () => { if (left-- === 0) { delete canvas.report; done() } return report.call(canvas) } })`, count))
}

// Download waits for a file that the page has saved, and moves it aside.
func (tab *Tab) Download(extension string) (path string) {
	tab.t.Helper()
	for range Tries {
		found, _ := filepath.Glob(filepath.Join(tab.downloads, "*"+extension))
		if len(found) > 0 && !hasUnfinished(tab.downloads) {
			path = filepath.Join(tab.t.TempDir(), filepath.Base(found[0]))
			testkit.OK(tab.t, os.Rename(found[0], path))
			return path
		}
		tab.Await("!document.querySelector('#report.failed[open]')")
	}
	tab.t.Fatalf("no %s file was saved", extension)
	return ""
}

func hasUnfinished(folder string) bool {
	found, _ := filepath.Glob(filepath.Join(folder, "*.crdownload"))
	return len(found) > 0
}
