//go:build cgo && (linux || windows)

package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestKeysGoByTheirLetterOrElseTheirPlace(t *testing.T) {
	for _, c := range []struct {
		layout string
		stroke stroke
		char   rune
		want   string
	}{
		{"US", stroke{key: glfw.KeyF, shift: true}, 'F', "f"},
		{"US", stroke{key: glfw.KeyF, repeat: true}, 'f', ""},
		{"US", stroke{key: glfw.KeySpace}, ' ', ""},
		{"Dvorak", stroke{key: glfw.KeyY}, 'f', "f"},
		{"Russian", stroke{key: glfw.KeyF}, 'а', "f"},
		{"Russian", stroke{key: glfw.KeyLeftBracket, repeat: true}, 'х', "["},
		{"Russian", stroke{key: glfw.Key7, shift: true}, '?', "?"},
		{"Greek", stroke{key: glfw.KeyS, shift: true}, 'Σ', "s"},
		{"Thai", stroke{key: glfw.KeyN}, 'ื', "n"},
		{"Persian", stroke{key: glfw.Key2}, '۲', "2"},
		{"Japanese", stroke{key: glfw.KeyEnter}, 'あ', "あ"},
		{"French", stroke{key: glfw.Key1}, '&', "1"},
		{"French", stroke{key: glfw.Key0}, 'à', "0"},
		{"French", stroke{key: glfw.Key2, shift: true}, '2', "2"},
		{"French", stroke{key: glfw.Key6}, '-', "-"},
		{"French, with AltGr", stroke{key: glfw.Key5}, '[', "["},
		{"French", stroke{key: glfw.KeyMinus, shift: true}, '°', "°"},
		{"Czech", stroke{key: glfw.Key1}, '+', "1"},
		{"Swiss", stroke{key: glfw.Key1, shift: true}, '+', "+"},
		{"German", stroke{key: glfw.KeyLeftBracket}, 'ü', "ü"},
	} {
		if got := c.stroke.typed(c.char); got != c.want {
			t.Errorf("%s: %c is %q, not %q", c.layout, c.char, got, c.want)
		}
	}
}
