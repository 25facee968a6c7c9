package controls

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
)

// BindingsText writes bindings as TOML.
func BindingsText(bindings []Binding) string {
	text := "# The knob or pad that works each control of the panel.\n"
	for _, b := range bindings {
		text += toml.Quote(b.Control) + " = " + toml.Quote(b.Signal) + "\n"
	}
	return text
}

// ReadBindings is the inverse of BindingsText, for a file of some name.
func ReadBindings(text io.Reader, name string) (bindings []Binding, err error) {
	for r := toml.NewReader(text); ; {
		statement, err := r.Next(1 << 16)
		if errors.Is(err, io.EOF) {
			return bindings, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, statement.Line, err)
		}
		for _, e := range statement.Entries {
			signal, err := scene.CleanSource(e.Value.Text)
			if err != nil || !strings.HasPrefix(signal, "midi.ch") {
				return nil, fmt.Errorf(`%s:%d: %s must be a knob or a pad with its channel, such as "midi.ch1.cc.74", not %s`, name, e.Line, e.Key, e.Value)
			}
			bindings = append(bindings, Binding{e.Key, signal})
		}
	}
}
