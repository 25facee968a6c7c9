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
		if d.watch != nil && d.watch.died.Load() {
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
			l.free()
		}
	}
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
	if !in.ok || api == &d.jack && d.watch.died.Load() {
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

// rtLink is a client of ALSA or JACK with one port of its own.
type rtLink struct {
	driver    *rtDriver
	api       *rtAPI
	port, own string
	in        *rtInput // nil once it is freed
	stop      chan struct{}
	polling   sync.WaitGroup
}

func (l *rtLink) open(hear func([]byte)) error {
	d := l.driver
	if l.api = &d.alsa; !slices.Contains(d.list(l.api), l.port) {
		l.api = &d.jack
	}
	// JACK would rename a second client of the same name, and RtMidi does not say to what.
	d.clients++
	client := fmt.Sprintf("throng-%d-%d", os.Getpid(), d.clients)
	l.own = client + ":in"
	if l.api.lister != nil {
		l.in = d.create(l.api, client)
	}
	if l.in == nil {
		return errors.New("its server takes no client")
	}
	d.links = append(d.links, l)
	d.rt.ignoreTypes(l.in, true, false, true)
	number := slices.Index(d.rt.names(l.in), l.port)
	if number >= 0 {
		d.rt.openPort(l.in, int32(number), "in")
	}
	if number < 0 || !l.in.ok {
		l.free()
		return errors.New("it refuses the connection")
	}
	l.polling.Go(func() { l.poll(hear) })
	return nil
}

// poll empties RtMidi's queue. A callback would run Go on JACK's real-time thread, where a pause for the collector breaks up other programs' sound.
func (l *rtLink) poll(hear func([]byte)) {
	ticker := time.NewTicker(2 * time.Millisecond)
	defer ticker.Stop()
	var data [3]byte
	var size uintptr
	for {
		select {
		case <-l.stop:
			return
		case <-ticker.C:
		}
		for {
			size = uintptr(len(data))
			if l.driver.rt.getMessage(l.in, &data[0], &size) < 0 || size == 0 {
				break
			}
			if size <= uintptr(len(data)) {
				hear(data[:size])
			}
		}
	}
}

func (l *rtLink) broken() (broken bool) {
	d := l.driver
	d.do(func() { broken = l.in == nil || l.api == &d.jack && !d.watch.connects(l.port, l.own) })
	return broken
}

func (l *rtLink) close() { l.driver.do(l.free) }

func (l *rtLink) free() {
	if l.in == nil {
		return
	}
	close(l.stop)
	l.polling.Wait()
	l.driver.rt.free(l.in)
	l.in = nil
	l.driver.links = slices.DeleteFunc(l.driver.links, func(other *rtLink) bool { return other == l })
}
