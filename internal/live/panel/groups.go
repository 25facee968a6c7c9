package panel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/scene"
)

// row is a parameter, one number of a parameter that is a list, or the heading of a group.
type row struct {
	scene.Param
	index int
	live  float64
	group *group // that it heads
}

// group is some rows that fold together.
type group struct {
	tab, name string
	// source is what a modulator listens to.
	source string
	// folded is how it starts.
	folded bool
}

func (g group) key() string { return "group." + strings.ToLower(g.name) }

// speciesGroups sorts the keys of a species that are not its motion. The keys of every model are here together.
var speciesGroups = map[string]string{
	"deposit": "Scent", "attraction": "Scent", "food": "Scent", "light": "Scent", "sharpness": "Scent",
	"saturation": "Responses", "response_ahead": "Responses", "response_down": "Responses",
	"separation": "Steering", "alignment": "Steering", "cohesion": "Steering", "flee": "Steering", "chase": "Steering",
	"avoid": "Steering", "look_ahead": "Steering", "seek": "Steering",
}

func groupOf(p scene.Param, s *scene.Scene) group {
	table := strings.TrimSuffix(p.Key, "."+p.Name)
	_, digits, _ := strings.Cut(table, ".")
	number, _ := strconv.Atoi(digits)
	switch {
	case p.Table == "species" && (strings.HasSuffix(p.Name, "_gain") || strings.HasSuffix(p.Name, "_power")):
		return group{tab: speciesTab, name: "Responses"}
	case p.Table == "species" && speciesGroups[p.Name] != "":
		return group{tab: speciesTab, name: speciesGroups[p.Name]}
	case p.Table == "species":
		return group{tab: speciesTab, name: "Motion"}
	case p.Table == "modulate":
		m := s.Modulators[number-1]
		return group{tab: modsTab, name: fmt.Sprintf("%d · %s → %s", number, m.Source, m.Key), source: m.Source}
	case p.Table == "brush" || p.InRegion && s.Model != scene.Crowd:
		return group{tab: zonesTab, name: caption(table), folded: len(s.Areas(scene.Zone))+len(s.Areas(scene.Flow)) > 0}
	case p.Table == "look" || p.Table == "view":
		return group{tab: lookTab, name: caption(table)}
	case p.Table == "":
		return group{tab: worldTab, name: "World"}
	}
	return group{tab: worldTab, name: caption(table)}
}

func isColour(p scene.Param) bool { return p.Name == "colour" || p.Key == lookColours }

// rowsOf returns no rows for a parameter that cannot change in flight.
func rowsOf(p scene.Param, live []float64) (rows []row) {
	switch {
	case p.Inert || p.Effect == scene.OnLayout || p.Key == "look.palette":
	case len(p.Choices) > 0 || isColour(p):
		rows = append(rows, row{Param: p})
	case p.Low < p.High:
		for i, number := range p.InForce() {
			if i < len(live) {
				number = live[i]
			}
			rows = append(rows, row{Param: p, index: i, live: number})
		}
	}
	return rows
}

// rows lists the tabs that have anything in them, and what the chosen one shows.
func (p *Panel) rows(state *State) (tabs []string, rows []row) {
	live := map[string][]float64{}
	for _, param := range state.Live.LiveParams() {
		live[param.Key] = param.Numbers()
	}
	var groups []group
	members, species := map[group][]row{}, fmt.Sprintf("species.%d.", p.species+1)
	for _, param := range state.Scene.LiveParams() {
		own := rowsOf(param, live[param.Key])
		if own == nil || param.Table == "species" && !strings.HasPrefix(param.Key, species) {
			continue
		}
		g := groupOf(param, state.Scene)
		if param.Table == "species" && isColour(param) {
			g.name = "" // it stands above the groups
		}
		if members[g] == nil {
			groups = append(groups, g)
		}
		members[g] = append(members[g], own...)
	}
	tabs = slices.DeleteFunc([]string{speciesTab, worldTab, lookTab, zonesTab, modsTab}, func(tab string) bool {
		return !slices.ContainsFunc(groups, func(g group) bool { return g.tab == tab })
	})
	if !slices.Contains(tabs, p.tab) {
		p.tab = tabs[0]
	}
	for _, g := range groups {
		if g.tab == p.tab && g.name != "" {
			rows = append(rows, row{group: &g})
		}
		if g.tab == p.tab && !p.isFolded(g) {
			rows = append(rows, members[g]...)
		}
	}
	return tabs, rows
}

func (p *Panel) isFolded(g group) bool { return g.folded != p.flipped[g.key()] }
