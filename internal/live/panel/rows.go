package panel

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene"
)

// row is a parameter, or one number of a parameter that is a list.
type row struct {
	scene.Param
	index int
}

// rows lists what the chosen tab shows: every parameter of it that can change in flight.
func (p *Panel) rows(s *scene.Scene) (rows []row) {
	for _, param := range s.LiveParams() {
		tab, shown := worldTab, true
		switch {
		case param.Effect == scene.OnLayout || param.Key == "look.palette":
			continue
		case param.Table == "species":
			tab, shown = speciesTab, strings.HasPrefix(param.Key, fmt.Sprintf("species.%d.", p.species+1))
		case param.Table == "look" || param.Table == "view":
			tab = lookTab
		case param.Table == "brush" || param.InRegion:
			tab, shown = zonesTab, strings.HasPrefix(param.Key, areasOf(s)[p.area]+".")
		}
		switch {
		case tab != p.tab || !shown:
		case len(param.Choices) > 0:
			rows = append(rows, row{param, 0})
		case param.Low < param.High:
			for i := range param.InForce() {
				rows = append(rows, row{param, i})
			}
		}
	}
	return rows
}

// areasOf lists the tables that the tab of zones chooses among, or none if the scene's model has no zones.
func areasOf(s *scene.Scene) (tables []string) {
	if slices.Contains(s.Gestures(), scene.Carry) {
		tables = append(tables, "brush")
	}
	for _, layer := range []scene.Layer{scene.Zone, scene.Flow} {
		for i := range s.Areas(layer) {
			tables = append(tables, fmt.Sprintf("%s.%d", layer, i+1))
		}
	}
	return tables
}

func caption(name string) string {
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}

func (s *sheet) row(r row) {
	if len(r.Choices) > 0 {
		s.choice(r.Param)
		return
	}
	numbers, name := r.InForce(), caption(strings.TrimPrefix(r.Name, "species."))
	if len(numbers) > 1 {
		name += " " + strconv.Itoa(r.index+1)
	}
	reach := spanOf(r.Param)
	value := strconv.FormatFloat(rounded(numbers[r.index]), 'f', -1, 64)
	if r.Unit != "" && r.Unit != "°" && r.Unit[0] != '/' {
		value += " "
	}
	if value += r.Unit; len(r.Numbers()) == 0 {
		value = "(" + value + ")" // it is not this zone's own
	}
	control := r.Key
	if r.index > 0 {
		control += "#" + strconv.Itoa(r.index+1)
	}
	s.slider(control, name, value, reach, numbers[r.index], func(to float64) {
		if r.IsWhole() {
			to = math.Round(to)
		}
		if to = rounded(to); to == numbers[r.index] {
			return
		}
		if numbers[r.index] = to; strings.HasPrefix(r.String(), "[") {
			s.set(r.Key, toml.Numbers(numbers...))
		} else {
			s.set(r.Key, toml.Number(to))
		}
	})
}

func (s *sheet) set(key string, to toml.Value) { s.controls.Send(&scene.Set{Key: key, To: to}) }

func (s *sheet) choice(p scene.Param) {
	word := strings.Trim(p.String(), `"`)
	shown := strings.NewReplacer("true", "on", "false", "off").Replace(word)
	if p.Key == "look.palette" && len(s.Scene.Look.Colours) > 0 {
		shown = "custom"
	}
	s.stepper(p.Key, caption(p.Name), shown, func(by int) {
		s.set(p.Key, toml.ParseValue(p.Choices[(slices.Index(p.Choices, word)+by+len(p.Choices))%len(p.Choices)]))
	})
}

// stepper is a value between two arrows.
func (s *sheet) stepper(key, name, value string, move func(by int)) {
	place := canvas.Rect{X: Width - padding - 160, Y: s.y + 3, W: 160, H: 24}
	middle := place.Y + place.H/2
	s.Text(padding, middle, name, label, canvas.Left)
	s.Box(place, 6, well)
	for letters := []rune(value); plain.Width(value) > place.W-44; value = string(letters) + "…" {
		letters = letters[:len(letters)-1]
	}
	s.Text(place.X+place.W/2, middle, value, plain, canvas.Centre)
	for _, side := range []float64{-1, 1} {
		tip := place.X + place.W/2 + side*(place.W/2-10)
		s.Line(tip, middle, tip-4*side, middle-4, 1.4, label.Ink)
		s.Line(tip, middle, tip-4*side, middle+4, 1.4, label.Ink)
	}
	s.add(widget{Rect: place, key: key, act: func(along float64) {
		if along < 0.3 {
			move(-1)
		} else {
			move(1)
		}
	}})
	s.y += rowHeight
}

// chips is rows of buttons, of which one is on.
func (s *sheet) chips(key string, names []string, inRow, on int, choose func(int)) {
	const gap = 4
	for i, name := range names {
		if i > 0 && i%inRow == 0 {
			s.y += rowHeight - 2
		}
		pitch := (inner + gap) / float64(inRow)
		place, fill, font := canvas.Rect{X: padding + float64(i%inRow)*pitch, Y: s.y, W: pitch - gap, H: 24}, well, label
		if i == on {
			fill, font = chosen, strong
		}
		font.Size = 12
		s.Box(place, 6, fill)
		s.Text(place.X+place.W/2, s.y+12, caption(name), font, canvas.Centre)
		s.add(widget{Rect: place, key: key + "." + name, act: func(float64) { choose(i) }})
	}
	s.y += rowHeight + 4
}

func (s *sheet) slider(key, name, text string, r span, value float64, set func(float64)) {
	s.Text(padding, s.y+8, name, label, canvas.Left)
	s.Text(Width-padding, s.y+8, text, plain, canvas.Right)
	y, knob, zero := s.y+21, padding+inner*r.along(value), padding+inner*r.along(0)
	s.Box(canvas.Rect{X: padding, Y: y - 1.5, W: inner, H: 3}, 1.5, rail)
	s.Box(canvas.Rect{X: min(knob, zero), Y: y - 1.5, W: math.Abs(knob - zero), H: 3}, 1.5, accent)
	s.Box(canvas.Rect{X: knob - 4.5, Y: y - 4.5, W: 9, H: 9}, 4.5, strong.Ink)
	s.add(widget{canvas.Rect{X: padding, Y: s.y, W: inner, H: rowHeight}, key, func(along float64) { set(r.value(along)) }, true})
	s.y += rowHeight
}
