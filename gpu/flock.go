package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/resident"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/terrain"
)

// flockConstants is the twin of the uniform block in shaders/flock/world.glsl.
type flockConstants struct {
	grid       rules.Grid
	species    [scene.MaxSpecies]rules.Flocker
	solids     [scene.MaxSolids]rules.Solid
	solidCount int32
	slices     int32
	_          [2]int32
}

// flock is what boids, strands and crowds have on the device: agents, and a grid to find their neighbours by.
type flock struct {
	base
	layout     rules.Layout
	dimensions int
	world      device.Defines

	// agents are in any order. sorted has them by cell, with their weights.
	agents, sorted *device.Buffer
	population     *device.Buffer
	grid           *grid

	census, count, scatter *device.Program
}

// texels is the size of an agent, in texels of four words.
func (f *flock) texels() int { return f.dimensions - 1 }

func newFlock(d *device.Device, l rules.Layout, dimensions int) (flock, error) {
	f := flock{layout: l, dimensions: dimensions}
	if err := fitAgents(d, l.Agents, 16*int64(f.texels()), int64(f.texels())); err != nil {
		return f, err
	}
	f.base = newBase(d, device.WordsIn[flockConstants]())
	f.agents, f.sorted = f.newAgents(), f.newAgents()
	return f, nil
}

// newAgents leaves room for the steering, which reads four neighbours at a time, to start past the last.
func (f *flock) newAgents() *device.Buffer { return f.buffer(4 * f.texels() * (f.layout.Agents + 4)) }

// slicesFor is the bins that each cell is cut into. Finer ones leave fewer strangers to look at, and more bins to scan.
func (f *flock) slicesFor(g *rules.Grid) int {
	if g.Cells.X == 1 {
		return 1
	}
	return max(1, min(f.layout.Agents/int(g.Count), 8))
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
	c := flockConstants{grid: r.Grid, solidCount: int32(len(r.Solids)), slices: int32(slices)}
	copy(c.species[:], r.Species)
	copy(c.solids[:], r.Solids)
	device.Put(f.constants, 0, &c)

	shape := device.Defines("").With("DIMENSIONS", f.dimensions).With("SPECIES", len(r.Species)).With("WRAPS", int(r.Wraps)).
		With("WIDTH", int(r.Size.X)).With("HEIGHT", int(r.Size.Y)).With("DEPTH", int(r.Size.Z))
	f.world = shape + terrainDefines(r.Terrain).With("AGENTS", f.layout.Agents).If("SOLIDS", len(r.Solids) > 0).
		If("WALLS", r.Terrain.Has(terrain.Wall)).With("TERRAIN_FRACTION", int(r.TerrainFraction())).With("POSITION_UNIT", r.Unit())
	f.census, f.count = f.device.Compute("flock/census.comp", shape), f.device.Compute("flock/count.comp", shape)
	f.scatter = f.device.Compute("flock/scatter.comp", shape)
	return nil
}

// sort fills sorted from agents.
func (f *flock) sort() {
	f.population.Clear()
	f.device.Run(f.census, device.Each(f.layout.Agents, 16), f.population.Storage(0), f.agents.Texels(3, 4))
	f.device.Bind(f.population.Singly(4))
	f.grid.sort(f.count, f.scatter, 16*f.texels(), f.sorted.Storage(0))
}

// each is the work of a pass that reads and writes every agent.
func (f *flock) each() device.Work { return device.Each(f.layout.Agents, 32*f.texels()) }

// Tidy does nothing: every step is like the last.
func (f *flock) Tidy() {}

func (f *flock) resident(r rules.Rules) resident.State {
	return resident.State{Rules: r, Defines: f.world, Constants: f.constants, Agents: f.agents, Terrain: f.ground}
}
