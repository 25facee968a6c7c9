package rules

import (
	"reflect"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Due is the credit that an inlet needs to let one person in.
const Due = 1 << 24

// Inlet is a source, for one species. Its twin is in shaders/crowd/admit.glsl.
type Inlet struct {
	Species int32
	// Rate is the credit that it gains in a step.
	Rate uint32
	// First and Count say which of the Places are its own.
	First, Count int32
}

// Inflow is where and how quickly people come in.
type Inflow struct {
	Inlets []Inlet
	// Places has an x and a y for each.
	Places []uint32

	// shapes are the sources without their rates, and routes those that the places were found for.
	shapes []scene.Region
	routes []*Route
	sealed scene.Sealed
}

func (c *Crowd) findInflow(old *Crowd) {
	sources, f := c.scene.Areas(scene.Inlet), &c.Inflow
	if len(sources) == 0 || c.scene.Start != "" {
		return
	}
	for _, r := range sources {
		shape := *r
		shape.Rate, shape.Active = 0, true
		f.shapes = append(f.shapes, shape)
	}
	for kind := range c.Walkers {
		f.routes = append(f.routes, c.WidestRoute(kind))
	}
	f.sealed = c.scene.World.Sealed
	known := slices.Equal(f.routes, old.routes) && f.sealed == old.sealed && reflect.DeepEqual(f.shapes, old.shapes) &&
		!slices.ContainsFunc(sources, func(r *scene.Region) bool {
			return c.scene.Grids[c.scene.GridName(r)] != old.scene.Grids[c.scene.GridName(r)]
		})
	for _, r := range sources {
		for kind := range c.Walkers {
			if !r.Applies(kind) {
				continue
			}
			var inlet Inlet
			if known {
				inlet, f.Places = old.Inlets[len(f.Inlets)], old.Places
			} else {
				inlet = c.newInlet(r, kind)
			}
			inlet.Rate = uint32(fixed.From(r.Rate/scene.CrowdSteps, 24) * Flag(r.Active))
			f.Inlets = append(f.Inlets, inlet)
		}
	}
}

func (c *Crowd) newInlet(r *scene.Region, kind int) Inlet {
	inlet := Inlet{Species: int32(kind), First: int32(len(c.Places) / 2)}
	for _, cell := range c.Terrain.Under(c.scene, r) {
		if c.canStart(kind, cell) {
			place := c.Floor.Fit(c.Floor.Middle(cell), c.Walkers[kind].Widest())
			c.Places, inlet.Count = append(c.Places, uint32(place.X), uint32(place.Y)), inlet.Count+1
		}
	}
	return inlet
}

// IsAwaited reports whether a species comes in by sources, and does not stand on the floor at the start.
func (c *Crowd) IsAwaited(species int) bool {
	return slices.ContainsFunc(c.Inlets, func(i Inlet) bool { return int(i.Species) == species })
}
