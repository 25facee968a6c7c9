package page

import (
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/live"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/scene"
)

// lesson works the sliders that a page has in its text. They have the spans of the panel's.
type lesson struct {
	keys  []string // nil until the page has been asked
	shown []slider
}

// slider is the twin of that in web/src/lesson.ts.
type slider struct {
	Key   string  `json:"key"`
	Along float64 `json:"along"`
	Text  string  `json:"text"`
}

// follow shows each key's value, if that has changed.
func (l *lesson) follow(s *shell, settled func() *scene.Scene) {
	if l.keys == nil {
		l.keys = browser.Decode[[]string](s.Get("lesson").Call("keys"))
		l.shown = make([]slider, len(l.keys))
	}
	for i, key := range l.keys {
		found, err := settled().Find(key)
		if err != nil || len(found[0].Numbers()) == 0 {
			continue
		}
		p, value := found[0], found[0].Numbers()[0]
		if now := (slider{key, panel.Along(p, value), panel.WithUnit(toml.FormatNumber(panel.Rounded(value)), p.Unit)}); now != l.shown[i] {
			l.shown[i] = now
			s.Get("lesson").Call("show", browser.Encode(now))
		}
	}
}

func (l *lesson) slide(show *live.Hosted, s *scene.Scene, key string, along float64) {
	if found, err := s.Find(key); err == nil && len(found[0].Numbers()) > 0 {
		show.Send(panel.SetNumber(found[0], 0, panel.ValueAt(found[0], along)))
	}
}
