package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

const maxRegions = 4096

// decode reads the tables of a scene file.
func decode(entries []toml.Entry) (*Scene, error) {
	err := toml.Unique(entries)
	if err != nil {
		return nil, err
	}
	s, all := &Scene{Grids: map[string]*Grid{}}, entries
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
		p, known := byKey[e.Key]
		if !known {
			return nil, e.Errorf("%w", s.unknownKey(e.Key))
		}
		if err := p.value.parse(p, e.Value); err != nil {
			return nil, e.Errorf("%s %w", e.Key, err)
		}
	}
	s.lacksFloorKeys = s.Model == Crowd && !slices.ContainsFunc(entries, func(e toml.Entry) bool { return e.Key == "world.sealed" })
	err = s.Settle()
	if mistake, ok := errors.AsType[keyError](err); ok {
		for _, key := range []string{mistake.table + "." + mistake.name, mistake.table} {
			if i := slices.IndexFunc(all, func(e toml.Entry) bool { return e.Key == key }); i >= 0 {
				return nil, all[i].Errorf("%w", err)
			}
		}
	}
	return s, err
}

// readPreamble takes the version and the model, which decide what the other keys mean.
func (s *Scene) readPreamble(entries []toml.Entry) (rest []toml.Entry, err error) {
	model := choice("model", &s.Model, Models()...)
	if i := slices.IndexFunc(entries, func(e toml.Entry) bool { return e.Key == "version" }); i >= 0 {
		e := entries[i]
		switch version, err := e.Value.Integer(); {
		case err != nil || version < 1:
			return nil, e.Errorf("version must be %d, not %s", Version, e.Value)
		case version > Version:
			return nil, e.Errorf("this is version %d of the format, and this throng reads up to %d; get a newer throng", version, Version)
		}
	}
	for _, e := range entries {
		switch e.Key {
		case "version":
		case "model":
			if err := model.value.parse(&model, e.Value); err != nil {
				return nil, e.Errorf("model %w", err)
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

// outline gives the scene its species, regions and modulators, with their defaults, and returns the entries that set keys.
func (s *Scene) outline(entries []toml.Entry) (rest []toml.Entry, err error) {
	regions := map[string]int{}
	var outlines []Shape
	for _, e := range entries {
		name, _, _ := strings.Cut(e.Key, ".")
		isRegion := slices.Contains(s.spec().layers, Layer(name))
		switch isArray := isRegion || name == "species" || name == modulateTable; {
		case e.Value.IsEmptyList() && isArray && e.Key == name:
		case !e.Header:
			if isArray && strings.Count(e.Key, ".") == 1 {
				return nil, e.Errorf("there can be several of [%s], so it takes double brackets: [[%[1]s]]", name)
			}
			rest = append(rest, e)
		case name == "species" && len(s.Species) == MaxSpecies:
			return nil, e.Errorf("a scene has at most %d species", MaxSpecies)
		case name == "species":
			s.Species = append(s.Species, Species{})
		case name == modulateTable && len(s.Modulators) == MaxModulators:
			return nil, e.Errorf("a scene has at most %d [[modulate]] tables", MaxModulators)
		case name == modulateTable:
			s.Modulators = append(s.Modulators, Modulator{})
		case isRegion && len(s.Regions) == maxRegions:
			return nil, e.Errorf("a scene has at most %d regions; draw them as an image", maxRegions)
		case isRegion:
			regions[e.Key] = len(s.Regions)
			s.Regions = append(s.Regions, Region{Layer: Layer(name)})
			outlines = append(outlines, "")
		default:
			known := []string{"species"}
			for _, layer := range s.spec().layers {
				known = append(known, string(layer))
			}
			return nil, e.Errorf("a %s scene has no [[%s]]; double brackets are for %s", s.Model, msg.Clip(name), msg.Or(append(known, modulateTable)))
		}
	}
	if len(s.Species) == 0 {
		s.Species = make([]Species, 1)
	}
	for _, e := range rest {
		table, name := splitKey(e.Key)
		i, isRegion := regions[table]
		if !isRegion {
			continue
		}
		if name == "shape" {
			p := choice(name, &outlines[i], shapes...)
			if err := p.value.parse(&p, e.Value); err != nil {
				return nil, e.Errorf("%s %w", e.Key, err)
			}
		} else if guess, ok := guessShape(name); ok && surety(guess) >= surety(s.Regions[i].Shape) {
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

// surety ranks the guesses at a shape. Several shapes have a size, and several a radius.
func surety(guess Shape) int {
	if rank := slices.Index([]Shape{"", Disc, Box}, guess); rank >= 0 {
		return rank
	}
	return 3
}

// NewRegion returns a region in which every key has its default. If shape is empty, a flow is everywhere and any other is a disc.
func NewRegion(layer Layer, shape Shape) Region {
	r := Region{Layer: layer}
	for _, r.Shape = range shapes {
		for _, p := range r.params(nil) {
			p.value.reset()
		}
	}
	if r.Shape = cmp.Or(shape, Disc); shape == "" && layer == Flow {
		r.Shape = Everywhere
	}
	if layer == Gauge {
		r.Shape, r.Active = Line, true
	}
	return r
}
