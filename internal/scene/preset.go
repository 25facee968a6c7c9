package scene

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/msg"
)

// Each preset is presets/NN-name.toml. The number orders them, and the first line describes it.
//
//go:embed presets/*.toml
var presetFiles embed.FS

// PresetInfo describes a built-in scene.
type PresetInfo struct {
	Name    string
	Summary string
	source  []byte
}

var presets = func() (all []PresetInfo) {
	files, _ := presetFiles.ReadDir("presets")
	for _, file := range files {
		source, _ := presetFiles.ReadFile("presets/" + file.Name())
		_, name, _ := strings.Cut(strings.TrimSuffix(file.Name(), ".toml"), "-")
		summary, _, _ := bytes.Cut(source, []byte("\n"))
		all = append(all, PresetInfo{name, strings.TrimSpace(strings.TrimPrefix(string(summary), "#")), source})
	}
	return all
}()

// Presets lists the built-in scenes. The first is the default.
func Presets() []PresetInfo { return slices.Clone(presets) }

// FindPreset looks a preset up by name. "default" is the first.
func FindPreset(name string) (PresetInfo, error) {
	var names []string
	for _, p := range presets {
		if strings.EqualFold(name, p.Name) || name == "default" {
			return p, nil
		}
		names = append(names, p.Name)
	}
	cure := "throng scenes lists them"
	if nearest, near := msg.Nearest(name, names); near {
		cure = fmt.Sprintf("did you mean %q?", nearest)
	}
	return PresetInfo{}, msg.Inputf("there is no preset %q; %s", msg.Clip(name), cure)
}

// Preset reads a built-in scene.
func Preset(name string) (*Script, error) {
	p, err := FindPreset(name)
	if err != nil {
		return nil, err
	}
	return ReadScript(bytes.NewReader(p.source), p.Name, "")
}
