package rules

import (
	"cmp"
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
	if !slices.Contains(c.Routes.Costs, 0) {
		return State{}, errors.New("there is no exit; paint one in green on the plan, or add an [[exit]] that no wall covers")
	}
	s, free := NewState(c.layout), c.freeCells()
	if c.scene.Start != "" {
		return s, c.fromTable(s, free)
	}
	var (
		room   = newPacking(metres(2*c.routedRadius) + 4)
		ground *terrain.Map
		cells  []int32
		err    error
	)
	for id := range c.layout.Agents {
		kind := int32(speciesOf(&c.layout, id))
		if own := c.Terrain.For(int(kind)); own != ground {
			if cells, err = c.startCells(own, free); err != nil {
				return s, err
			}
			ground = own
		}
		place, found := c.stand(uint32(id), kind, cells, room)
		if !found {
			return s, fmt.Errorf("the start area around %s is too small: %s of %s people fit on its %.0f m²; enlarge it, or use fewer",
				c.Where(c.Middle(cells[len(cells)/2])), msg.Count(id), msg.Count(c.layout.Agents), float64(len(cells))/c.Terrain.Density/c.Terrain.Density)
		}
		Boid{Place: place, Species: kind}.Write(s.Agents[id*BoidWords(2):], 2)
	}
	return s, nil
}

func (c *Crowd) stand(id uint32, kind int32, cells []int32, room *packing) (Vector, bool) {
	dice := fixed.NewDice(c.scene.Seed, id)
	for range 5000 {
		p := c.Middle(cells[dice.Below(int32(len(cells)))]).Plus(fixed.Noise(dice.Roll(), (1<<(c.TerrainFraction()-1))-1, 2))
		if p == p.Clamp(Vector{}, c.Last()) && room.take(p, c.RadiusOf(id, kind)) {
			return p, true
		}
	}
	return Vector{}, false
}

func (c *Crowd) fromTable(s State, free []bool) error {
	for id := range c.layout.Agents {
		row := c.scene.AgentTable().At(id)
		if _, err := listedPlace(c.scene, id, row); err != nil {
			return err
		}
		at := func(axis int) int32 { return metres(math.Ldexp(float64(row.Position[axis]), -scene.RowFraction)) }
		place := Vector{X: at(0), Y: at(1)}.Clamp(Vector{}, c.Last())
		if cell := c.CellUnder(place); !free[cell] && (c.Routes.Roomy[cell] || c.Routes.Costs[cell] == terrain.Unreachable) {
			return fmt.Errorf("%s: person %d: %w", c.scene.Start, id, c.trapped(cell))
		}
		Boid{Place: place, Species: row.Species}.Write(s.Agents[id*BoidWords(2):], 2)
	}
	return nil
}

// freeCells marks the cells from which a body can get out without squeezing.
func (c *Crowd) freeCells() []bool {
	free := make([]bool, len(c.Routes.Costs))
	var front []int32
	for cell, cost := range c.Routes.Costs {
		if cost == 0 {
			front = append(front, int32(cell))
		}
	}
	for len(front) > 0 {
		cell := front[len(front)-1]
		front = front[:len(front)-1]
		for _, next := range c.Terrain.Around(cell) {
			// A thin exit may be painted right against a wall, where no body fits but a step still reaches it.
			if next >= 0 && !free[next] && (c.Routes.Roomy[next] || c.isBesideExit(next)) {
				free[next], front = true, append(front, next)
			}
		}
	}
	return free
}

func (c *Crowd) isBesideExit(cell int32) bool {
	return float64(c.Routes.Costs[cell]) <= terrain.Squeeze*c.routedRadius*c.Terrain.Density
}

// startCells lists where people may start: the start areas or, if there are none, all the floor that is not walled in.
func (c *Crowd) startCells(ground *terrain.Map, free []bool) (cells []int32, err error) {
	marked := ground.Has(terrain.Nest)
	for cell := range int32(len(free)) {
		switch cost := c.Routes.Costs[cell]; {
		case !c.Routes.Roomy[cell] || cost == 0:
		case marked && ground.Level(terrain.Nest, cell) < terrain.Solid:
		case !marked && cost == terrain.Unreachable:
		case !free[cell]:
			return nil, c.trapped(cell)
		default:
			cells = append(cells, cell)
		}
	}
	if len(cells) == 0 {
		return nil, errors.New("no part of the start area is wide enough to stand in; check metres_per_pixel, or enlarge the area")
	}
	return cells, nil
}

// trapped explains why a body cannot get out from a cell.
func (c *Crowd) trapped(cell int32) error {
	if c.Routes.Costs[cell] == terrain.Unreachable {
		return fmt.Errorf("the start area at %s is sealed off from every exit; open a door to it", c.Where(c.Middle(cell)))
	}
	for c.Routes.Roomy[cell] && c.Routes.Costs[cell] > 0 {
		around := c.Terrain.Around(cell)
		cell = slices.MinFunc(around[:], func(a, b int32) int { return cmp.Compare(c.Routes.Cost(a), c.Routes.Cost(b)) })
	}
	return fmt.Errorf("the door at %s is narrower than a person, who is %.2f m wide; widen it, or check the plan's scale", c.Where(c.Middle(cell)), 2*c.routedRadius)
}
