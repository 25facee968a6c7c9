package live

import (
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/midi"
	"github.com/throng/throng/internal/osc"
	"github.com/throng/throng/internal/sound"
)

// DeviceNames say which devices a show is to hear. One that is nil is off, and one that is empty is the default.
type DeviceNames struct{ Listen, MIDI, OSC *string }

// Devices are what a show hears besides its song. The zero value has none.
type Devices struct {
	listener *sound.Listener
	midi     controller
	osc      *osc.Server
	// news comes from their goroutines.
	news chan notice
}

// controller is a midi.Input.
type controller interface {
	Messages() <-chan midi.Message
	Clock() (beats, tempo float64)
	Close()
}

// OpenDevices opens them all, or none.
func OpenDevices(names DeviceNames, say func(message string)) (d Devices, err error) {
	d.news = make(chan notice, 64)
	if names.OSC != nil && !host.InBrowser { // which has no sockets, and is spared their code
		if d.osc, err = osc.Listen(*names.OSC); err == nil {
			say("listening for OSC on " + d.osc.Address())
		}
	}
	if names.MIDI != nil && err == nil {
		var ports *midi.Input
		if ports, err = midi.Open(*names.MIDI, d.tell, d.warn); err == nil {
			d.midi = ports
		}
	}
	if names.Listen != nil && err == nil {
		d.listener, err = sound.Listen(*names.Listen, d.warn)
	}
	if err != nil {
		d.Close()
	}
	return d, err
}

func (d Devices) tell(message string) { d.post(notice{text: message}) }
func (d Devices) warn(message string) { d.post(notice{message, true}) }

// post never waits, so it drops what a flood of others leaves no room for.
func (d Devices) post(n notice) {
	select {
	case d.news <- n:
	default:
	}
}

// Close lets go of them.
func (d Devices) Close() {
	if d.osc != nil {
		d.osc.Close()
	}
	if d.midi != nil {
		d.midi.Close()
	}
	if d.listener != nil {
		d.listener.Close()
	}
}
