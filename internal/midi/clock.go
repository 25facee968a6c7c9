package midi

const (
	ticksPerBeat      = 24
	ticksPerSixteenth = 6
	// fittedTicks is how many of the latest ticks set the tempo. More would be steadier, but slower to follow a change.
	fittedTicks = 2 * ticksPerBeat
	// clockPatience is the seconds without a tick after which the clock has stopped.
	clockPatience = 0.5
)

// clock follows the MIDI clock of one port. Its times are in seconds.
type clock struct {
	port    string // whose ticks count, since two clocks together would double the tempo
	stopped bool   // many devices go on ticking after Stop, to give the tempo
	moved   bool   // a tick has come since the position was set or the clock stopped
	next    int    // the position of the tick to come, in ticks
	shown   float64
	times   []float64 // of the latest ticks, oldest first
	// latest and period are a straight line through the times: when the last tick was due, and the seconds between two.
	latest, period float64
}

func (c *clock) ticking(now float64) bool {
	return len(c.times) > 0 && now-c.times[len(c.times)-1] < clockPatience
}

// hear takes any message, and acts on those of the clock.
func (c *clock) hear(port string, data []byte, now float64) {
	if len(data) == 0 || port != c.port && c.ticking(now) {
		return
	}
	switch data[0] {
	case clockTick:
		c.stopped = c.stopped && port == c.port
		c.tick(now)
	case clockStart:
		c.stopped = false
		c.jump(0)
	case clockContinue:
		c.stopped = false
	case clockStop:
		c.stopped, c.moved = true, false
	case songPosition:
		if hasTwoValues(data) {
			c.jump(fourteenBits(data) * ticksPerSixteenth)
		}
	default:
		return
	}
	c.port = port
}

func (c *clock) jump(tick int) { c.next, c.shown, c.moved = tick, float64(tick), false }

func (c *clock) tick(now float64) {
	if !c.ticking(now) {
		c.times = c.times[:0]
	} else if len(c.times) == fittedTicks {
		c.times = append(c.times[:0], c.times[1:]...)
	}
	c.times = append(c.times, now)
	c.fit()
	if !c.stopped {
		c.next++
		c.moved = true
	}
}

// fit finds the line by least squares.
func (c *clock) fit() {
	n := float64(len(c.times))
	middle := (n - 1) / 2
	var mean, moment float64
	for i, t := range c.times {
		mean += (t - c.times[0]) / n
		moment += (float64(i) - middle) * (t - c.times[0])
	}
	c.period = 0
	if len(c.times) >= ticksPerSixteenth { // fewer can come in one burst
		c.period = moment / (n * (n*n - 1) / 12)
	}
	c.latest = c.times[0] + mean + middle*c.period
}

// read returns the position in beats, which goes back only at Start or Song Position, and the beats a minute.
func (c *clock) read(now float64) (beats, tempo float64) {
	const shortestPeriod = 60.0 / 1000 / ticksPerBeat // anything faster is a backlog
	if c.moved {
		position := float64(c.next - 1)
		if c.period > shortestPeriod {
			position += min((now-c.latest)/c.period, ticksPerSixteenth)
		}
		c.shown = max(c.shown, position)
	}
	if !c.stopped && c.ticking(now) && c.period > shortestPeriod {
		tempo = 60 / (c.period * ticksPerBeat)
	}
	return c.shown / ticksPerBeat, tempo
}
