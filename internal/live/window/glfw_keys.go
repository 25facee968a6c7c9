//go:build cgo && (linux || windows)

package window

import (
	"strings"
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"
)

var keyNames = map[glfw.Key]string{
	glfw.KeyEscape: "esc", glfw.KeyTab: "tab", glfw.KeyBackspace: "backspace", glfw.KeySpace: "space",
	glfw.KeyLeft: "left", glfw.KeyRight: "right", glfw.KeyUp: "up", glfw.KeyDown: "down",
	glfw.KeyEnter: "enter", glfw.KeyKPEnter: "enter",
}

// stroke is a press of a key. GLFW numbers a key by its place, with the character that a US keyboard has there.
type stroke struct {
	key           glfw.Key
	shift, repeat bool
}

// held is the start of the Key of a function key, or of what follows "ctrl+".
func (s stroke) held() string {
	if s.shift {
		return "shift+"
	}
	return ""
}

// typed returns the Key of the event for a character that the stroke has typed, or nothing if there is no event.
// That is the character itself, but a letter of another script goes by its place, and so does the row of digits.
func (s stroke) typed(char rune) string {
	foreign := !unicode.In(char, unicode.Latin, unicode.Common, unicode.Inherited) && s.key > glfw.KeySpace && s.key <= glfw.KeyGraveAccent
	// The row keeps the signs that a show needs, such as the French minus. The Czech plus gives way, since = does the same.
	digit := s.key >= glfw.Key0 && s.key <= glfw.Key9 && !s.shift && !strings.ContainsRune("0123456789.[]-=?", char)
	if foreign || digit {
		char = rune(s.key)
	}
	if char == ' ' || s.repeat && !strings.ContainsRune(".[]+-=", char) {
		return ""
	}
	return string(unicode.ToLower(char))
}
