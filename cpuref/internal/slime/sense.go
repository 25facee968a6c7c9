package slime

import (
	"math"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// What an agent makes of the cells, in any number of dimensions. The twin is shaders/slime/sense.glsl.

const (
	repellent = -math.MaxInt32 // the scent of a wall
	longest   = (1 << 17) - 1  // of a sensor, and of a speed in the plain rule's table
	// lengthFraction is the fractional bits of a length factor.
	lengthFraction = 12
)

// scent is what a species smells in a cell: the trails there, each weighed by its attraction, plus food, less light.
func scent(kind *rules.Slime, trails int32, ground uint32) int32 {
	if terrain.HasWall(ground) {
		return repellent
	}
	return trails + kind.Food*int32(uint8(ground>>terrain.Food)) - kind.Light*int32(uint8(ground>>terrain.Light))
}

// raised is t^power with 30 fractional bits, given −log2(t) and the power with 16.
func raised(depth, power int32) int32 {
	log := -int32(fixed.MulHigh(uint32(depth)<<7, uint32(power)<<9))
	return int32((fixed.QuickExp2(log) << 15) >> min(-(log>>16), 31))
}

// lengthFactor has the Maxwell–Boltzmann distribution, with a mean of 1. Its square is π/4 × (−ln u − ln v × cos²θ), for even u, v and θ.
func lengthFactor(dice uint32) int32 {
	depth := func(bits uint32) int32 { return (16 << 16) - fixed.QuickLog2(bits&0xffff|1) }
	cos := fixed.Cos(int32(fixed.Hash(dice)))
	sum := depth(dice) + fixed.MulHighSigned(depth(dice>>16)<<4, cos*cos)
	return int32(fixed.Sqrt(uint64((uint32(sum) * 1115) >> 3)))
}

// Respond works out base + gain × t^power for each of the four responses, where t follows the trail that is felt.
// An agent that samples then stretches its sensors by a random factor f, and its speed by 0.1 + 0.9f.
func Respond(id, felt uint32, c *rules.Character, now *rules.Inputs) rules.Motion {
	values := c.Base
	if felt > 0 && c.Gain != [4]int32{} {
		depth := max(c.Saturation-fixed.QuickLog2(felt), 0)
		for i := range values {
			values[i] += fixed.MulHighSigned(c.Gain[i]<<2, raised(depth, c.Power[i]))
		}
	}
	if c.Gain[3] <= 120<<rules.Fraction { // the plain rule's table holds no gain over this one
		values[3] = min(values[3], longest)
	}
	distance, speed := max(0, min(values[0], longest)), max(values[3], 0)
	if c.Rule == rules.Sampling {
		factor := uint32(lengthFactor(fixed.Random(now.Key, id, rules.ForLength)))
		distance = min(int32(fixed.MulHigh(uint32(distance)<<4, factor<<(28-lengthFraction))), longest)
		speed = int32(fixed.MulHigh(uint32(speed)<<4, (1<<28)/10+factor*58982))
	}
	return rules.Motion{Front: distance, Along: fixed.Cosine(values[1], distance), Across: fixed.Sine(values[1], distance), TurnAngle: values[2], Speed: speed}
}

// Prefers is true with the chance side^s / (front^s + side^s), where s is the sharpness. It compares the logarithms of the odds.
// A scent counts as at least the faintest that a cell holds.
func Prefers(id uint32, kind *rules.Slime, front, side int32, now *rules.Inputs) bool {
	dice := (fixed.Random(now.Key, id, rules.ForChoosing) >> 8) | 1
	better := fixed.QuickLog2(uint32(max(side, 1))) - fixed.QuickLog2(uint32(max(front, 1)))
	return fixed.QuickLog2(dice)-fixed.QuickLog2((1<<24)-dice) < fixed.MulHighSigned(better<<9, kind.Sharpness<<7)
}

// Starves reports whether an agent's best scent is too little.
func Starves(kind *rules.Slime, best int32) bool { return kind.Hunger > 0 && best < kind.Hunger }

// Respawns reports whether an agent returns to a birthplace in this step by chance.
func Respawns(id uint32, kind *rules.Slime, now *rules.Inputs) bool {
	return kind.Respawn > 0 && fixed.Chance(fixed.Random(now.Key, id, rules.ForRespawning), kind.Respawn)
}

// Birthplace is the id whose birthplace an agent returns to. One that can starve takes any of its species', since its own may be barren.
// So does a child whose id was first another species'.
func Birthplace(id uint32, kind *rules.Slime, now *rules.Inputs) uint32 {
	if kind.Hunger == 0 && id-kind.First < kind.Count {
		return id
	}
	return kind.First + fixed.MulHigh(fixed.Random(now.Key, id, rules.ForBirthplace), kind.Count)
}

// Held reports whether an agent is stopped from moving to where its nest is weaker. The chance is the share
// of the strength that it would lose, as in Metropolis's method, so agents settle in proportion to the strength.
func Held(id uint32, kind *rules.Slime, here, there uint32, now *rules.Inputs) bool {
	dice := fixed.Random(now.Key, id, rules.ForHolding)
	return fixed.Chance(dice, kind.Hold) && here > there && fixed.MulHigh(fixed.Hash(dice), here) >= there
}
