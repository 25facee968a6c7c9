package gpu

import (
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/resident"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/terrain"
)

// boids is Reynolds's flock on the device.
type boids struct {
	flock
	rules     *rules.Boids
	trails    *device.Buffer
	clearance mirror
	flight    variants
	remember  *device.Program
	team      int // the boids that one invocation of fly.comp does
}

func newBoids(d *device.Device, r *rules.Boids) (*boids, error) {
	f, err := newFlock(d, r.Layout(), r.Dimensions)
	if err != nil {
		return nil, err
	}
	b := &boids{flock: f, team: 1}
	// A team that straddles two rows of cells takes two rounds, so teams pay only where rows are long.
	if d.Software && r.Dimensions == 2 && b.layout.Agents >= 256*int(r.Cells.Y) && min(r.Cells.X, r.Cells.Y) >= 16 {
		b.team = 4
	}
	b.trails = b.buffer(b.layout.TraceWords)
	return b, nil
}

// Step advances the flock by one tick.
func (b *boids) Step(turn *rules.Turn) {
	b.begin(turn)
	b.sort()
	b.fly(b.flight.pick(turn.Gesture != rules.Idle))
	if b.rules.Remembered > 0 && (turn.Tick+1)%rules.TrailStride == 0 {
		b.device.Run(b.remember, b.each(), b.trails.Storage(0), b.agents.Texels(3, 4))
	}
}

func (b *boids) fly(p *device.Program) {
	work := device.Work{Items: (b.layout.Agents + b.team - 1) / b.team, Bytes: b.each().Bytes}
	b.device.Run(p, work, b.agents.Storage(0), b.sorted.Texels(3, 4), b.sorted.Image(3, 4),
		b.clearance.Singly(5), b.grid.starts().Singly(startsPoint))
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
	b.world = b.world.With("REMEMBERED", r.Remembered).With("TRAIL_STRIDE", rules.TrailStride)

	features := func(blinkered, pointer bool) device.Defines {
		return device.Defines("").If("BLINKERED", blinkered).If("POINTER", pointer)
	}
	fixed := b.world.With("TEAM", b.team).If("RELATES", len(r.Species) > 1 || r.Species[0].Relations != rules.Flocks)
	blinkered := slices.ContainsFunc(r.Species, func(f rules.Flocker) bool { return f.Blinkers != rules.SeesAll })
	b.flight.want(b.device, "boids/fly.comp", fixed, features(blinkered, false).With("SHIFT", int(r.Shift)).If("SNUG", r.Snug()), features(true, true))
	if r.Remembered > 0 {
		b.remember = b.device.Compute("boids/remember.comp", b.world)
	}
	return b.device.Err()
}

// Rehearse compiles whatever a slider or the pointer could need later.
func (b *boids) Rehearse() {
	b.begin(&rules.Turn{})
	b.device.Rehearse(func() { b.fly(b.flight.rehearse()) })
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

// Resident returns the buffers.
func (b *boids) Resident() resident.State {
	state := b.resident(b.rules)
	state.Traces = b.trails
	return state
}
