package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// flockConstants is the twin of the uniform block in shaders/flock/world.glsl.
type flockConstants struct {
	grid       rules.Grid
	species    [scene.MaxSpecies]rules.Flocker
	solids     [scene.MaxSolids]rules.Solid
	solidCount int32
	slices     int32
	walls      int32
	_          int32
}

// flock is what boids, strands and crowds have on the device: agents, and a grid to find their neighbours by.
type flock struct {
	base
	layout     rules.Layout
	dimensions int
	// shape are the constants that sorting needs, and world all that the layout decides.
	shape, world device.Defines

	// agents are in any order. sorted has them by cell, with their weights.
	agents, sorted *device.Buffer
	population     *device.Buffer
	grid           *grid
}

// texels is the size of an agent, in texels of four words.
func (f *flock) texels() int { return f.dimensions - 1 }

func newFlock(d *device.Device, r *rules.Flock) flock {
	l := r.Layout()
	f := flock{layout: l, dimensions: r.Dimensions}
	f.base = newBase(d, device.WordsIn[flockConstants]())
	f.agents, f.sorted = f.newAgents(), f.newAgents()
	f.shape = device.Defines("").With("DIMENSIONS", f.dimensions).With("SPECIES", len(r.Species)).
		With("WIDTH", int(r.Size.X)).With("HEIGHT", int(r.Size.Y)).With("DEPTH", int(r.Size.Z))
	f.world = f.shape + terrainDefines(r.Terrain).With("TERRAIN_FRACTION", int(r.TerrainFraction())).With("AGENTS", l.Agents).With("POSITION_UNIT", r.Unit())
	return f
}

// newAgents leaves room for the steering, which reads four neighbours at a time, to start past the last.
func (f *flock) newAgents() *device.Buffer {
	return f.buffer(4 * f.texels() * (f.layout.Agents + spareAgents))
}

// slicesFor is the bins that each cell is cut into. Finer ones leave fewer strangers to look at, and more bins to scan.
func (f *flock) slicesFor(g *rules.Grid) int {
	if g.Cells.X == 1 {
		return 1
	}
	slices := min(5*f.layout.Agents/(2*int(g.Count)), 8)
	if f.layout.Agents < fan*fan {
		slices = min(slices, (fan*fan-1)/int(g.Count)-1) // one more level of the scan would cost more than it saves
	}
	return max(1, slices)
}

// fitGrid makes the grid anew if it has too few bins, or far too many.
func (f *flock) fitGrid(cells, slices int) error {
	bins := (slices + 1) * cells
	if f.grid != nil {
		if have := f.grid.bins(); bins <= have && bins >= have/4 && cells <= f.population.Words {
			return nil
		}
	}
	if err := fitCells(f.device, int64(bins)+fan); err != nil {
		return err
	}
	if f.grid != nil {
		f.free(f.grid.buffers()...)
		f.free(f.population)
	}
	f.population, f.grid = f.buffer(cells), f.newGrid(f.layout.Agents, bins)
	return nil
}

func (f *flock) tune(r *rules.Flock, slices int) error {
	if err := f.copyTerrain(r.Terrain); err != nil {
		return err
	}
	if err := f.fitGrid(int(r.Count), slices); err != nil {
		return err
	}
	c := flockConstants{grid: r.Grid, solidCount: int32(len(r.Solids)), slices: int32(slices), walls: rules.Flag(r.Terrain.Has(terrain.Wall))}
	copy(c.species[:], r.Species)
	copy(c.solids[:], r.Solids)
	device.Put(f.constants, 0, &c)
	return nil
}

// sort fills sorted from agents.
func (f *flock) sort() {
	d, g, agents := f.device, f.grid, f.layout.Agents
	f.population.Clear()
	d.Run(device.Compute("flock/census.comp", f.shape), device.Each(agents, 16),
		f.constants.As("Rules"), f.agents.As("boids"), f.population.As("population"))
	g.clear()
	d.Run(device.Compute("flock/count.comp", f.shape), device.Each(agents, 12),
		f.constants.As("Rules"), f.inputs.As("Inputs"), f.agents.As("boids"), f.population.As("population"),
		g.counts().As("counts"), g.ranks.As("ranks"))
	g.scan()
	d.Run(device.Compute("flock/scatter.comp", f.shape), device.Each(agents, 32*f.texels()+4),
		f.constants.As("Rules"), f.inputs.As("Inputs"), f.agents.As("boids"), f.population.As("population"),
		g.starts().As("starts"), g.ranks.As("ranks"), f.sorted.As("stored"))
}

// each is the work of a pass that reads and writes every agent.
func (f *flock) each() device.Work { return device.Each(f.layout.Agents, 32*f.texels()) }

func (f *flock) buffers() draw.Buffers {
	return draw.Buffers{World: f.world, Rules: f.constants, Terrain: f.ground, Agents: f.agents}
}
