package midi

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/internal/msg"
)

// driver is a system's MIDI.
type driver interface {
	// ports names those that send, each differently.
	ports() []string
	// open passes each whole message of a port to hear, from another goroutine. The bytes are only lent.
	open(port string, hear func([]byte)) (link, error)
}

// link is an open port.
type link interface {
	// broken reports whether it has lost its port, even if another now has the same name.
	broken() bool
	close()
}

// scanPeriod is shorter than anyone takes to pull a plug and put it back.
const scanPeriod = 250 * time.Millisecond

// Input is the ports that match a name, whenever they are there. Its methods may be called from any goroutine.
type Input struct {
	name       string
	tell, warn func(string)
	driver     driver
	messages   chan Message
	opened     time.Time

	// Only one goroutine at a time scans, so these two have no lock.
	links    map[string]link
	refusals map[string]refusal

	closing, closed chan struct{}
	closeOnce       sync.Once

	mu    sync.Mutex
	clock clock
}

// refusal is when to try again a port that would not open, and the wait that led to that.
type refusal struct {
	retry time.Time
	wait  time.Duration
}

// Ports lists the ports that Open can read.
func Ports() ([]string, error) {
	d, err := system()
	if err != nil {
		return nil, err
	}
	return d.ports(), nil
}

// Open reads every port that has the name as a part of its own, in any case, now or later. So "" is all ports.
// It fails only if the system has no MIDI. Ports that come are reported to tell, and those that go to warn, from any goroutine.
func Open(name string, tell, warn func(string)) (*Input, error) {
	d, err := system()
	if err != nil {
		return nil, err
	}
	in := &Input{name: name, tell: tell, warn: warn, driver: d, messages: make(chan Message, 1024), opened: time.Now(),
		links: map[string]link{}, refusals: map[string]refusal{}, closing: make(chan struct{}), closed: make(chan struct{})}
	ports := d.ports()
	in.connect(ports)
	switch {
	case len(ports) == 0 && name != "":
		warn(fmt.Sprintf("there is no MIDI port yet; plug in one with %q in its name, and it will be used", msg.Clip(name)))
	case len(ports) == 0:
		warn("there is no MIDI port yet; plug a device in, and it will be used")
	case !slices.ContainsFunc(ports, in.wants):
		warn(fmt.Sprintf("no MIDI port has %q in its name yet; plug it in, or choose %s", msg.Clip(name), msg.Or(ports)))
	}
	go in.watch()
	return in, nil
}

// Messages gives what the ports send. When it is full, new messages are dropped. It is never closed.
func (in *Input) Messages() <-chan Message { return in.messages }

// Clock returns the MIDI clock's position now, and its beats a minute, which are 0 unless it is running.
// The position goes back only at Start, to 0, or at Song Position.
func (in *Input) Clock() (beats, tempo float64) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.clock.read(time.Since(in.opened).Seconds())
}

// Close lets go of the ports. No warning comes after it.
func (in *Input) Close() {
	in.closeOnce.Do(func() { close(in.closing) })
	<-in.closed
}

func (in *Input) wants(port string) bool {
	return strings.Contains(strings.ToLower(port), strings.ToLower(in.name))
}

func (in *Input) watch() {
	defer close(in.closed)
	for {
		select {
		case <-in.closing:
			for _, l := range in.links {
				l.close()
			}
			return
		case <-time.After(scanPeriod):
		}
		ports := in.driver.ports()
		for _, port := range in.disconnect(ports) {
			in.warn(fmt.Sprintf("the MIDI port %s has gone; it will be used again if it comes back", port))
		}
		for _, port := range in.connect(ports) {
			in.tell(fmt.Sprintf("the MIDI port %s is connected", port))
		}
	}
}

// disconnect forgets the ports that are no longer there, and returns those that were open.
func (in *Input) disconnect(ports []string) (gone []string) {
	for port := range in.refusals {
		if !slices.Contains(ports, port) {
			delete(in.refusals, port)
		}
	}
	for port, l := range in.links {
		if !slices.Contains(ports, port) || l.broken() {
			l.close()
			delete(in.links, port)
			gone = append(gone, port)
		}
	}
	return gone
}

// connect opens the wanted ports that are not yet open, and returns them.
func (in *Input) connect(ports []string) (added []string) {
	for _, port := range ports {
		last := in.refusals[port]
		if !in.wants(port) || in.links[port] != nil || time.Now().Before(last.retry) {
			continue
		}
		l, err := in.driver.open(port, func(data []byte) { in.hear(port, data) })
		if err == nil {
			in.links[port] = l
			delete(in.refusals, port)
			added = append(added, port)
			continue
		}
		// JACK lists a port a moment before it can be connected, so the first few refusals are no news.
		if last.wait == 4*scanPeriod {
			in.warn(fmt.Sprintf("cannot open the MIDI port %s (%v); close any other program that has it, and it will be used", port, err))
		}
		wait := min(max(2*last.wait, scanPeriod), 10*time.Second)
		in.refusals[port] = refusal{time.Now().Add(wait), wait}
	}
	return added
}

func (in *Input) hear(port string, data []byte) {
	if m, known := parse(data); known {
		select {
		case in.messages <- m:
		default:
		}
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.clock.hear(port, data, time.Since(in.opened).Seconds())
}
