package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// TestMain puts this program on the PATH as throng.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"throng": main}) }

func TestCommands(t *testing.T) {
	gputest.Need(t)
	runScripts(t, "testdata")
}

func TestCommandsThatNeedNoOpenGL(t *testing.T) { runScripts(t, "testdata/cpu") }

func runScripts(t *testing.T, dir string) {
	cache, _ := os.UserCacheDir()
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "THRONG_DEBUG=1", "XDG_CACHE_HOME="+cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARGS... runs throng, and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("throng", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
					ts.Fatalf("want exit status %s, got %v", args[0], err)
				}
			},
		},
	})
}

// transcript collects what a process prints, and can be read while it runs.
type transcript struct {
	sync.Mutex
	text bytes.Buffer
}

func (o *transcript) Write(p []byte) (int, error) {
	o.Lock()
	defer o.Unlock()
	return o.text.Write(p)
}

func (o *transcript) String() string {
	o.Lock()
	defer o.Unlock()
	return o.text.String()
}

type process struct {
	*exec.Cmd
	said *transcript
}

// prepare makes a command in which words are split at spaces, and ␣ stands for a space within one.
func prepare(t *testing.T, line string) process {
	t.Helper()
	gputest.Need(t)
	words := strings.Fields(line)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "␣", " ")
	}
	p := process{exec.CommandContext(t.Context(), words[0], words[1:]...), new(transcript)}
	p.Stdout, p.Stderr, p.WaitDelay = p.said, p.said, 20*time.Second
	p.Env = append(os.Environ(), "THRONG_DEBUG=1")
	return p
}

func launch(t *testing.T, line string) process {
	t.Helper()
	p := prepare(t, line)
	testkit.OK(t, p.Start())
	return p
}

// patience measures no speed: it only keeps a broken program from hanging the tests.
const patience = 2 * time.Minute

// ends waits for a process, and checks its exit status and what it said.
func (p process) ends(t *testing.T, status int, says ...string) string {
	t.Helper()
	// SIGQUIT makes a Go program say where it is stuck.
	defer time.AfterFunc(patience, func() { _ = p.Process.Signal(syscall.SIGQUIT) }).Stop()
	if _ = p.Wait(); p.ProcessState.ExitCode() != status {
		t.Fatalf("%v ended with %v, want %d:\n%s", p.Args, p.ProcessState, status, p.said)
	}
	for _, want := range says {
		if !strings.Contains(p.said.String(), want) {
			t.Errorf("%v did not say %q:\n%s", p.Args, want, p.said)
		}
	}
	return p.said.String()
}

func run(t *testing.T, line string, says ...string) string {
	t.Helper()
	return launch(t, line).ends(t, 0, says...)
}

// eventually waits for a condition.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func sizeOf(pattern string) int64 {
	names, _ := filepath.Glob(pattern)
	for _, name := range names {
		if info, err := os.Stat(name); err == nil {
			return info.Size()
		}
	}
	return -1
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	testkit.OK(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	testkit.OK(t, err)
	return picture
}
