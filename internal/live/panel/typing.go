package panel

import (
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene"
)

// maxTyped is as many letters as a field has room for.
const maxTyped = 14

// field is a value that is being typed.
type field struct {
	key, text string
	selected  bool // the first key replaces the text
	take      func(text string) error
	refusal   string
}

// Type gives a key to the value that is being typed, and reports whether there is one.
func (b *Board) Type(key string) bool {
	f := b.typing
	switch {
	case f == nil:
		return false
	case key == "tab": // it must bring back controls that were minimised
		b.typing = nil
		return false
	case key == "esc":
		b.typing = nil
	case key == "enter" && (f.selected || f.text == ""):
		b.typing = nil // what was shown is rounded, and must not replace the value
	case key == "enter":
		// Many keypads have a comma for the point.
		if err := f.take(strings.ReplaceAll(f.text, ",", ".")); err != nil {
			f.refusal, f.selected = err.Error(), true
		} else {
			b.typing = nil
		}
	case key == "backspace" || utf8.RuneCountInString(key) == 1:
		letters := []rune(f.text)
		if f.selected {
			letters = nil
		}
		if key == "backspace" {
			letters = letters[:max(0, len(letters)-1)]
		} else if len(letters) < maxTyped {
			letters = append(letters, []rune(key)...)
		}
		f.text, f.selected, f.refusal = string(letters), false, ""
	}
	return true
}

// value shows a value that ends at a point, and lets the user type another in its place. It returns where the value starts.
func (s *sheet) value(w widget, right, y float64, shown, text string, take func(string) error) (left float64) {
	f := s.typing
	if f == nil || f.key != w.key {
		width := max(plain.Width(shown), 20)
		w.Rect = canvas.Rect{X: right - width - 4, Y: y - 8, W: width + 8, H: 16}
		if s.hovered == w.key {
			s.Box(w.Rect, 4, rail)
		}
		s.Text(right, y, shown, plain, canvas.Right)
	} else {
		w.Rect = canvas.Rect{X: right - 110, Y: y - 9, W: 115, H: 18}
		s.Box(w.Rect, 4, night)
		if width := plain.Width(f.text); f.selected {
			s.Box(canvas.Rect{X: right - width - 2, Y: y - 7, W: width + 3, H: 14}, 2, faded(accent, 110))
		} else {
			s.Box(canvas.Rect{X: right, Y: y - 6, W: 1, H: 12}, 0, accent)
		}
		s.Text(right-1, y, f.text, plain, canvas.Right)
		if f.refusal != "" {
			s.Outline(w.Rect, 4, 1, alarm.Ink)
		} else {
			s.Outline(w.Rect, 4, 1, accent)
		}
	}
	w.drags, w.act = false, func(_, _ float64) { s.typing = &field{key: w.key, text: text, selected: true, take: take} }
	s.add(w)
	return w.X
}

// try sends an event if the scene would take it, and otherwise says why not.
func (s *sheet) try(a *scene.Set) error {
	draft := s.Scene.Clone()
	params, err := draft.Find(a.Key)
	if err == nil {
		err = scene.SetAll(params, caption(params[0].Name), a.To)
	}
	if err == nil {
		err = draft.Settle()
	}
	if err == nil {
		s.controls.Send(a)
	}
	return err
}

// typed returns the event for text that stands for one of a key's numbers.
func typed(p scene.Param, index int, text string) *scene.Set {
	to := toml.ParseValue(text)
	if list := p.Value(); list.Kind == toml.List {
		list.Items[index] = to
		to = list
	}
	return &scene.Set{Key: p.Key, To: to}
}
