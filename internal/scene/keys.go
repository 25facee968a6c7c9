package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

// Find returns the parameters that a key names: "species.speed" is that of every species.
func (s *Scene) Find(key string) ([]Param, error) {
	key = cleanKey(key)
	if key == "model" || key == "version" {
		return nil, fmt.Errorf("%s cannot be changed; start from another scene", key)
	}
	list := s.OwnParams
	if table, _, _ := strings.Cut(key, "."); slices.Contains(s.spec().layers, Layer(table)) {
		list = s.Params
	}
	found := slices.DeleteFunc(list(), func(p Param) bool { return !p.IsNamedBy(key) })
	if len(found) == 0 {
		return nil, s.unknownKey(key)
	}
	return slices.Clone(found), nil
}

// IsNamedBy reports whether a key in lower case is this one, or this one without its number.
func (p *Param) IsNamedBy(key string) bool { return p.Key == key || unnumbered(p.Key) == key }

func cleanKey(key string) string { return strings.ToLower(strings.TrimSpace(key)) }

// Get returns a key's value in the plainest form that Set reads back: text without its quotes, and numbers without underscores.
func (s *Scene) Get(key string) (string, error) {
	if cleanKey(key) == "model" {
		return string(s.Model), nil
	}
	params, err := s.Find(key)
	if err != nil {
		return "", err
	}
	first := params[0]
	if i := slices.IndexFunc(params, func(p Param) bool { return p.String() != first.String() }); i >= 0 {
		return "", fmt.Errorf("%s and %s differ; ask for one of them", first.Key, params[i].Key)
	}
	switch value := first.Value(); {
	case first.IsWhole():
		return strings.ReplaceAll(value.Text, "_", ""), nil
	case value.Kind == toml.Text && toml.ParseValue(value.Text).Text == value.Text:
		return value.Text, nil
	}
	return first.String(), nil
}

// Set gives a key a value, in TOML or as bare text. After an error, discard the scene.
// Call Settle once all changes are made.
func (s *Scene) Set(key, value string) error {
	params, err := s.Find(key)
	if err != nil {
		return err
	}
	return SetAll(params, key, toml.ParseValue(value))
}

// SetAll gives a value to the parameters that a key named.
func SetAll(params []Param, key string, value toml.Value) error {
	for i := range params {
		p := &params[i]
		if err := p.value.parse(p, value); err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
		if p.afterSet != nil {
			p.afterSet()
		}
	}
	return nil
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndexByte(key, '.')
	if inner := strings.Index(key, ".species."); inner >= 0 { // a key of a zone or of the brush
		dot = inner
	}
	return key[:max(dot, 0)], key[dot+1:]
}

// unknownKey guesses what was meant.
func (s *Scene) unknownKey(key string) error {
	table, name := splitKey(key)
	if own, inZone := strings.CutPrefix(name, "species."); inZone && s.HasTrail() {
		if own == "rule" {
			return fmt.Errorf("unknown key %q; a zone takes its rule from its preset", msg.Clip(key))
		}
		if _, err := s.Find("species." + own); err == nil && !slices.ContainsFunc(new(Motion).params(), func(p Param) bool { return p.Name == own }) {
			return fmt.Errorf("unknown key %q; %s is the same all over the world, so set it under [[species]]", msg.Clip(key), own)
		}
	}
	var siblings, keys []string
	for _, p := range s.Params() {
		if p.Name == "species."+name && (p.Key == table+"."+p.Name || unnumbered(p.Key) == table+"."+p.Name) {
			return fmt.Errorf("unknown key %q; did you mean %q?", msg.Clip(key), p.Name)
		}
		if in, _ := splitKey(p.Key); in == table || unnumbered(p.Key) == table+"."+p.Name {
			siblings = append(siblings, p.Name)
		} else if p.Name == name {
			keys = append(keys[:len(keys):len(keys)], p.Key)
		}
	}
	if len(keys) > 0 {
		if unnumbered(keys[0]) == unnumbered(key) && len(siblings) == 0 {
			return fmt.Errorf("unknown key %q; this scene has %s", msg.Clip(key), msg.Or(keys[:min(len(keys), MaxSpecies)]))
		}
		if keys[0] == name {
			return fmt.Errorf("unknown key %q; %s belongs above the first table", msg.Clip(key), name)
		}
		if layer, _, _ := strings.Cut(key, "."); !slices.Contains(s.spec().layers, Layer(layer)) {
			return fmt.Errorf("unknown key %q; did you mean %q?", msg.Clip(key), unnumbered(keys[0]))
		}
	}
	if layer, _, _ := strings.Cut(key, "."); slices.Contains(s.spec().layers, Layer(layer)) {
		if !s.Has(Layer(layer)) {
			return fmt.Errorf("unknown key %q; this scene has no [[%s]], so add one to its file", msg.Clip(key), layer)
		}
		if _, near := msg.Nearest(name, siblings); !near && len(siblings) > 0 {
			return fmt.Errorf("unknown key %q; a [[%s]] of this shape takes %s", msg.Clip(key), layer, msg.Or(slices.Compact(slices.Sorted(slices.Values(siblings)))))
		}
	}
	if nearest, near := msg.Nearest(name, siblings); near {
		return fmt.Errorf("unknown key %q; did you mean %q?", msg.Clip(name), nearest)
	}
	for _, p := range s.Params() {
		keys = append(keys, unnumbered(p.Key))
	}
	nearest, _ := msg.Nearest(unnumbered(key), keys)
	return fmt.Errorf("unknown key %q in a %s scene; the nearest is %q", msg.Clip(key), s.Model, nearest)
}

// unnumbered turns "species.2.speed" into "species.speed".
func unnumbered(key string) string {
	if parts := strings.SplitN(key, ".", 3); len(parts) == 3 {
		if _, err := strconv.Atoi(parts[1]); err == nil {
			return parts[0] + "." + parts[2]
		}
	}
	return key
}
