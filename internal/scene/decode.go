package scene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/words"
)

const maxRegions = 4096

// decode reads the tables of a scene file.
func decode(source []byte) (*Scene, error) {
	entries, err := parseTOML(source)
	if err != nil {
		return nil, err
	}
	s := &Scene{Grids: map[string]*Grid{}}
	if entries, err = s.readPreamble(entries); err != nil {
		return nil, err
	}
	if entries, err = s.outline(entries); err != nil {
		return nil, err
	}
	params := s.Params()
	byKey := make(map[string]*Param, len(params))
	for i := range params {
		byKey[params[i].Key] = &params[i]
	}
	for _, e := range entries {
		p, known := byKey[e.key]
		if !known {
			return nil, &lineError{e.line, s.unknownKey(e.key)}
		}
		if err := p.value.parse(p, e.value); err != nil {
			return nil, e.errorf("%s %w", e.key, err)
		}
	}
	return s, s.Settle()
}

// readPreamble takes the version and the model, which decide what the other keys mean.
func (s *Scene) readPreamble(entries []entry) (rest []entry, err error) {
	model := choice("model", &s.Model, Models()...)
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == "version" }); i >= 0 {
		e := entries[i]
		switch version, err := e.value.integer(); {
		case err != nil || version < 1:
			return nil, e.errorf("version must be %d, not %s", Version, e.value)
		case version > Version:
			return nil, e.errorf("this is version %d of the format, and this throng reads up to %d; get a newer throng", version, Version)
		}
	}
	for _, e := range entries {
		switch e.key {
		case "version":
		case "model":
			if err := model.value.parse(&model, e.value); err != nil {
				return nil, e.errorf("model %w", err)
			}
		default:
			rest = append(rest, e)
		}
	}
	if s.Model == "" {
		return nil, fmt.Errorf(`the scene names no model; start it with model = "physarum" (the models are %s)`, model.Range())
	}
	return rest, nil
}

// outline gives the scene its species and regions, with their defaults, and returns the entries that set keys.
func (s *Scene) outline(entries []entry) (rest []entry, err error) {
	regions := map[string]int{}
	var outlines []Shape
	for _, e := range entries {
		name, _, _ := strings.Cut(e.key, ".")
		isRegion := slices.Contains(s.dialect().layers, Layer(name))
		switch {
		case !e.header:
			if (isRegion || name == "species") && strings.Count(e.key, ".") == 1 {
				return nil, e.errorf("there can be several of [%s], so it takes double brackets: [[%[1]s]]", name)
			}
			rest = append(rest, e)
		case name == "species" && len(s.Species) == MaxSpecies:
			return nil, e.errorf("a scene has at most %d species", MaxSpecies)
		case name == "species":
			s.Species = append(s.Species, Species{})
		case isRegion && len(s.Regions) == maxRegions:
			return nil, e.errorf("a scene has at most %d regions; draw them as an image", maxRegions)
		case name == "events":
			return nil, e.errorf("the timeline takes single brackets, [events], and then an event to a line")
		case isRegion:
			regions[e.key] = len(s.Regions)
			s.Regions = append(s.Regions, Region{Layer: Layer(name)})
			outlines = append(outlines, "")
		default:
			known := []string{"species"}
			for _, layer := range s.dialect().layers {
				known = append(known, string(layer))
			}
			return nil, e.errorf("a %s scene has no [[%s]]; double brackets are for %s", s.Model, words.Clip(name), words.Or(known))
		}
	}
	if len(s.Species) == 0 {
		s.Species = make([]Species, 1)
	}
	for _, e := range rest {
		table, name := splitKey(e.key)
		i, isRegion := regions[table]
		if !isRegion {
			continue
		}
		if name == "shape" {
			p := choice(name, &outlines[i], shapes...)
			if err := p.value.parse(&p, e.value); err != nil {
				return nil, e.errorf("%s %w", e.key, err)
			}
		} else if guess, ok := guessShape(name); ok && (s.Regions[i].Shape == "" || guess != Box) {
			s.Regions[i].Shape = guess
		}
	}
	for i, r := range s.Regions {
		if outlines[i] == "" {
			outlines[i] = r.Shape
		}
	}
	s.reset()
	for i := range s.Regions {
		s.Regions[i] = NewRegion(s.Regions[i].Layer, outlines[i])
	}
	return rest, nil
}

// NewRegion returns a region in which every key has its default, and a disc if shape is empty.
func NewRegion(layer Layer, shape Shape) Region {
	r := Region{Layer: layer}
	for _, r.Shape = range shapes {
		for _, p := range r.params() {
			p.value.reset()
		}
	}
	if shape != "" {
		r.Shape = shape
	}
	return r
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:]
}

func (s *Scene) unknownKey(key string) error {
	table, name := splitKey(key)
	var siblings, keys []string
	for _, p := range s.Params() {
		if in, _ := splitKey(p.Key); in == table || unnumbered(p.Key) == table+"."+p.Name {
			siblings = append(siblings, p.Name)
		} else if p.Name == name {
			keys = append(keys[:len(keys):len(keys)], p.Key)
		}
	}
	if len(keys) > 0 {
		if unnumbered(keys[0]) == unnumbered(key) && len(siblings) == 0 {
			return fmt.Errorf("unknown key %q; this scene has %s", words.Clip(key), words.Or(keys[:min(len(keys), MaxSpecies)]))
		}
		if keys[0] == name {
			return fmt.Errorf("unknown key %q; %s belongs above the first table", words.Clip(key), name)
		}
		if layer, _, _ := strings.Cut(key, "."); !slices.Contains(s.dialect().layers, Layer(layer)) {
			return fmt.Errorf("unknown key %q; did you mean %q?", words.Clip(key), unnumbered(keys[0]))
		}
	}
	if layer, _, _ := strings.Cut(key, "."); slices.Contains(s.dialect().layers, Layer(layer)) {
		if !s.Has(Layer(layer)) {
			return fmt.Errorf("unknown key %q; this scene has no [[%s]], so add one to its file", words.Clip(key), layer)
		}
		if _, near := words.Nearest(name, siblings); !near && len(siblings) > 0 {
			return fmt.Errorf("unknown key %q; a [[%s]] of this shape takes %s", words.Clip(key), layer, words.Or(slices.Compact(slices.Sorted(slices.Values(siblings)))))
		}
	}
	if nearest, near := words.Nearest(name, siblings); near {
		return fmt.Errorf("unknown key %q; did you mean %q?", words.Clip(name), nearest)
	}
	for _, p := range s.Params() {
		keys = append(keys, unnumbered(p.Key))
	}
	nearest, _ := words.Nearest(unnumbered(key), keys)
	return fmt.Errorf("unknown key %q in a %s scene; the nearest is %q", words.Clip(key), s.Model, nearest)
}

// unnumbered turns "species.2.speed" into "species.speed".
func unnumbered(key string) string {
	if parts := strings.Split(key, "."); len(parts) == 3 {
		if _, err := strconv.Atoi(parts[1]); err == nil {
			return parts[0] + "." + parts[2]
		}
	}
	return key
}

// Find returns the parameters that a key names: "species.speed" is that of every species.
func (s *Scene) Find(key string) ([]Param, error) {
	key = strings.ToLower(strings.TrimSpace(key))
	found := slices.DeleteFunc(s.Params(), func(p Param) bool { return p.Key != key && unnumbered(p.Key) != key })
	switch {
	case key == "model" || key == "version":
		return nil, fmt.Errorf("%s cannot be changed; start from another scene", key)
	case len(found) == 0:
		return nil, s.unknownKey(key)
	}
	return found, nil
}

// Set gives a key a value, in TOML or as bare text. After an error, discard the scene.
// Call Settle once all changes are made.
func (s *Scene) Set(key, value string) error {
	params, err := s.Find(key)
	if err != nil {
		return err
	}
	for _, p := range params {
		if err := p.value.parse(&p, parseLiteral(value)); err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
		if p.Key == "look.palette" {
			s.Look.Colours = nil
			for i := range s.Species {
				s.Species[i].Colour = ""
			}
		}
		for i := 0; p.Name == "parameters" && i < len(s.Species); i++ {
			if p.Key == fmt.Sprintf("species.%d.parameters", i+1) {
				s.Species[i].Walker.Gait = Gait{} // Settle fills it in from the new set
			}
		}
	}
	return nil
}

// Settle fills in the keys that depend on others, and checks the keys against one another.
func (s *Scene) Settle() error {
	if total := s.Agents(); total > MaxAgents {
		return fmt.Errorf("%s agents are over the limit of %s", words.Count(total), words.Count(MaxAgents))
	}
	for i := range s.Regions {
		if err := s.Regions[i].check(); err != nil {
			return err
		}
		if r := s.Regions[i]; !s.Is3D() && (r.Shape == Opening || len(r.At) == 3 || len(r.Size) == 3) {
			return fmt.Errorf(`a [[%s]] in a flat world takes two numbers for at and size, and cannot be an "opening"`, r.Layer)
		}
	}
	for _, sp := range s.Species {
		if sp.Spawn == InTheNest && !s.Has(Nest) {
			return errors.New(`spawn = "nest" needs a [[nest]] region to spawn in; add one, or choose another spawn`)
		}
	}
	return s.dialect().settle(s)
}

// Has reports whether the scene has a region of the layer.
func (s *Scene) Has(layer Layer) bool {
	return slices.ContainsFunc(s.Regions, func(r Region) bool { return r.Layer == layer })
}
