package midi

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
)

func TestMessagesAreRead(t *testing.T) {
	for data, want := range map[string]Message{
		"\xB0\x07\x7F": {Control, 1, 7, 1},
		"\xBF\x4A\x00": {Control, 16, 74, 0},
		"\x92\x3C\x40": {Note, 3, 60, 64.0 / 127},
		"\x92\x3C\x00": {Note, 3, 60, 0},
		"\x82\x3C\x40": {Note, 3, 60, 0},
		"\xE0\x00\x00": {Bend, 1, 0, 0},
		"\xE0\x00\x40": {Bend, 1, 0, 0.5},
		"\xE1\x7F\x7F": {Bend, 2, 0, 1},
	} {
		if got, known := parse([]byte(data)); !known || got != want {
			t.Errorf("% X is %v, want %v", data, got, want)
		}
	}
	for _, data := range []string{"", "\xB0", "\xB0\x07", "\xB0\x87\x00", "\x90\x3C\xFF", "\xC0\x01", "\xA0\x3C\x01", "\x07\x07\x07", "\xF2\x00\x01", "\xF8"} {
		if got, known := parse([]byte(data)); known {
			t.Errorf("% X is %v, want it ignored", data, got)
		}
	}
}

// sequencer sends a clock its messages, at made-up times.
type sequencer struct {
	clock
	now float64
}

func (s *sequencer) send(data ...byte) { s.hear("a", data, s.now) }

func (s *sequencer) ticks(n int, tempo float64) {
	for range n {
		s.now += 60 / tempo / ticksPerBeat
		s.send(clockTick)
	}
}

func (s *sequencer) shows(t *testing.T, when string, wantBeats, wantTempo float64) {
	t.Helper()
	if beats, tempo := s.read(s.now); math.Abs(beats-wantBeats) > 1e-6 || math.Abs(tempo-wantTempo) > 1e-6 {
		t.Errorf("%s the clock is at beat %v and %v BPM, want %v and %v", when, beats, tempo, wantBeats, wantTempo)
	}
}

func TestClockFollowsTheTransport(t *testing.T) {
	var s sequencer
	s.shows(t, "at first", 0, 0)
	s.ticks(25, 120)
	s.shows(t, "with no Start", 1, 120)
	s.send(clockStart)
	s.shows(t, "at Start", 0, 120)
	s.ticks(49, 120)
	s.shows(t, "two beats on", 2, 120)
	s.send(clockStop)
	s.ticks(100, 120)
	s.shows(t, "stopped", 2, 0)
	s.send(clockContinue)
	s.ticks(24, 120)
	s.shows(t, "after Continue", 3, 120)
	s.send(clockStop)
	s.send(songPosition, 0x02, 0x01)
	s.send(songPosition, 0x02)
	s.shows(t, "at sixteenth 130", 32.5, 0)
	s.send(clockContinue)
	s.ticks(61, 150)
	s.shows(t, "at a new tempo", 35, 150)
	s.now += 0.01
	s.shows(t, "between ticks", 35.025, 150)
	s.now += 60
	s.shows(t, "with the cable out", 35.25, 0)
	s.ticks(24, 90)
	s.shows(t, "with it back", 36, 90)
}

func TestClockKeepsToOnePortUntilItFallsSilent(t *testing.T) {
	var s sequencer
	for range 49 {
		s.ticks(1, 120)
		s.hear("b", []byte{clockTick}, s.now)
		s.hear("b", []byte{clockStart}, s.now)
	}
	s.shows(t, "with two clocks", 2, 120)
	s.send(clockStop)
	s.now++
	for range 24 {
		s.now += 0.025
		s.hear("b", []byte{clockTick}, s.now)
	}
	s.shows(t, "with the second alone", 3, 100)
}

func TestClockIsSteadyThroughJitter(t *testing.T) {
	const tempo, period = 128, 60.0 / 128 / ticksPerBeat
	random := rand.New(rand.NewPCG(1, 2))
	var c clock
	var last float64
	for tick := range 2000 {
		due := float64(tick) * period
		c.hear("a", []byte{clockTick}, due+0.008*(random.Float64()-0.5))
		beats, got := c.read(due + period/2)
		if want := (float64(tick) + 0.5) / ticksPerBeat; beats < last || tick > fittedTicks && (math.Abs(got/tempo-1) > 0.005 || math.Abs(beats-want) > 0.006) {
			t.Fatalf("at beat %v the clock went from %v to %v, at %v BPM", want, last, beats, got)
		}
		last = beats
	}
}

// busy has one port, which never opens.
type busy struct{}

func (busy) ports() []string                         { return []string{"keys"} }
func (busy) open(string, func([]byte)) (link, error) { return nil, errors.New("busy") }

func TestOnlyALastingRefusalIsReportedAndOnlyOnce(t *testing.T) {
	var warnedAt []int
	tries := 0
	in := &Input{driver: busy{}, refusals: map[string]refusal{}, warn: func(string) { warnedAt = append(warnedAt, tries) }}
	for tries = 1; tries <= 10; tries++ {
		in.connect(in.driver.ports())
		in.refusals["keys"] = refusal{wait: in.refusals["keys"].wait} // its wait is over
	}
	if len(warnedAt) != 1 || warnedAt[0] != 4 {
		t.Errorf("it warned at the tries %v", warnedAt)
	}
}
