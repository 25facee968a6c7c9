package sound

import "time"

// clock is a position in a song that runs by the wall clock, and is steered by what a device reports. It never goes back.
type clock struct {
	second float64
	at     time.Time
	speed  float64 // 0 while it waits
}

func (c *clock) read(now time.Time) float64 { return c.second + c.speed*now.Sub(c.at).Seconds() }

func (c *clock) run(speed float64, now time.Time) { *c = clock{c.read(now), now, speed} }

// steer takes the second that is being heard. A device's reports jitter, so a small error only changes the speed.
func (c *clock) steer(heard float64, now time.Time) {
	const (
		large = 0.08 // seconds
		pull  = 1.5  // speed for each second of error
	)
	switch late := heard - c.read(now); {
	case late < -large, c.speed == 0 && late <= 0:
		c.run(0, now)
	case late > large, c.speed == 0:
		*c = clock{heard, now, 1}
	default:
		c.run(1+pull*late, now)
	}
}
