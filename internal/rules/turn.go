package rules

import (
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/scene"
)

// Fraction is the fractional bits of a position.
const Fraction = 10

// Gesture is what the pointer does in a step.
type Gesture int32

// The gestures.
const (
	Idle Gesture = iota
	Pour
)

// Turn is what differs from one step to the next. Its twin is in shaders/lib/turn.glsl.
type Turn struct {
	Key     uint32 // for this step's random numbers
	Tick    uint32 // steps since the start
	Gesture Gesture
	Radius  int32
	From    [4]int32
	To      [4]int32
}

// NewTurn prepares a step.
func NewTurn(seed, tick int64, pointer *scene.Point) Turn {
	t := Turn{Key: fixed.Key(seed, tick), Tick: uint32(tick), Radius: fixed.From(pointer.Radius, Fraction)}
	if pointer.Gesture == scene.Pour {
		t.Gesture = Pour
	}
	for axis := range min(len(pointer.From), len(pointer.To)) {
		t.From[axis], t.To[axis] = fixed.From(pointer.From[axis], Fraction), fixed.From(pointer.To[axis], Fraction)
	}
	return t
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
)

// PourShare is the share of the agents that pouring moves in a step.
const PourShare = 1 << 31 / 400

// Poured returns a random place on the stroke that the pointer swept, and a heading away from its middle.
func (t *Turn) Poured(id uint32) (x, y, heading int32) {
	along, spread := int32(fixed.Random(t.Key, id, ForPlace)>>2), fixed.Random(t.Key, id, ForSpread)
	heading = int32(spread & (fixed.Turn - 1))
	// The larger of two uniform numbers is spread evenly over a disc.
	reach := int32(fixed.MulHigh(max(spread, fixed.Hash(spread)), uint32(t.Radius)))
	x = t.From[0] + fixed.MulHighSigned((t.To[0]-t.From[0])*4, along) + fixed.Cosine(heading, reach)
	y = t.From[1] + fixed.MulHighSigned((t.To[1]-t.From[1])*4, along) + fixed.Sine(heading, reach)
	return x, y, heading
}
