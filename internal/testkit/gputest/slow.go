package gputest

import (
	"path"
	"testing"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/testkit"
)

// Slow is a driver that runs nothing, but takes time over it. As on a GPU, that passes only when something waits. It is for use under synctest.
type Slow struct {
	fragile
	// Move is the time for an item of the pass that moves slime, and Pixel for one of a finished picture. All else is free.
	Move, Pixel time.Duration
	// Finishes counts the calls of Finish.
	Finishes int

	owed time.Duration
}

// A program's number says what it does.
const (
	free device.DriverProgram = iota + 1
	moving
	finishing
)

type slowTarget struct {
	fragileTarget
	pixels int
}

// Open returns a device on the driver.
func (s *Slow) Open(t testing.TB) *device.Device {
	t.Helper()
	d, err := device.New(s)
	testkit.OK(t, err)
	return d
}

// Drain lets the time of all the work so far pass, as showing a frame does.
func (s *Slow) Drain() {
	time.Sleep(s.owed)
	s.owed = 0
}

// Finish drains, and is counted.
func (s *Slow) Finish() {
	s.Finishes++
	s.Drain()
}

// NewTarget notes the size.
func (s *Slow) NewTarget(width, height int, _ device.Format) device.DriverTarget {
	return slowTarget{fragileTarget{&s.fragile}, width * height}
}

// NewProgram notes what it does.
func (s *Slow) NewProgram(stages []device.Stage) (device.DriverProgram, error) {
	switch path.Base(stages[len(stages)-1].File) {
	case "move.comp", "sense_rotate.comp":
		return moving, nil
	case "frame.frag":
		return finishing, nil
	}
	return free, nil
}

// Dispatch takes time for its items.
func (s *Slow) Dispatch(p device.DriverProgram, _, first, end int, _ []device.Resource) {
	if p == moving {
		s.owed += time.Duration(end-first) * s.Move
	}
}

// Draw takes time for its pixels.
func (s *Slow) Draw(p device.DriverProgram, on device.DriverTarget, c device.Call, _ []device.Resource) {
	if target, ok := on.(slowTarget); ok && p == finishing && !c.Trial {
		s.owed += time.Duration(target.pixels) * s.Pixel
	}
}
