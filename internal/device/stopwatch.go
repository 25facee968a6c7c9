package device

import (
	"slices"
	"time"
)

// Lap is the total of one pass's runs.
type Lap struct {
	Name  string
	Time  time.Duration
	Bytes int64
}

// stopwatch times each pass. A nil stopwatch does nothing.
type stopwatch struct {
	driver Driver
	laps   []Lap
}

// Time runs work and returns how long each of its passes took.
func (d *Device) Time(work func()) []Lap {
	s := &stopwatch{driver: d.driver}
	d.stopwatch = s
	work()
	d.stopwatch = nil
	return s.laps
}

func (s *stopwatch) start() {
	if s != nil {
		s.driver.StartTimer()
	}
}

func (s *stopwatch) stop(name string, bytes int64) {
	if s == nil {
		return
	}
	took := s.driver.StopTimer()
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
		for _, lap := range d.Time(func() { to.CopyFrom(from) }) {
			best = min(best, max(lap.Time, time.Microsecond))
		}
	}
	return 8 * float64(words) / best.Seconds()
}
