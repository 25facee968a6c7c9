package page

import (
	"fmt"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/webgpu"
	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/live"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/sound"
)

// page plays one show after another on one device.
type page struct {
	shell  shell
	window window.Window
	device *device.Device
	lesson lesson

	// These two are nil while nothing is playing.
	show *live.Hosted
	run  *runner.Runner
	// scale is that of the presets which the show moves on to, unless it is zero.
	scale float64
	// everyPixel is the user's choice, which outlasts a show.
	everyPixel bool
	// edited means that the user had work in the scene when it was last started again.
	edited bool
	// wanting is a dropped scene that names a file which has yet to be dropped, and lack is the error that says which.
	wanting, lack string

	song    *sound.Song
	heard   live.DeviceNames
	devices live.Devices
}

// Run plays what the address asks for, and goes on for as long as the page is open.
func Run() {
	p := &page{shell: shell{Value: browser.Host("shell")}, window: window.Canvas()}
	var err error
	if p.device, err = webgpu.Open(); err != nil {
		p.refuse(err, "")
		return
	}
	for p.openAddress(); ; {
		input, requests := p.window.Poll(0), p.shell.requests()
		if p.show != nil {
			p.show.Play(input)
		}
		for _, r := range requests {
			p.obey(r)
		}
		if p.show != nil {
			p.frame()
		}
	}
}

func (p *page) frame() {
	if err := p.show.Frame(); err != nil {
		p.fail(err)
		return
	}
	p.scale, p.everyPixel = p.show.Scale(), p.show.EveryPixel()
	p.lesson.follow(&p.shell, p.run.Settled)
	p.shell.show(status{
		Name: p.show.Name(), Step: p.run.Step(), Paused: p.show.Paused(), Dark: p.run.BlackedOut(), Frozen: p.run.Frozen(),
		CanScale: p.run.Scene().CanScale(), Lags: p.show.Lags(), Offer: p.show.Offer(), EveryPixel: p.everyPixel, Unsaved: p.isUnsaved(),
		Song: p.song != nil, Listening: p.heard.Listen != nil, MIDI: p.heard.MIDI != nil,
	})
}

func (p *page) obey(r request) {
	switch {
	case r.Kind == "address":
		if p.isUnsaved() {
			p.keepInHistory("#" + p.shell.Call("fragment").String())
		}
		p.openAddress()
	case r.Kind == "drop":
		p.openDropped(r.Names, r.Name)
	case p.show == nil:
	case r.Kind == "key":
		p.show.Press(r.Name)
	case r.Kind == "slide":
		p.lesson.slide(p.show, p.run.Settled(), r.Name, r.Value)
	case r.Kind == "link":
		p.copyLink()
	case r.Kind == "scale":
		p.rescale(r.Value)
	case r.Kind == "song":
		p.changeSong("", p.reopen)
	case r.Kind == "listen":
		p.toggle(&p.heard.Listen)
	case r.Kind == "midi":
		p.toggle(&p.heard.MIDI)
	case r.Kind == "verify":
		p.verify(int64(r.Value))
	case r.Kind == "record":
		p.record(r)
	}
}

func (p *page) copyLink() {
	fragment, err := Link(p.show.Script())
	if err != nil {
		p.show.Warn(err.Error())
		return
	}
	p.shell.Call("setFragment", fragment)
	p.show.SetUnsaved(false)
	text := "copied a link to this scene"
	if !browser.Wait(p.shell.Call("copyAddress")).Bool() {
		text = "the link to this scene is in the address bar; copy it from there"
	}
	if len(fragment) > 8000 {
		text += fmt.Sprintf("; it has %d thousand characters, which some programs cut short", len(fragment)/1000)
	}
	p.show.Tell(text)
}

// toggle turns the microphone or MIDI on or off.
func (p *page) toggle(name **string) {
	if *name == nil {
		*name = new(string)
	} else {
		*name = nil
	}
	p.devices.Close()
	var err error
	if p.devices, err = live.OpenDevices(p.heard, say); err != nil {
		p.heard, p.devices = live.DeviceNames{}, live.Devices{}
		p.show.Warn(err.Error())
	} else if name == &p.heard.Listen && *name != nil {
		p.tellIfDeaf()
	}
	p.show.Hear(p.devices)
}

// say writes to the browser's console.
func say(message string) { fmt.Println(message) }
