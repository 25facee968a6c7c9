package controls

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/osc"
	"github.com/throng/throng/internal/scene"
)

// closedToOSC are the keys that size the run or its pictures.
var closedToOSC = []string{"world.size", "world.masses", "world.metres_per_pixel", "view.scale"}

// isOpen reports whether a message may set a key. It may not reach a closed one through a modulator either.
func (o *OSC) isOpen(p scene.Param) bool {
	for i, m := range o.draft.Modulators {
		if p.Table == "modulate" && (p.Name == "key" || slices.Contains(closedToOSC, m.Key) && p.Key == fmt.Sprintf("modulate.%d.%s", i+1, p.Name)) {
			return false
		}
	}
	return !p.NamesFile && p.Name != "agents" && !slices.Contains(closedToOSC, p.Key)
}

// keys returns the draft's.
func (o *OSC) keys() []scene.Param {
	if o.draft == nil {
		o.draft = o.Show.Settled()
		o.params = o.draft.Params()
	}
	return o.params
}

// set gives a key a message's arguments, which are places along its slider if along is set.
func (o *OSC) set(key string, arguments []osc.Argument, along bool) error {
	var named []scene.Param
	for _, p := range o.keys() {
		if p.IsNamedBy(key) {
			named = append(named, p)
		}
	}
	switch {
	case named == nil:
		return errors.New("is no key of this scene")
	case slices.ContainsFunc(named, func(p scene.Param) bool { return !o.isOpen(p) }):
		return errors.New("would name a file, or change a size, the number of agents or what a modulator drives, which no message may")
	case len(arguments) == 0:
		return errors.New("needs a value")
	}
	to := valueOf(named[0], arguments, along)
	if err := scene.SetAll(named, key, to); err != nil {
		return fmt.Errorf("is refused: %w", err)
	}
	o.waiting = append(slices.DeleteFunc(o.waiting, func(w *scene.Set) bool { return w.Key == key }), &scene.Set{Key: key, To: to})
	return nil
}

func valueOf(p scene.Param, arguments []osc.Argument, along bool) toml.Value {
	items := make([]toml.Value, len(arguments))
	for i, a := range arguments {
		switch choices := float64(len(p.Choices)); {
		case a.IsText:
			items[i] = toml.String(a.Text)
		case choices > 0 && along:
			items[i] = choiceAlong(p, a.Number)
		case a.Number >= 0 && a.Number < choices: // a number picks a choice, from 0
			items[i] = toml.ParseValue(p.Choices[int(a.Number)])
		case along:
			items[i] = toml.Number(panel.ValueAt(p, a.Number))
		case p.IsWhole():
			items[i] = toml.Number(math.Round(a.Number))
		default:
			items[i] = toml.Number(a.Number)
		}
	}
	if len(items) == 1 && (items[0].Kind == toml.Text || p.Value().Kind != toml.List) {
		return items[0]
	}
	if p.Name == "points" {
		var pairs []toml.Value
		for pair := range slices.Chunk(items, 2) {
			pairs = append(pairs, toml.Value{Kind: toml.List, Items: pair})
		}
		items = pairs
	}
	return toml.Value{Kind: toml.List, Items: items}
}

// choiceAlong shares a knob's travel among a key's choices.
func choiceAlong(p scene.Param, along float64) toml.Value {
	return toml.ParseValue(p.Choices[int(max(0, min(along, 0.999))*float64(len(p.Choices)))])
}

func (o *OSC) sendWaiting() {
	for _, set := range o.waiting {
		o.Show.Send(set)
	}
	o.waiting = nil
}
