package scene

import (
	"slices"
	"strconv"
)

// table is one table of a scene file. Its path is "" at the top, "trail", or "species.2".
type table struct {
	name   string
	index  int // counts from 1 in an array of tables, and is otherwise 0
	params []Param
}

func (t table) path() string {
	if t.index > 0 {
		return t.name + "." + strconv.Itoa(t.index)
	}
	return t.name
}

// tables is the parameter table, with the given tables of regions in their place. TOML, --set, validation,
// easing, scaling, the panel and the reference page all derive from it.
func (s *Scene) tables(regions []table) []table {
	spec := s.spec()
	tables := append([]table{{params: []Param{
		integer("seed", &s.Seed, 1, 0, 1<<53).layout().
			help("Decides everything that is random."),
		number("steps_per_second", &s.StepsPerSecond, spec.pace, 0.1, 10_000).in("/s").slider(1, 480).picture().
			help("The pace in the window and in videos."),
		number("tempo", &s.Tempo, 120, 1, 1000).in("bpm").slider(60, 200).
			help("The beats a minute, for times in beats. A song, live sound or a MIDI clock overrides it, and a morph on the timeline leaves it."),
		path("start", &s.Start).layout().
			help("A CSV file of agents to start from. Its rows set their number."),
	}}}, spec.tables(s)...)
	for i := range s.Species {
		tables = append(tables, table{"species", i + 1, spec.species(s, &s.Species[i])})
	}
	tables = append(tables, regions...)
	view := s.View.params()
	if spec.view != nil {
		view = append(view, spec.view(s)...)
	}
	tables = append(tables, table{name: "look", params: spec.look(s)}, table{name: "view", params: view}, table{name: "measure", params: spec.measure(&s.Measure)})
	for i := range s.Modulators {
		tables = append(tables, table{modulateTable, i + 1, s.Modulators[i].params()})
	}

	for _, t := range tables {
		for i := range t.params {
			p := &t.params[i]
			p.Key, p.Table, p.InRegion = p.Name, t.name, slices.Contains(spec.layers, Layer(t.name))
			if t.name != "" {
				p.Key = t.path() + "." + p.Name
			}
			if t.name == "look" || t.name == "view" || t.name == "measure" {
				p.Effect = OnPicture
			}
		}
	}
	return tables
}

func (s *Scene) regionTables() []table { return s.tablesOf(func(Layer) bool { return true }) }

func (s *Scene) tablesOf(wanted func(Layer) bool) (tables []table) {
	counts := map[Layer]int{}
	for i := range s.Regions {
		if r := &s.Regions[i]; wanted(r.Layer) {
			counts[r.Layer]++
			tables = append(tables, table{string(r.Layer), counts[r.Layer], r.params(s)})
		}
	}
	return tables
}

// Params returns every parameter of the scene, in the order of a scene file.
func (s *Scene) Params() []Param { return paramsOf(s.tables(s.regionTables())) }

// OwnParams is Params without those of the regions, of which there may be thousands.
func (s *Scene) OwnParams() []Param { return paramsOf(s.tables(nil)) }

// LiveParams is OwnParams with those of the zones and flows, which are few and quick to change.
func (s *Scene) LiveParams() []Param { return paramsOf(s.tables(s.tablesOf(Layer.IsArea))) }

func paramsOf(tables []table) (params []Param) {
	for _, t := range tables {
		params = append(params, t.params...)
	}
	return params
}

// SameRules reports whether two scenes differ in nothing but their pictures. A modulator's times in seconds follow the pace.
func (s *Scene) SameRules(other *Scene) bool {
	if len(s.Modulators) > 0 && s.StepsPerSecond != other.StepsPerSecond {
		return false
	}
	return s.Model == other.Model && slices.EqualFunc(s.Params(), other.Params(), func(a, b Param) bool {
		return a.Key == b.Key && (a.Effect == OnPicture || a.String() == b.String())
	})
}

// commonParams lists the keys that every model's species have.
func (sp *Species) commonParams(agents int64) []Param {
	return []Param{
		integer("agents", &sp.Agents, agents, 1, MaxAgents).scales(2).layout().
			help("How many there are."),
		colour("colour", &sp.Colour).picture().
			help(`Its colour, such as "#ff8844". Empty takes one from the palette.`),
	}
}

func (o *Origin) params() []Param {
	return []Param{
		choice("spawn", &o.Spawn, Uniform, InDisc, OnRing, AtPoint, InTheNest).layout().
			help("Where they start. `nest` is the `[[nest]]` regions."),
		choice("heading", &o.Heading, Anywhere, Inward, Outward, Around).layout().
			help("Which way they face at the start, seen from `spawn_centre`."),
		list("spawn_centre", &o.Centre, 2, 3, 0, 1, 0.5, 0.5).layout().
			help("The middle of the disc, ring or point, as a share of each side."),
		number("spawn_radius", &o.Radius, 0.4, 0, 2).layout().
			help("The radius of the disc or ring, as a share of the shorter side."),
	}
}
