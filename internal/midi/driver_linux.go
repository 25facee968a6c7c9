package midi

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// rtDriver reads ALSA's sequencer and JACK through RtMidi. A process has one, since JACK's library has one state.
type rtDriver struct {
	rt         *rtMidi
	watch      *jackWatch
	calls      chan func()
	alsa, jack rtAPI
	links      []*rtLink
	clients    int // that have been made, which numbers their names
	// spare has the JACK clients of closed links, which stay for the next. A program that is joining JACK 2 misses
	// a client's leaving, and can then never wake the one that takes its place. One that restarts joins just as we lose its port.
	spare []rtClient
}

// rtClient is a client of ALSA or JACK, and the name of its one port.
type rtClient struct {
	in  *rtInput
	own string
}

// rtAPI is ALSA or JACK.
type rtAPI struct {
	id     int32
	lister *rtInput // nil while the API is out of reach
}

var system = sync.OnceValues(loadDriver)

func loadDriver() (driver, error) {
	rt, lib, err := loadRtMidi()
	if err != nil {
		return nil, err
	}
	d := &rtDriver{rt: rt, calls: make(chan func()), alsa: rtAPI{id: rt.apiByName("alsa")}, jack: rtAPI{id: rt.apiByName("jack")}}
	if d.jack.id != 0 {
		d.watch = bindJack(lib)
	}
	if lib.err != nil {
		return nil, lib.err
	}
	go func() {
		// JACK blocks SIGPIPE in the thread that first calls it, and counts on its own threads inheriting that.
		runtime.LockOSThread()
		for call := range d.calls {
			call()
		}
	}()
	return d, nil
}

// do runs a function on the driver's thread, which alone may use its fields.
func (d *rtDriver) do(call func()) {
	done := make(chan struct{})
	d.calls <- func() {
		defer close(done)
		if d.watch != nil && d.watch.died() {
			d.leaveJack()
		}
		call()
	}
	<-done
}

// leaveJack must come between a server's death and the next client, whose making would free the old ones behind RtMidi's back.
func (d *rtDriver) leaveJack() {
	for _, l := range slices.Clone(d.links) {
		if l.api == &d.jack {
			l.release()
		}
	}
	for _, c := range d.spare {
		d.rt.free(c.in)
	}
	d.spare = nil
	if d.jack.lister != nil {
		d.rt.free(d.jack.lister)
		d.jack.lister = nil
	}
	d.watch.leave()
}

// reach asks for each API only once it is known to be there, because RtMidi complains on standard error if it is not.
func (d *rtDriver) reach() {
	if d.alsa.id != 0 && d.alsa.lister == nil {
		if sequencer, err := os.OpenFile("/dev/snd/seq", os.O_RDWR, 0); err == nil {
			sequencer.Close()
			if d.alsa.lister = d.create(&d.alsa, "throng"); d.alsa.lister == nil {
				d.alsa.id = 0 // ALSA is set up wrongly, and has said so
			}
		}
	}
	if d.jack.id != 0 && d.jack.lister == nil && d.watch.join() {
		if d.jack.lister = d.create(&d.jack, "throng-ports"); d.jack.lister == nil {
			d.leaveJack() // or the watch would stay with this server, and the next lister be another's
		}
	}
}

func (d *rtDriver) create(api *rtAPI, client string) *rtInput {
	const queue = 4096 // messages
	in := d.rt.create(api.id, client, queue)
	if !in.ok || api == &d.jack && d.watch.died() {
		d.rt.free(in)
		return nil
	}
	return in
}

func (d *rtDriver) list(api *rtAPI) []string {
	if api.lister == nil {
		return nil
	}
	return slices.DeleteFunc(d.rt.names(api.lister), func(port string) bool {
		return port == "" || api == &d.jack && d.alsa.lister != nil && copiesALSA(port)
	})
}

// copiesALSA reports whether a JACK port is PipeWire's, a2jmidid's or jackd's copy of one of ALSA's. To read both would double each message.
func copiesALSA(port string) bool {
	return strings.HasPrefix(port, "Midi-Bridge:") || strings.HasPrefix(port, "a2j:") || strings.HasPrefix(port, "system:midi_")
}

func (d *rtDriver) ports() (ports []string) {
	d.do(func() {
		d.reach()
		ports = append(d.list(&d.alsa), d.list(&d.jack)...)
	})
	return ports
}

func (d *rtDriver) open(port string, hear func([]byte)) (link, error) {
	l := &rtLink{driver: d, port: port, stop: make(chan struct{})}
	var err error
	if d.do(func() { err = l.open(hear) }); err != nil {
		return nil, err
	}
	return l, nil
}

// client returns a spare client or a new one. Its input is nil if there can be none.
func (d *rtDriver) client(api *rtAPI) (c rtClient) {
	if api == &d.jack && len(d.spare) > 0 {
		c, d.spare = d.spare[0], d.spare[1:]
	} else if api.lister != nil {
		// JACK would rename a second client of the same name, and RtMidi does not say to what.
		d.clients++
		name := fmt.Sprintf("throng-%d-%d", os.Getpid(), d.clients)
		c = rtClient{d.create(api, name), name + ":in"}
	}
	return c
}

// rtLink is a client that reads one port.
type rtLink struct {
	rtClient // zero once it is released
	driver   *rtDriver
	api      *rtAPI
	port     string
	stop     chan struct{}
	polling  sync.WaitGroup
	data     [3]byte // of the message being read
	size     uintptr
}

func (l *rtLink) open(hear func([]byte)) error {
	d := l.driver
	if l.api = &d.alsa; !slices.Contains(d.list(l.api), l.port) {
		l.api = &d.jack
	}
	if l.rtClient = d.client(l.api); l.in == nil {
		return errors.New("its server takes no client")
	}
	d.links = append(d.links, l)
	d.rt.ignoreTypes(l.in, true, false, true)
	number := slices.Index(d.rt.names(l.in), l.port)
	if number >= 0 {
		d.rt.openPort(l.in, int32(number), "in")
	}
	if number < 0 || !l.in.ok {
		l.release()
		return errors.New("it refuses the connection")
	}
	l.polling.Go(func() { l.poll(hear) })
	return nil
}

// poll empties RtMidi's queue. A callback would run Go on JACK's real-time thread, where a pause for the collector breaks up other programs' sound.
func (l *rtLink) poll(hear func([]byte)) {
	ticker := time.NewTicker(2 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-l.stop:
			return
		case <-ticker.C:
			l.read(hear)
		}
	}
}

func (l *rtLink) read(hear func([]byte)) {
	for {
		l.size = uintptr(len(l.data))
		if l.driver.rt.getMessage(l.in, &l.data[0], &l.size) < 0 || l.size == 0 {
			return
		}
		if l.size <= uintptr(len(l.data)) {
			hear(l.data[:l.size])
		}
	}
}

func (l *rtLink) broken() (broken bool) {
	d := l.driver
	d.do(func() { broken = l.in == nil || l.api == &d.jack && !d.watch.connects(l.port, l.own) })
	return broken
}

func (l *rtLink) close() { l.driver.do(l.release) }

func (l *rtLink) release() {
	if l.in == nil {
		return
	}
	close(l.stop)
	l.polling.Wait()
	if d := l.driver; l.api == &d.jack {
		l.in.ok = true // RtMidi never clears a failure
		d.rt.closePort(l.in)
		l.read(func([]byte) {})
		d.spare = append(d.spare, l.rtClient)
	} else {
		d.rt.free(l.in)
	}
	l.rtClient = rtClient{}
	l.driver.links = slices.DeleteFunc(l.driver.links, func(other *rtLink) bool { return other == l })
}
