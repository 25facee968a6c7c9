package device

import (
	"slices"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// Lap is the total of one pass's runs.
type Lap struct {
	Name  string
	Time  time.Duration
	Bytes int64
}

// stopwatch times each pass by waiting for the device on both sides of it, which software
// renderers answer truly where they do not answer timer queries. A nil stopwatch does nothing.
type stopwatch struct {
	laps  []Lap
	began time.Time
}

// Time runs work and returns how long each of its passes took.
func (d *Device) Time(work func()) []Lap {
	d.stopwatch = new(stopwatch)
	work()
	laps := d.stopwatch.laps
	d.stopwatch = nil
	return laps
}

func (s *stopwatch) start() {
	if s != nil {
		gl.Finish()
		s.began = time.Now()
	}
}

func (s *stopwatch) stop(name string, bytes int64) {
	if s == nil {
		return
	}
	gl.Finish()
	i := slices.IndexFunc(s.laps, func(l Lap) bool { return l.Name == name })
	if i < 0 {
		i, s.laps = len(s.laps), append(s.laps, Lap{Name: name})
	}
	s.laps[i].Time += time.Since(s.began)
	s.laps[i].Bytes += bytes
}

// CopyRate measures the bytes a second, read and written, at which the device copies a large buffer.
func (d *Device) CopyRate() float64 {
	words := 64 << 20
	if d.Software {
		words = 8 << 20
	}
	from, to := d.NewBuffer(words), d.NewBuffer(words)
	defer from.Close()
	defer to.Close()
	best := time.Hour
	for range 6 {
		gl.Finish()
		began := time.Now()
		to.CopyFrom(from)
		gl.Finish()
		best = min(best, max(time.Since(began), time.Microsecond))
	}
	return 8 * float64(words) / best.Seconds()
}
