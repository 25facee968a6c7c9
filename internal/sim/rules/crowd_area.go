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
	// Yard is some of the Cells that are open to the edge of the world, if others are indoors.
	Yard []int32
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
	const smallestRoom = 4 // m²
	var (
		sealedOutdoors []int32
		hasRooms       bool
	)
	for _, patch := range c.Floor.Patches(func(cell int32) bool { return c.canStand(species, cell) }) {
		to, edges, isRoom := &a.Cells, c.edgesReached(species, patch), c.Floor.Area(len(patch)) >= smallestRoom
		switch free := c.HasWayOut(species, patch[0]); {
		case edges == 4 && free:
			to = &a.Outdoors
		case edges == 4:
			to = &sealedOutdoors
		case !free:
			to = &a.Sealed
		case isRoom && edges == 0:
			hasRooms = true
		case isRoom:
			a.Yard = patch
		}
		*to = append(*to, patch...)
	}
	// What cannot hold the people at ease is no building in its grounds, but a stairwell in a hall.
	if width := 2 * float64(c.Walkers[species].Widest()) / Metre; !hasRooms || c.Floor.Area(len(a.Cells)) < 1.5*width*width*float64(c.layout.Agents) {
		a.Cells, a.Outdoors = append(a.Cells, a.Outdoors...), nil
	}
	if !hasRooms {
		a.Yard = nil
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

// edgesReached counts the edges of the world that a patch of standing room comes to.
func (c *Crowd) edgesReached(species int, patch []int32) int32 {
	b := c.boundsOf(patch).Inset(-int(c.Walkers[species].Widest()>>c.Floor.Fraction) - 2)
	return Flag(b.Min.X <= 0) + Flag(b.Min.Y <= 0) + Flag(b.Max.X >= int(c.Floor.Width)) + Flag(b.Max.Y >= int(c.Floor.Height))
}
