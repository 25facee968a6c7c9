package rules

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/terrain"
)

// Doubts describes what may not be as the user meant in a plan, and in the people who have just started on it.
func (c *Crowd) Doubts(start State) (doubts []string) {
	doubts = []string{c.coarseness(), c.greys(), c.specks(), c.idleStarts()}
	if c.scene.Start != "" {
		doubts = append(doubts, c.overlaps(ReadPeople(nil, start.Agents)))
	}
	for kind := range c.Walkers {
		if c.scene.Start == "" && !c.IsAwaited(kind) {
			area := c.StartAreaOf(kind)
			doubts = append(doubts, c.sealedOff(kind, area), c.outdoors(kind, area))
		}
	}
	return slices.DeleteFunc(doubts, func(doubt string) bool { return doubt == "" })
}

func (c *Crowd) coarseness() string {
	if c.Terrain.Density == fineFloor {
		return ""
	}
	return fmt.Sprintf("the floor is so large that its cells are %.0f cm wide, not 5, which makes narrow doors less exact; crop it to under 41,900 m²", 100/c.Terrain.Density)
}

// idleStarts names a way of starting people that another overrides.
func (c *Crowd) idleStarts() string {
	if c.scene.Start != "" && len(c.scene.Areas(scene.Inlet)) > 0 {
		return fmt.Sprintf("nobody comes in by a [[source]], since %s lists all the people; remove one or the other", c.scene.Start)
	}
	for n, nest := range c.scene.Areas(scene.Nest) {
		used := false
		for kind := range c.Walkers {
			used = used || nest.Applies(kind) && !c.IsAwaited(kind)
		}
		if !used {
			return fmt.Sprintf("nobody starts in nest.%d, since its species come in by a [[source]]; give each a species of its own, with the key only", n+1)
		}
	}
	return ""
}

// Greys finds the pixels of the plan that could be wall or floor.
func (c *Crowd) Greys() (pixels []int) {
	if plan := c.scene.Plan(); plan != nil {
		for i, kind := range plan.Data {
			if kind&scene.PlanDoubt != 0 {
				pixels = append(pixels, i)
			}
		}
	}
	return pixels
}

func (c *Crowd) greys() string {
	const fewest = 12 // of any note
	pixels, plan, walls := c.Greys(), c.scene.Plan(), 0
	if len(pixels) < fewest {
		return ""
	}
	for _, i := range pixels {
		walls += int(Flag(plan.Data[i]&scene.PlanKind == scene.PlanWall))
	}
	one := pixels[len(pixels)/2]
	return fmt.Sprintf("%s has greys that could be wall or floor, as at pixel (%d, %d): %s of them are read as wall, and %s as floor; "+
		"look with evacuate --plan-check, and decide with world.wall_lightness", c.scene.World.Plan, one%plan.Width, one/plan.Width, msg.Count(walls), msg.Count(len(pixels)-walls))
}

func (c *Crowd) specks() string {
	specks := c.Terrain.Specks
	if len(specks) == 0 {
		return ""
	}
	return fmt.Sprintf("%s has %s of wall, left out as dirt, as at %s; to keep all, set world.speck = 0",
		c.scene.World.Plan, msg.Many(len(specks), "speck"), c.Where(c.Floor.Middle(specks[0])))
}

// overlaps counts those who are a tenth of their width into someone.
func (c *Crowd) overlaps(people []Person) string {
	room, count, first := newPacking(3*Metre/2), 0, 0
	for id, p := range people {
		if !room.take(p.Place, c.RadiusOf(uint32(id), p.Species)*9/10) {
			if count++; count == 1 {
				first = id
			}
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("%s: %s of the people overlap another at the start, as person %d does at %s, and must push apart first; move them, or lower species.radius",
		c.scene.Start, msg.Count(count), first, c.Where(people[first].Place))
}

func (c *Crowd) sealedOff(species int, a StartArea) string {
	least, what := 4.0, "floor" // m²: a cupboard is of no note, unless it is in a start area
	if c.Terrain.For(species).Has(terrain.Nest) {
		least, what = 0.1, "start area"
	}
	area := c.Floor.Area(len(a.Sealed))
	if area < least {
		return ""
	}
	return fmt.Sprintf(`nobody starts on %.1f m² of the %s, as at %s, since no way out of it is wide enough; open one, or set world.sealed = "wait"`,
		area, what, c.Where(c.Floor.Middle(a.Sealed[len(a.Sealed)/2])))
}

func (c *Crowd) outdoors(species int, a StartArea) string {
	const cure = "; to say where they start, paint it blue or add a [[nest]]"
	switch {
	case len(a.Outdoors) > 0:
		return "people start indoors, and not on the floor round the building" + cure
	case len(a.Yard) > 0:
		return fmt.Sprintf("some people start around %s, which may be outside the building", c.Where(c.Floor.Middle(a.Yard[len(a.Yard)/2]))) + cure
	case c.Terrain.For(species).Has(terrain.Nest) || c.edgesReached(species, a.Cells) < 4:
		return ""
	}
	if indoors := c.shareIndoors(a.Cells); indoors > 0.05 && indoors < 0.9 {
		return fmt.Sprintf("about %.0f%% of the people start outside the building", 100*(1-indoors)) + cure
	}
	return ""
}

// shareIndoors is the share of some cells that have a wall to their left, to their right, above and below.
func (c *Crowd) shareIndoors(cells []int32) float64 {
	type span struct{ first, last int32 }
	f := c.Floor
	rows, columns := slices.Repeat([]span{{f.Width, -1}}, int(f.Height)), slices.Repeat([]span{{f.Height, -1}}, int(f.Width))
	for y := range f.Height {
		for x := range f.Width {
			if f.IsWall(x, y) {
				rows[y], columns[x] = span{min(rows[y].first, x), x}, span{min(columns[x].first, y), y}
			}
		}
	}
	indoors := 0
	for _, cell := range cells {
		x, y := cell%f.Width, cell/f.Width
		indoors += int(Flag(rows[y].first < x && x < rows[y].last && columns[x].first < y && y < columns[x].last))
	}
	return float64(indoors) / float64(len(cells))
}
