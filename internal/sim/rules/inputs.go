package rules

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Fraction is the fractional bits of a position.
const Fraction = 10

// Gesture is what the pointer does in a step.
type Gesture int32

// The gestures.
const (
	Idle Gesture = iota
	Pour
	Scatter
	Attract
	Lead
	Carry
)

var gestures = map[scene.Gesture]Gesture{scene.Pour: Pour, scene.Scatter: Scatter, scene.Attract: Attract, scene.Lead: Lead, scene.Carry: Carry}

// Inputs is what differs from one step to the next. Its twin is in shaders/lib/inputs.glsl.
type Inputs struct {
	Key     uint32 // for this step's random numbers
	Tick    uint32 // steps since the start
	Gesture Gesture
	Radius  int32
	From    Vector
	_       int32
	To      Vector
	// Remembers is set if the picture needs what the cells held in the last few steps.
	Remembers int32
	Waves     [MaxWaves]Wave
}

// MaxWaves is the most waves that spread at once.
const MaxWaves = 4

// Wave is a ring that pushes agents outward: by Push at its Reach, and by an eighth of a cell less for each cell from there.
type Wave struct{ X, Y, Reach, Push int32 }

// NewWave returns a wave as it is some steps after a stroke sent it out. It starts as thick as the stroke, and narrows to nothing.
func NewWave(from scene.Stroke, age int64) Wave {
	const life = 150
	if age >= life || from.To == nil {
		return Wave{}
	}
	at, radius := fixed.VectorFrom(from.To, Fraction), int64(fixed.From(min(from.Radius, 1000), Fraction))
	return Wave{at.X, at.Y, int32(radius * age / 4), int32(radius * (life - age) / (8 * life))}
}

// HasWaves reports whether any is spreading.
func (now *Inputs) HasWaves() bool { return now.Waves != [MaxWaves]Wave{} }

// NewInputs prepares a step.
func NewInputs(seed, tick int64, pointer *scene.Point) Inputs {
	return Inputs{
		Key: fixed.Key(seed, tick), Tick: uint32(tick), Gesture: gestures[pointer.Gesture], Radius: fixed.From(pointer.Radius, Fraction),
		From: fixed.VectorFrom(pointer.From, Fraction), To: fixed.VectorFrom(pointer.To, Fraction),
	}
}

// The purposes for which an agent draws a random number in a step.
const (
	ForTurning = iota
	ForJitter
	ForRespawning
	ForPouring
	ForPlace
	ForSpread
	ForBlocked
	ForSampling
	ForHolding
	ForLength
	ForChoosing
	ForBirthplace
	ForStarving
	ForDividing
	ForBoosting
)

// pourShare is the share of the agents that pouring moves in a step.
const pourShare = (1 << 31) / 400

// Pours reports whether the pointer takes an agent in this step.
func (now *Inputs) Pours(id uint32) bool {
	return now.Gesture == Pour && fixed.Chance(fixed.Random(now.Key, id, ForPouring), pourShare)
}

// Poured returns a random place on the stroke that the pointer swept, and a heading away from its middle.
func (now *Inputs) Poured(id uint32) (x, y, heading int32) {
	along, spread := int32(fixed.Random(now.Key, id, ForPlace)>>2), fixed.Random(now.Key, id, ForSpread)
	heading = int32(spread & (fixed.Turn - 1))
	// The larger of two uniform numbers is spread evenly over a disc.
	reach := int32(fixed.MulHigh(max(spread, fixed.Hash(spread)), uint32(now.Radius)))
	x = now.From.X + fixed.MulHighSigned((now.To.X-now.From.X)*4, along) + fixed.Cosine(heading, reach)
	y = now.From.Y + fixed.MulHighSigned((now.To.Y-now.From.Y)*4, along) + fixed.Sine(heading, reach)
	return x, y, heading
}
