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

// stopwatch times each pass by a timer query or, as software renderers do not answer those truly,
// by waiting for the device on both sides of it. A nil stopwatch does nothing.
type stopwatch struct {
	laps  []Lap
	began time.Time
	query uint32 // or zero
}

// Time runs work and returns how long each of its passes took.
func (d *Device) Time(work func()) []Lap {
	d.stopwatch = new(stopwatch)
	if !d.Software {
		gl.GenQueries(1, &d.stopwatch.query)
		defer gl.DeleteQueries(1, &d.stopwatch.query)
	}
	work()
	laps := d.stopwatch.laps
	d.stopwatch = nil
	return laps
}

func (s *stopwatch) start() {
	switch {
	case s == nil:
	case s.query != 0:
		gl.BeginQuery(gl.TIME_ELAPSED, s.query)
	default:
		gl.Finish()
		s.began = time.Now()
	}
}

func (s *stopwatch) elapsed() time.Duration {
	if s.query == 0 {
		gl.Finish()
		return time.Since(s.began)
	}
	var nanoseconds int64
	gl.EndQuery(gl.TIME_ELAPSED)
	gl.GetQueryObjecti64v(s.query, gl.QUERY_RESULT, &nanoseconds)
	return time.Duration(nanoseconds)
}

func (s *stopwatch) stop(name string, bytes int64) {
	if s == nil {
		return
	}
	took := s.elapsed()
	i := slices.IndexFunc(s.laps, func(l Lap) bool { return l.Name == name })
	if i < 0 {
		i, s.laps = len(s.laps), append(s.laps, Lap{Name: name})
	}
	s.laps[i].Time += took
	s.laps[i].Bytes += bytes
}

// CopyRate measures the bytes a second, read and written, at which the device copies a large buffer.
func (d *Device) CopyRate() float64 {
	words := int(min(256<<20, d.Limits.StorageBytes) / 4)
	if d.Software {
		words = 8 << 20
	}
	from, to := d.NewBuffer(words), d.NewBuffer(words)
	defer from.Close()
	defer to.Close()
	best := time.Hour
	for range 6 {
		for _, lap := range d.Time(func() { to.copyFrom(from) }) {
			best = min(best, max(lap.Time, time.Microsecond))
		}
	}
	return 8 * float64(words) / best.Seconds()
}
