package rules

import (
	"image"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/floor"
	"github.com/throng/throng/internal/sim/terrain"
)

// StartArea is where a species stands at the start, as lists of cells.
type StartArea struct {
	Cells []int32
	// Sealed is the floor that would be part of it, if it had a way out.
	Sealed []int32
	// Outdoors is the floor round a building that has no start area marked. It is left out.
	Outdoors []int32
}

// canStand reports whether the widest of a species fits in a cell, and is not out there already.
func (c *Crowd) canStand(species int, cell int32) bool {
	r := c.WidestRoute(species)
	return r.Prices[cell] > 0 && !r.ground.IsExit(cell)
}

// HasWayOut reports whether all of a species can get out from a cell.
func (c *Crowd) HasWayOut(species int, cell int32) bool {
	return c.WidestRoute(species).Costs[cell] != floor.Unreachable
}

func (c *Crowd) canStart(species int, cell int32) bool {
	return c.canStand(species, cell) && (c.HasWayOut(species, cell) || c.scene.World.Sealed == scene.WaitedIn)
}

// StartAreaOf finds the species' start areas or, if there are none, all the floor indoors that has a way out.
func (c *Crowd) StartAreaOf(species int) (a StartArea) {
	if ground := c.Terrain.For(species); ground.Has(terrain.Nest) {
		for cell := range c.Floor.Count() {
			switch {
			case ground.Level(terrain.Nest, cell) < terrain.Solid || !c.canStand(species, cell):
			case c.canStart(species, cell):
				a.Cells = append(a.Cells, cell)
			default:
				a.Sealed = append(a.Sealed, cell)
			}
		}
		return a
	}
	var sealedOutdoors []int32
	for _, patch := range c.Floor.Patches(func(cell int32) bool { return c.canStand(species, cell) }) {
		to := &a.Cells
		switch around, free := c.surrounds(species, patch), c.HasWayOut(species, patch[0]); {
		case around && free:
			to = &a.Outdoors
		case around:
			to = &sealedOutdoors
		case !free:
			to = &a.Sealed
		}
		*to = append(*to, patch...)
	}
	const smallestBuilding = 4 // m²
	if c.Floor.Area(len(a.Cells)) < smallestBuilding {
		a.Cells, a.Outdoors = append(a.Cells, a.Outdoors...), nil
	}
	if len(a.Cells) == 0 && len(a.Sealed) == 0 {
		a.Sealed = sealedOutdoors
	}
	if len(a.Cells) == 0 && c.scene.World.Sealed == scene.WaitedIn {
		a.Cells, a.Sealed = a.Sealed, nil
	}
	slices.Sort(a.Cells)
	return a
}

// boundsOf is the box of cells round some.
func (c *Crowd) boundsOf(cells []int32) (bounds image.Rectangle) {
	for _, cell := range cells {
		x, y := int(cell%c.Floor.Width), int(cell/c.Floor.Width)
		bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
	}
	return bounds
}

// surrounds reports whether a patch of standing room comes to all four edges of the world.
func (c *Crowd) surrounds(species int, patch []int32) bool {
	margin := int(c.Walkers[species].Widest()>>c.Floor.Fraction) + 2
	return image.Rect(0, 0, int(c.Floor.Width), int(c.Floor.Height)).In(c.boundsOf(patch).Inset(-margin))
}
