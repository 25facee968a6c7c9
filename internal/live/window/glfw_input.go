//go:build cgo && (linux || windows)

package window

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func (w *glfwWindow) listen(to *glfw.Window) {
	add := func(e Event) {
		e.InSecond = to != w.glfw
		w.events = append(w.events, e)
	}
	// Letters come as characters, so that they follow the keyboard's layout. Each comes just after its stroke.
	var last stroke
	to.SetCharCallback(func(_ *glfw.Window, char rune) {
		if name := last.typed(char); name != "" {
			add(Event{Kind: Typed, Key: name})
		}
	})
	to.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		if action != glfw.Release {
			last = stroke{key: key, shift: mods&glfw.ModShift != 0, repeat: action == glfw.Repeat}
		}
		switch name, named := keyNames[key]; {
		case action != glfw.Press || mods&glfw.ModAlt != 0:
		case named:
			add(Event{Kind: Typed, Key: name})
		case key >= glfw.KeyF1 && key <= glfw.KeyF12:
			add(Event{Kind: Typed, Key: fmt.Sprintf("%sf%d", last.held(), key-glfw.KeyF1+1)})
		case mods&glfw.ModControl != 0:
			for _, char := range glfw.GetKeyName(key, scancode) {
				add(Event{Kind: Typed, Key: "ctrl+" + last.held() + last.typed(char)})
			}
		}
	})
	to.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { add(Event{Kind: Moved, X: x, Y: y}) })
	to.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			add(Event{Kind: Left})
		}
	})
	to.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		e := Event{Kind: Released, Button: Button(button), Shift: mods&glfw.ModShift != 0}
		if action == glfw.Press {
			e.Kind = Pressed
		}
		if e.Button <= Middle {
			add(e)
		}
	})
	to.SetScrollCallback(func(_ *glfw.Window, _, y float64) {
		add(Event{Kind: Scrolled, Y: y, Ctrl: to.GetKey(glfw.KeyLeftControl) == glfw.Press || to.GetKey(glfw.KeyRightControl) == glfw.Press})
	})
	to.SetRefreshCallback(func(*glfw.Window) { add(Event{Kind: Exposed}) })
	to.SetCloseCallback(func(*glfw.Window) { add(Event{Kind: Closed}) })
}
