package scene

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// TOML writes the scene with every key resolved, so that it means the same if defaults change.
func (s *Scene) TOML() string { return s.encode(false) }

// Commented writes the script for a person to edit, with each key's help beside it.
func (s *Script) Commented() string {
	text := []byte(s.Scene.encode(true))
	if len(s.Events) > 0 {
		text = append(text, "\n[events]\n"...)
	}
	for i, e := range s.Events {
		text = append(text, e.Text(i+1)...)
	}
	return string(text)
}

func (s *Scene) encode(comments bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "version = %d\nmodel = %s\n", Version, toml.Quote(string(s.Model)))
	for _, t := range s.tables(s.regionTables()) {
		if t.index > 0 {
			fmt.Fprintf(&b, "\n[[%s]]\n", t.name)
		} else if t.name != "" {
			fmt.Fprintf(&b, "\n[%s]\n", t.name)
		}
		for _, p := range t.params {
			if p.isUnset() {
				continue
			}
			line := p.Name + " = " + p.String()
			if comments && t.index <= 1 {
				line = fmt.Sprintf("%-30s # %s", line, strings.ReplaceAll(p.Help, "`", ""))
			}
			b.WriteString(line + "\n")
		}
	}
	return b.String()
}
