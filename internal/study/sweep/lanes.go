package sweep

import (
	"cmp"
	"runtime"
	"sync"

	"github.com/throng/throng/internal/device"
)

const (
	// mostDevices bounds the software renderers that are open at once.
	mostDevices = 8
	// morePrograms is how many shaders a device may gain after its first run, before it is opened afresh.
	// Sizes are compiled into them, and it keeps them all, at some megabytes each.
	morePrograms = 12
)

// lanes are goroutines that each own a device, which belongs to its thread. A small run cannot keep several cores busy,
// so a software renderer has a lane for each. A GPU has one.
type lanes struct {
	open func() (*device.Device, error)
	jobs chan job
	// spare has a token for each lane that may yet be started.
	spare   chan struct{}
	widen   sync.Once
	running sync.WaitGroup
}

type job struct {
	work func(*device.Device)
	done chan error
}

func newLanes(open func() (*device.Device, error)) *lanes {
	l := &lanes{open: open, jobs: make(chan job), spare: make(chan struct{}, mostDevices)}
	l.spare <- struct{}{}
	return l
}

// do waits for a lane, and has it do some work. The error is that of a device that would not open.
func (l *lanes) do(work func(*device.Device)) error {
	j := job{work, make(chan error)}
	select {
	case l.jobs <- j: // an idle lane comes before a new one
	default:
		select {
		case l.jobs <- j:
		case <-l.spare:
			l.running.Go(func() { l.serve(j) })
		}
	}
	return <-j.done
}

func (l *lanes) serve(j job) {
	runtime.LockOSThread() // between devices too, so that each can have the memory that the last one freed
	defer runtime.UnlockOSThread()
	var (
		d       *device.Device
		atFirst int
	)
	for more := true; more; j, more = <-l.jobs {
		if d != nil && d.Programs() > atFirst+morePrograms {
			d.Close()
			d, atFirst = nil, 0
		}
		var err error
		if d == nil {
			d, err = l.open()
		}
		if err != nil {
			j.done <- err
			continue
		}
		l.widen.Do(func() {
			for n := 1; d.Software && n < min(runtime.GOMAXPROCS(0), mostDevices); n++ {
				l.spare <- struct{}{}
			}
		})
		j.work(d)
		atFirst = cmp.Or(atFirst, d.Programs())
		j.done <- nil
	}
	if d != nil {
		d.Close()
	}
}

// close closes the devices. No work may be waiting.
func (l *lanes) close() {
	close(l.jobs)
	l.running.Wait()
}
