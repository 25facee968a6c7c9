package gpu

import (
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// boids is Reynolds's flock on the device.
type boids struct {
	flock
	rules     *rules.Boids
	trails    *device.Buffer
	clearance mirror
	passes    boidPasses
}

// boidFeatures are what a lean shader has compiled in, beyond the layout. shaders/flock/watch.glsl says what they mean.
type boidFeatures struct {
	wraps, walls, solids, relates, allRound, snug, drifts bool
	shift                                                 int32
}

type boidPasses struct {
	features      boidFeatures
	lean, general device.Shader
	team          int // the boids of an invocation of the lean one
}

// fewestInTeams is the size of a flock from which teams save more than it takes to compile them.
const fewestInTeams = 4096

func newBoids(d *device.Device, r *rules.Boids) *boids {
	b := &boids{flock: newFlock(d, &r.Flock)}
	b.trails = b.buffer(b.layout.TraceWords)
	b.world = b.world.With("REMEMBERED", r.Remembered).With("TRAIL_STRIDE", rules.TrailStride)
	b.passes = b.passesFor(boidFeaturesOf(r))
	return b
}

func boidFeaturesOf(r *rules.Boids) boidFeatures {
	return boidFeatures{
		wraps: r.Wraps != 0, walls: r.Terrain.Has(terrain.Wall), solids: len(r.Solids) > 0, snug: r.Snug(), shift: r.Shift,
		relates:  len(r.Species) > 1 || r.Species[0].Relations != rules.Flocks,
		drifts:   slices.ContainsFunc(r.Species, func(f rules.Flocker) bool { return f.Current != 0 }),
		allRound: !slices.ContainsFunc(r.Species, func(f rules.Flocker) bool { return f.ViewCosine != rules.SeesAll }),
	}
}

func (b *boids) passesFor(f boidFeatures) boidPasses {
	lean := b.world.With("GESTURE", int(rules.Idle)).If("WRAPS", f.wraps).If("WALLS", f.walls).If("SOLIDS", f.solids).
		If("RELATES", f.relates).If("ALL_ROUND", f.allRound).If("SNUG", f.snug).If("DRIFTS", f.drifts).With("SHIFT", int(f.shift))
	general := b.world.If("WALLS", b.dimensions == 2).If("SOLIDS", b.dimensions == 3).If("RELATES", true)
	team := 1
	if b.device.Shape == device.ForSoftware && b.dimensions == 2 && b.layout.Agents >= fewestInTeams {
		team = 4
	}
	return boidPasses{f, device.Compute("boids/fly.comp", lean.With("TEAM", team)).For(b.layout.Agents), device.Compute("boids/fly.comp", general), team}
}

// Step advances the flock by one tick.
func (b *boids) Step(now *rules.Inputs) {
	b.begin(now)
	b.sort()
	b.fly(b.leanOrGeneral(now, b.passes.lean, b.passes.general))
	if (now.Tick+1)%rules.TrailStride == 0 {
		b.remember()
	}
}

func (b *boids) fly(shader device.Shader) {
	work := b.each()
	if team := b.passes.team; shader != b.passes.general {
		work.Items = (work.Items + team - 1) / team
	}
	b.device.Run(shader, work,
		b.constants.As("Rules"), b.inputs.As("Inputs"), b.sorted.As("sorted"), b.grid.starts().As("starts"),
		b.ground.As("terrain"), b.clearance.As("clearance"), b.agents.As("stored"))
}

func (b *boids) remember() {
	if b.rules.Remembered > 0 {
		b.device.Run(device.Compute("boids/remember.comp", b.world), b.each(),
			b.constants.As("Rules"), b.inputs.As("Inputs"), b.agents.As("boids"), b.trails.As("trails"))
	}
}

// Tune swaps in rules of the same layout.
func (b *boids) Tune(tuned rules.Rules) error {
	r := tuned.(*rules.Boids)
	if err := b.tune(&r.Flock, b.slicesFor(&r.Grid)); err != nil {
		return err
	}
	b.rules = r
	var clearance []uint32
	if r.Terrain.Has(terrain.Wall) {
		clearance = r.Terrain.Clearance()
	}
	b.copyTo(&b.clearance, clearance)
	if features := boidFeaturesOf(r); features != b.passes.features {
		b.passes = b.passesFor(features)
	}
	return b.device.Err()
}

// Precompile compiles the general pass, and the lean ones for now and for later.
func (b *boids) Precompile(settled rules.Rules) {
	b.device.Precompile(func() {
		b.sort()
		b.fly(b.passes.general)
		b.fly(b.passes.lean)
		b.fly(b.passesFor(boidFeaturesOf(settled.(*rules.Boids))).lean)
		b.remember()
	})
}

// Load replaces the state.
func (b *boids) Load(state rules.State) {
	b.load(state)
	device.Write(b.trails, 0, state.Traces)
}

// State reads the state back.
func (b *boids) State() (rules.State, error) {
	state := b.state()
	b.trails.Read(0, state.Traces)
	return state, b.device.Err()
}

// Buffers says where the state is now.
func (b *boids) Buffers() draw.Buffers {
	buffers := b.buffers()
	buffers.Trails = b.trails
	return buffers
}
