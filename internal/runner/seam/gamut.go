package seam

// A gamut sorts colours into so many levels of brightness, and so many bins along each axis of tint.
const levels, bins = 48, 16

// tint is what a colour has besides its brightness: how much more red than that, and how much more blue.
type tint [2]float32

// gamut knows which tints the pictures have at each brightness. A bright vein that is mixed with the dark turns a grey that
// is nowhere else in the film, which gives the seam away. The gamut turns that into the colour that a faint vein has.
type gamut struct {
	sums   [levels][bins * bins]tint
	counts [levels][bins * bins]float32
	// nearest is, for each bin, the tint that the pictures have about there. It is known for the levels that they have.
	nearest [levels][bins * bins]tint
	known   [levels]bool
}

func split(c colour) (level int, t tint) {
	brightness := (c[0] + 2*c[1] + c[2]) / 4
	return int(brightness * levels / 256), tint{c[0] - brightness, c[2] - brightness}
}

// span is the width of a bin. A tint is within ±192.
const span = 384 / bins

func binOf(t tint) int { return int(t[0]/span+bins/2)*bins + int(t[1]/span+bins/2) }

// learn takes in a sample of two pictures. Earlier ones still count for something, so that the colours do not flicker.
func (g *gamut) learn(from, to []byte) {
	const samples, kept = 30_000, 0.8
	for _, pixels := range [][]byte{from, to} {
		for i := 0; i < len(pixels); i += 4 * (len(pixels)/4/samples | 1) {
			level, t := split(colourOf(pixels[i:]))
			sum, count := &g.sums[level][binOf(t)], &g.counts[level][binOf(t)]
			*sum, *count = tint{sum[0] + t[0], sum[1] + t[1]}, *count+1
		}
	}
	for level := range levels {
		g.settle(level)
		for bin, sum := range g.sums[level] {
			g.sums[level][bin], g.counts[level][bin] = tint{sum[0] * kept, sum[1] * kept}, g.counts[level][bin]*kept
		}
	}
}

// settle finds a level's nearest tints. The pull of each falls so steeply with distance that two species' colours stay apart.
func (g *gamut) settle(level int) {
	var (
		sums  [bins * bins]tint
		pulls [bins * bins]float32
	)
	middle := func(bin int) tint {
		return tint{float32(bin/bins-bins/2)*span + span/2, float32(bin%bins-bins/2)*span + span/2}
	}
	for used, count := range g.counts[level] {
		if count < 0.5 {
			continue
		}
		has := tint{g.sums[level][used][0] / count, g.sums[level][used][1] / count}
		for bin := range pulls {
			at := middle(bin)
			far := 1 + ((at[0]-has[0])*(at[0]-has[0])+(at[1]-has[1])*(at[1]-has[1]))/(span*span)
			pull := root(root(count)) / (far * far * far)
			sums[bin], pulls[bin] = tint{sums[bin][0] + pull*has[0], sums[bin][1] + pull*has[1]}, pulls[bin]+pull
		}
	}
	if g.known[level] = pulls[0] > 0; !g.known[level] {
		return
	}
	for bin, pull := range pulls {
		g.nearest[level][bin] = tint{sums[bin][0] / pull, sums[bin][1] / pull}
	}
}

// restored moves a colour's tint toward one that the pictures have, by no more than some distance.
func (g *gamut) restored(c colour, most float32) colour {
	level, t := split(c)
	if !g.known[level] {
		return c
	}
	to := g.nearest[level][binOf(t)]
	red, blue := to[0]-t[0], to[1]-t[1]
	return c.toward(colour{c[0] + red, c[1] - (red+blue)/2, c[2] + blue, c[3]}, min(1, most/root(red*red+blue*blue+1)))
}
