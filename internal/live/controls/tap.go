package controls

import "time"

// Tapper finds a beat from the last few taps. The zero value is ready to use.
type Tapper struct {
	taps []time.Time
	// The beat fell at last, and comes at this tempo, which is zero if there is none.
	last  time.Time
	tempo float64
}

// longestBeat is the pause after which a tap starts afresh.
const longestBeat = 2 * time.Second

// Tap notes a tap, and returns the beats a minute, or zero for the first of a run.
func (t *Tapper) Tap(now time.Time) (tempo float64) {
	if n := len(t.taps); n > 0 && now.Sub(t.taps[n-1]) > longestBeat {
		t.taps = nil
	}
	t.taps = append(t.taps[max(len(t.taps)-15, 0):], now)
	// The line that fits them best, so that one late tap counts for little.
	var rise, run, mean float64
	middle := float64(len(t.taps)-1) / 2
	for i, tap := range t.taps {
		off, at := float64(i)-middle, tap.Sub(now).Seconds()
		rise, run, mean = rise+off*at, run+off*off, mean+at/float64(len(t.taps))
	}
	if rise <= 0 {
		return 0
	}
	t.last, t.tempo = now.Add(time.Duration((mean+middle*rise/run)*float64(time.Second))), min(60*run/rise, 1000)
	return t.tempo
}

// Beat returns the beats since the last tap, and the tempo. That is zero before the second tap, and again after a lone one.
func (t *Tapper) Beat(now time.Time) (beats, tempo float64) {
	if len(t.taps) == 1 && now.Sub(t.taps[0]) > longestBeat {
		t.tempo = 0
	}
	return now.Sub(t.last).Minutes() * t.tempo, t.tempo
}
