package fixed

// Hash scrambles x. It is a permutation; the constants are Chris Wellons's lowbias32.
func Hash(x uint32) uint32 {
	x = (x ^ (x >> 16)) * 0x7feb352d
	x = (x ^ (x >> 15)) * 0x846ca68b
	return x ^ (x >> 16)
}

// golden is 2^32 divided by the golden ratio. It spreads small integers over the whole range.
const golden = 0x9e3779b9

// Key joins a seed and a step into the key for that step's random numbers.
func Key(seed, step int64) uint32 {
	key := uint32(golden)
	for _, word := range [...]int64{seed, seed >> 32, step, step >> 32} {
		key = Hash(key + uint32(word))
	}
	return key
}

// Random is the number that one agent draws for one purpose under a step's key.
func Random(key, id, purpose uint32) uint32 { return Hash((id*golden ^ key) + purpose*0x632be5ab) }

// Spread maps a random number evenly onto [−most, most].
func Spread(random uint32, most int32) int32 { return int32(MulHigh(random, uint32(2*most+1))) - most }

// Chance reports whether a random number falls within a Share.
func Chance(random, share uint32) bool { return random>>1 < share }

// Dice is a stream of random numbers, for work that happens in order on the CPU.
type Dice struct{ key, id, rolls uint32 }

// NewDice returns the stream that a seed gives to one id.
func NewDice(seed int64, id uint32) Dice { return Dice{key: Key(seed, -1), id: id} }

// Roll returns 32 random bits.
func (d *Dice) Roll() uint32 {
	d.rolls++
	return Hash(Random(d.key, d.id, 0) + d.rolls*golden)
}

// Below returns a number in [0, n).
func (d *Dice) Below(n int32) int32 { return int32(MulHigh(d.Roll(), uint32(n))) }

// AnyWay returns a unit whose direction is even over the sphere.
func AnyWay(random uint32) Vector {
	z := Spread(random, Unit)
	across := int32(Sqrt(uint64(Unit*Unit - z*z)))
	angle := int32(Hash(random))
	return Vector{Cosine(angle, across), Sine(angle, across), z}
}
