// Package testkit is what the tests of several packages share. It needs no OpenGL; package gputest does.
package testkit

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
)

var update = flag.Bool("update", false, "rewrite generated files instead of comparing with them")

// Updating reports whether the flag -update was given.
func Updating() bool { return *update }

// OK fails the test on an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Refused fails the test unless there is an error that says all the given things.
func Refused(t testing.TB, err error, says ...string) {
	t.Helper()
	for _, want := range says {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error that says %q, got %v", want, err)
		}
	}
}

// Generated compares a file with what it should hold or, with -update, rewrites it.
func Generated(t testing.TB, path, want string) {
	t.Helper()
	if *update {
		OK(t, os.WriteFile(path, []byte(want), 0o666))
	}
	got, err := os.ReadFile(path)
	if OK(t, err); string(got) != want {
		t.Errorf("%s is out of date; run this test with -update", path)
	}
}

// Script reads a preset by its name, or TOML, applies settings of the form KEY=VALUE, and resolves it.
func Script(t testing.TB, source string, settings ...string) *scene.Script {
	t.Helper()
	script, err := scene.Preset(source)
	if strings.Contains(source, "=") {
		script, err = scene.ReadScript(strings.NewReader(source), "test.toml", "")
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		OK(t, script.Scene.Set(key, value))
	}
	OK(t, player.Resolve(script, scene.FullHD, files.Load))
	return script
}

// InDocs returns the path of a file in the folder docs.
func InDocs(t testing.TB, name string) string {
	t.Helper()
	root, err := os.Getwd()
	for OK(t, err); root != filepath.Dir(root); root = filepath.Dir(root) {
		path := filepath.Join(root, "docs", filepath.FromSlash(name))
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	t.Fatalf("there is no docs/%s above this folder", name)
	return ""
}

// Check returns the TOML of one of the scenes in docs/checks.
func Check(t testing.TB, name string) string {
	t.Helper()
	source, err := os.ReadFile(InDocs(t, "checks/"+name+".toml"))
	OK(t, err)
	return string(source)
}

// Run is a script playing on the CPU reference.
type Run struct {
	*player.Player
	History *files.History
	t       testing.TB
}

// Play starts what Script returns on the CPU reference.
func Play(t testing.TB, source string, settings ...string) Run {
	t.Helper()
	return PlayScript(t, Script(t, source, settings...))
}

// PlayScript starts a resolved script on the CPU reference. A warning fails the test.
func PlayScript(t testing.TB, script *scene.Script) Run {
	t.Helper()
	return Resume(t, script, nil)
}

// Resume is PlayScript from a checkpoint, unless that is nil.
func Resume(t testing.TB, script *scene.Script, from *player.Checkpoint) Run {
	t.Helper()
	history := files.NewHistory(script)
	t.Cleanup(history.Close)
	p, err := player.New(script, player.Options{Backend: cpuref.New, Load: files.Load, From: from, Record: history.Add, Warn: func(warning string) { t.Error(warning) }})
	OK(t, err)
	return Run{p, history, t}
}

// Take returns what has led to this moment, as a file would give it back.
func (r Run) Take() *scene.Script {
	r.t.Helper()
	var text strings.Builder
	OK(r.t, r.History.Script(scene.Event{Step: r.Step(), Action: &scene.Mark{Hash: r.State().Hash()}}).Write(&text))
	return Script(r.t, text.String())
}

// Steps does some steps.
func (r Run) Steps(n int) Run {
	r.t.Helper()
	for range n {
		OK(r.t, r.Advance())
	}
	return r
}

// State returns the state.
func (r Run) State() rules.State {
	r.t.Helper()
	state, err := r.Sim().State()
	OK(r.t, err)
	return state
}

// Agents returns each agent's values, as a CSV file has them after the id.
func (r Run) Agents() [][]float64 {
	state, l := r.State(), r.Rules().Layout()
	agents := make([][]float64, l.Agents)
	for id := range agents {
		agents[id] = r.Rules().Describe(nil, state.Agents[id*l.AgentWords:])
	}
	return agents
}

// Trail returns slime's trace if it keeps one, and otherwise its trail in deposit units.
func (r Run) Trail() []float64 { return Amounts(r.Rules().Layout().Result(r.State())) }

// Amounts converts a field's cells.
func Amounts(f rules.Field) (amounts []float64) {
	for _, cell := range f.Cells {
		amounts = append(amounts, float64(cell)/float64(int64(1)<<f.Fraction))
	}
	return amounts
}

// WithAgents returns a scene's TOML with a key that starts it from the rows of a CSV file.
func WithAgents(t testing.TB, csv, source string) string {
	t.Helper()
	return "start = " + quotedFile(t, csv) + "\n" + source
}

// WithPoints returns a scene's TOML with a food that is the rows of a CSV file.
func WithPoints(t testing.TB, csv, source string) string {
	t.Helper()
	return source + "\n[[food]]\ntable = " + quotedFile(t, csv) + "\n"
}

func quotedFile(t testing.TB, csv string) string {
	t.Helper()
	path := t.TempDir() + "/rows.csv"
	OK(t, os.WriteFile(path, []byte(csv), 0o666))
	return toml.Quote(path)
}
