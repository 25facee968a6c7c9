package compat

import (
	"fmt"
	"hash/crc32"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/cpuref"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/scene/palette"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/testkit"
)

// presets.txt is the first release's, and -update never writes it. The presets that came later are in more-presets.txt,
// where a line may change only until its preset is released. So are the crowds, whose model has been corrected.
func TestPresetsReachTheirHashes(t *testing.T) {
	stored, err := os.ReadFile("testdata/presets.txt")
	testkit.OK(t, err)
	stored = regexp.MustCompile(`(?m)^(room|hall) .*\n`).ReplaceAll(stored, nil)
	var first, later strings.Builder
	for _, preset := range scene.Presets() {
		script, err := scene.Preset(preset.Name)
		testkit.OK(t, err)
		testkit.OK(t, script.Shrink())
		testkit.OK(t, player.Resolve(script, scene.FullHD, files.Load))
		lines := &later
		if slices.Contains(strings.Fields(string(stored)), preset.Name) {
			lines = &first
		}
		fmt.Fprintf(lines, "%-14s %s\n", preset.Name, testkit.PlayScript(t, script).Steps(100).State().Hash())
	}
	if first.String() != string(stored) {
		t.Errorf("the first release's presets reach\n%swant\n%s", &first, stored)
	}
	testkit.Generated(t, "testdata/more-presets.txt", later.String())
}

// These files are never written again. Each is played to its step, where it checks its own hash, and 20 steps on.
func TestStoredFilesStillOpen(t *testing.T) {
	for name, want := range map[string]string{
		"v1-scene.toml":   "9dcc09cb4f4d3e1e295741d21f3d629f",
		"v1-take.toml":    "d5de0fcadaf6b4c39e761436389788b8",
		"v1-state.throng": "7fa7fa178c15e6c9ae92a2f7318070e8",
	} {
		source, err := files.Open("testdata/" + name)
		testkit.OK(t, err)
		testkit.OK(t, player.Resolve(source.Script, scene.FullHD, files.Load))
		p, err := player.New(source.Script, player.Options{Backend: cpuref.New, From: source.Checkpoint, Warn: func(warning string) { t.Error(warning) }})
		testkit.OK(t, err)
		for end, _ := source.Script.End(); p.Step() < end+20; {
			testkit.OK(t, p.Advance())
		}
		if state, err := p.Sim().State(); err != nil || state.Hash() != want {
			t.Errorf("%s reaches %s, want %s", name, state.Hash(), want)
		}
	}
}

// Stored scenes name their palette.
func TestReleasedPalettesKeepTheirColours(t *testing.T) {
	var lines strings.Builder
	for _, name := range palette.Names() {
		sum := crc32.NewIEEE()
		for _, colour := range palette.Named(name) {
			sum.Write([]byte(colour.Hex()))
		}
		fmt.Fprintf(&lines, "%-10s %08x\n", name, sum.Sum32())
	}
	testkit.Generated(t, "testdata/palettes.txt", lines.String())
}
