package live

import (
	"math"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

// machine has made-up times. Its picture takes so long for all its pixels, and so long besides.
type machine struct {
	pace                         float64
	step, pixels, agents, screen time.Duration
}

func (m machine) draw(level int) time.Duration {
	return m.agents + time.Duration(float64(m.pixels)*shares[level]*shares[level])
}

// frame is the time from one frame to the next, with steps that keep the pace if they can.
func (m machine) frame(level int) time.Duration {
	drawing, busy := m.draw(level), time.Hour
	if load := m.step.Seconds() * m.pace; load < 1 {
		busy = time.Duration(float64(drawing) / (1 - load))
	}
	return max(min(busy, slowestWith(drawing)), m.step+drawing, m.screen, time.Duration(float64(time.Second)/m.pace))
}

// play has a governor follow the machine. It returns each level that it moves to, and how many frames were not merely watched.
func (m machine) play(g *governor, lasting time.Duration) (moves []int, timed int) {
	for ; lasting > 0; lasting -= m.frame(g.level) {
		was := g.level
		if g.task != watching {
			timed++
		}
		switch g.task {
		case watching:
			g.watch(m.frame(g.level), m.pace)
		case timing:
			g.time(m.step, m.draw(g.level))
		case trying:
			g.try(m.draw(g.onTrial))
		}
		if g.level != was {
			moves = append(moves, g.level)
		}
	}
	return moves, timed
}

func newGovernor(levels int) *governor {
	g := new(governor)
	g.restart(levels)
	return g
}

func TestGovernorNeverTimesAShowThatKeepsUp(t *testing.T) {
	for name, m := range map[string]machine{
		"60 Hz":              {pace: 60, step: 2 * ms, pixels: 8 * ms, screen: time.Second / 60},
		"30 Hz":              {pace: 60, step: 2 * ms, pixels: 20 * ms, screen: time.Second / 30},
		"24 Hz":              {pace: 240, step: ms, pixels: 8 * ms, screen: time.Second / 24},
		"two steps a second": {pace: 2, step: 100 * ms, pixels: 200 * ms},
	} {
		g, timed := newGovernor(4), 0
		for range 20 {
			_, frames := m.play(g, 2*time.Second)
			timed += frames
			g.watch(time.Minute, m.pace) // a stall
		}
		if timed > 0 {
			t.Errorf("%s: %d frames were timed", name, timed)
		}
	}
}

func TestGovernorFindsWhatHoldsAShowBack(t *testing.T) {
	for name, c := range map[string]struct {
		machine
		levels int
		moves  []int
		offers bool
	}{
		"pixels, a little":        {machine{pace: 60, step: ms / 4, pixels: 45 * ms}, 4, []int{1}, false},
		"pixels":                  {machine{pace: 60, step: ms, pixels: 80 * ms}, 4, []int{2}, false},
		"pixels, to the floor":    {machine{pace: 60, step: ms, pixels: 900 * ms}, 4, []int{3}, false},
		"pixels, all wanted":      {machine{pace: 60, step: ms, pixels: 80 * ms}, 1, nil, false},
		"the drawing of agents":   {machine{pace: 60, step: ms, pixels: 10 * ms, agents: 80 * ms}, 4, nil, false},
		"the step":                {machine{pace: 60, step: 100 * ms, pixels: 20 * ms}, 4, nil, true},
		"the step, a little":      {machine{pace: 60, step: 15 * ms, pixels: 6 * ms}, 4, nil, true},
		"both":                    {machine{pace: 60, step: 100 * ms, pixels: 100 * ms}, 4, []int{3}, true},
		"a window that is hidden": {machine{pace: 60, step: 10 * ms, pixels: 4 * ms, screen: time.Second}, 4, nil, false},
	} {
		g := newGovernor(c.levels)
		if moves, _ := c.play(g, 5*time.Minute); !slices.Equal(moves, c.moves) || g.offers() != c.offers {
			t.Errorf("%s: it moved to the levels %v, and the step may keep %.2f of its work", name, moves, g.affordable)
		}
		if !c.offers {
			continue
		}
		c.step = time.Duration(float64(c.step) * g.affordable)
		if c.play(g, time.Minute); g.offers() || isLate(c.frame(g.level), c.pace) {
			t.Errorf("%s: after the offer a frame takes %v", name, c.frame(g.level))
		}
	}
}

func TestResolutionReturnsWhenThereIsRoomAndDoesNotFlicker(t *testing.T) {
	g, m := newGovernor(4), machine{pace: 60, step: ms, pixels: 100 * ms}
	m.play(g, 10*time.Second)
	// A half of each side is just quick enough, and then just not.
	for i := range 100 {
		m.pixels = time.Duration(95+i%2*20) * ms
		if moves, _ := m.play(g, 5*time.Second); g.level != 2 || moves != nil {
			t.Fatalf("it is at the level %d, by way of %v", g.level, moves)
		}
	}
	m.pixels = 15 * ms
	if moves, _ := m.play(g, longestWait+time.Second); !slices.Equal(moves, []int{0}) {
		t.Errorf("with room, it moved to %v", moves)
	}
	if _, timed := m.play(g, time.Hour); timed > 0 {
		t.Errorf("%d more frames were timed", timed)
	}

	// Another program takes the GPU for five seconds in ten.
	changes := 0
	for i := range 120 {
		m.pixels = time.Duration(15+i%2*85) * ms
		moves, _ := m.play(g, 5*time.Second)
		changes += len(moves)
	}
	if changes > 20 {
		t.Errorf("the resolution changed %d times in ten minutes", changes)
	}
}

func TestOneStallAmongTheTimedFramesMakesNoOffer(t *testing.T) {
	g, m := newGovernor(4), machine{pace: 60, step: ms, agents: 60 * ms}
	for g.task == watching {
		g.watch(m.frame(0), m.pace)
	}
	g.time(time.Second, time.Second)
	if m.play(g, time.Second); g.affordable != 1 {
		t.Errorf("the step may keep %.2f of its work", g.affordable)
	}
}

func TestOfferStandsUnlessItIsFarOut(t *testing.T) {
	g, m := newGovernor(1), machine{pace: 60, step: 100 * ms, pixels: 10 * ms}
	m.play(g, time.Minute)
	first := g.affordable
	m.step = 160 * ms
	if m.play(g, time.Minute); g.affordable != first {
		t.Errorf("it went from %g to %g", first, g.affordable)
	}
	m.step = 400 * ms
	if m.play(g, time.Minute); math.Abs(4*g.affordable/first-1) > 0.01 {
		t.Errorf("for four times the step, it went from %g to %g", first, g.affordable)
	}
	m.pace = 2
	if m.play(g, 12*time.Second); g.offers() {
		t.Error("it still offers at a pace that it keeps")
	}
}

func TestScaleIsRoundedDown(t *testing.T) {
	for scale, want := range map[float64]float64{0.99: 0.8, 0.5: 0.5, 0.49: 0.4, 0.26: 0.25, 0.11: 0.1, 0.1: 0.1, 0.074: 0.07, 1.7: 1.5} {
		if got := roundScale(scale); got != want {
			t.Errorf("%g became %g", scale, got)
		}
	}
}
