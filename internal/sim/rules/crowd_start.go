package rules

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// Start checks the plan, and stands the people on it without overlap.
func (c *Crowd) Start() (State, error) {
	people := make([]Person, c.layout.Agents)
	err := c.checkWays()
	switch {
	case err != nil:
	case c.scene.Start != "":
		err = c.fromTable(people)
	default:
		err = c.standAll(people)
	}
	if err != nil && c.greys() != "" {
		err = fmt.Errorf("%w. The cause may be that %s", err, c.greys())
	}
	return c.stateOf(PeopleWords(people)), err
}

func (c *Crowd) checkWays() error {
	for kind, sp := range c.scene.Species {
		ground := c.Terrain.For(kind)
		switch {
		case c.scene.World.Sealed == scene.WaitedIn || len(c.Floor.Patches(ground.IsExit)) > 0:
		case len(sp.Walker.Exits) > 0:
			return fmt.Errorf("species %d has no exit; those that its key exits names are not active, or walls cover them", kind+1)
		default:
			return errors.New("there is no exit; paint one in green on the plan, or add an [[exit]] that no wall covers")
		}
	}
	inlets := c.Inlets
	for n, r := range c.scene.Areas(scene.Inlet) {
		for kind := 0; kind < len(c.Walkers) && len(inlets) > 0; kind++ {
			if !r.Applies(kind) {
				continue
			}
			if inlets[0].Count == 0 {
				cells := slices.DeleteFunc(c.Terrain.Under(c.scene, r), func(cell int32) bool { return !c.canStand(kind, cell) })
				return c.unusable(fmt.Sprintf("source.%d", n+1), kind, cells)
			}
			inlets = inlets[1:]
		}
	}
	return nil
}

func (c *Crowd) fromTable(people []Person) error {
	w, anchor := &c.scene.World, c.scene.World.Frame.Anchor()
	for id := range people {
		row := c.scene.AgentTable().At(id)
		x, y := anchor[0]+fixed.Float(row.Position[0], scene.RowFraction), anchor[1]+fixed.Float(row.Position[1], scene.RowFraction)
		right, down := w.Frame.In(x, y)
		if !w.Frame.Upward {
			if _, err := listedPlace(c.scene, id, row); err != nil {
				return err
			}
		} else if min(right, down) < 0 || right > w.Size[0] || down > w.Size[1] {
			return fmt.Errorf("%s: person %d is at (%.1f, %.1f), outside %s; use the plan's own coordinates", c.scene.Start, id, x, y, w.Plan)
		}
		p := Person{Place: c.Floor.Confined(Vector{X: metres(right), Y: metres(down)}), Species: row.Species, Stage: Inside}
		if people[id] = p; w.Sealed == scene.WaitedIn {
			continue
		}
		if terrain.HasWall(c.Terrain.Cells[c.Floor.CellUnder(p.Place)]) {
			return fmt.Errorf("%s: person %d is in the wall at %s; move them", c.scene.Start, id, c.Where(p.Place))
		}
		if !c.CanLeave(uint32(id), &p) {
			radius := c.RadiusOf(uint32(id), p.Species)
			return fmt.Errorf("%s: person %d: %w", c.scene.Start, id, c.trapped("the floor", int(p.Species), c.Floor.CellUnder(c.Floor.Fit(p.Place, radius)), radius))
		}
	}
	return nil
}

// CanLeave reports whether a person has a way out from where they are.
func (c *Crowd) CanLeave(id uint32, p *Person) bool {
	route, radius := c.RouteOf(id, p.Species), c.RadiusOf(id, p.Species)
	for _, place := range []Vector{p.Place, c.Floor.Fit(p.Place, radius), c.Floor.Fit(p.Place, route.radius)} {
		cell := c.Floor.CellUnder(place)
		if route.ground.IsExit(cell) || c.Floor.Descent(route.Costs, cell) != (Vector{}) {
			return true
		}
	}
	return false
}

// standAll scatters people at random. That fills little over half of a floor, so a denser crowd stands in rows.
func (c *Crowd) standAll(people []Person) (err error) {
	areas := make([]StartArea, len(c.Walkers))
	for kind := range areas {
		if c.IsAwaited(kind) {
			continue
		}
		if areas[kind] = c.StartAreaOf(kind); len(areas[kind].Cells) == 0 {
			return c.unusable("the start area", kind, areas[kind].Sealed)
		}
	}
	for _, inRows := range []bool{false, true} {
		if err = c.stand(people, areas, inRows); err == nil {
			break
		}
	}
	return err
}

func (c *Crowd) stand(people []Person, areas []StartArea, inRows bool) error {
	var widest int32
	for kind := range c.Walkers {
		widest = max(widest, c.Walkers[kind].Widest())
	}
	room, id := newPacking(2*widest+4), uint32(0)
	for kind, w := range c.Walkers {
		cells, spots := areas[kind].Cells, []Vector(nil)
		if inRows && !c.IsAwaited(kind) {
			spots = c.rows(cells, widest)
		}
		for ; id < w.End; id++ {
			p := &people[id]
			if p.Species = int32(kind); c.IsAwaited(kind) {
				continue
			}
			dice, radius, tries := fixed.NewDice(c.scene.Seed, id), c.RadiusOf(id, p.Species), 2000
			for p.Stage = Awaited; p.Stage == Awaited; tries-- {
				switch {
				case inRows && len(spots) > 0:
					i := dice.Below(int32(len(spots)))
					p.Place, spots[i], spots = spots[i], spots[len(spots)-1], spots[:len(spots)-1]
				case tries > 0:
					middle := c.Floor.Middle(cells[dice.Below(int32(len(cells)))])
					p.Place = c.Floor.Fit(c.Floor.Confined(middle.Plus(fixed.Noise(dice.Roll(), (1<<(c.Floor.Fraction-1))-1, 2))), radius)
				default:
					return fmt.Errorf("the start area around %s is too small: %s of %s people fit on its %.0f m²; enlarge it, or use fewer",
						c.Where(c.Floor.Middle(cells[len(cells)/2])), msg.Count(int(id)), msg.Count(c.layout.Agents), c.Floor.Area(len(cells)))
				}
				if room.take(p.Place, radius) {
					p.Stage = Inside
				}
			}
		}
	}
	return nil
}

// rows returns the places of the closest packing that lie on some cells, which are in order.
func (c *Crowd) rows(cells []int32, radius int32) (spots []Vector) {
	bounds, pitch := c.boundsOf(cells), 2*radius+8
	corner := c.Floor.Middle(int32(bounds.Min.Y)*c.Floor.Width + int32(bounds.Min.X))
	for y, row := corner.Y, int32(0); int(y>>c.Floor.Fraction) < bounds.Max.Y; y, row = y+int32(math.Ceil(float64(pitch)*0.8661)), row+1 {
		for x := corner.X + row%2*pitch/2; int(x>>c.Floor.Fraction) < bounds.Max.X; x += pitch {
			if spot := c.Floor.Confined(Vector{X: x, Y: y}); hasCell(cells, c.Floor.CellUnder(spot)) {
				spots = append(spots, spot)
			}
		}
	}
	return spots
}

func hasCell(cells []int32, cell int32) bool {
	_, found := slices.BinarySearch(cells, cell)
	return found
}

// unusable explains why nobody can start in an area, given the cells of it in which they could stand.
func (c *Crowd) unusable(area string, species int, cells []int32) error {
	if len(cells) == 0 {
		return fmt.Errorf("no part of %s is clear of exits and wide enough to stand in; check the plan's scale, or enlarge the area", area)
	}
	return c.trapped(area, species, cells[len(cells)/2], c.Walkers[species].Widest())
}

// trapped explains why a body cannot get out from a cell.
func (c *Crowd) trapped(area string, species int, cell, radius int32) error {
	door, width := c.Floor.Narrowest(c.Terrain.For(species), cell, radius)
	if width == 0 {
		return fmt.Errorf("%s at %s is sealed off from every exit; open a door to it, or set world.sealed = \"wait\" if one opens later", area, c.Where(c.Floor.Middle(cell)))
	}
	if c.Terrain.For(species).IsExit(door) {
		return fmt.Errorf("the exit at %s has room for a body of %.2f m, and people are up to %.2f m wide; enlarge it, or move it clear of the walls",
			c.Where(c.Floor.Middle(door)), math.Floor(float64(width+8)*100/Metre)/100, float64(2*radius)/Metre)
	}
	return fmt.Errorf("the door at %s is narrower than a person: it is %.2f m wide, and they are up to %.2f m; widen it, or check the plan's scale",
		c.Where(c.Floor.Middle(door)), math.Floor(float64(width+8)*100/Metre)/100, float64(2*radius)/Metre)
}
