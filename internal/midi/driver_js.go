package midi

import (
	"syscall/js"

	"github.com/throng/throng/internal/host/browser"
)

// webMIDI is the Midi of web/src/midi.ts.
type webMIDI struct{ js.Value }

func system() (driver, error) {
	host := browser.Host("midi")
	_, err := browser.Await(host.Call("ask"))
	return webMIDI{host}, err
}

func (m webMIDI) ports() []string { return browser.Decode[[]string](m.Call("ports")) }

func (m webMIDI) open(port string, hear func([]byte)) (link, error) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(browser.Bytes(args[0].Get("data")))
		return nil
	})
	input, err := browser.Await(m.Call("open", port))
	if err != nil {
		listener.Release()
		return nil, err
	}
	input.Call("addEventListener", "midimessage", listener)
	return webLink{input, listener}, nil
}

// webLink listens to a MIDIInput.
type webLink struct {
	input    js.Value
	listener js.Func
}

func (l webLink) broken() bool { return l.input.Get("state").String() != "connected" }

func (l webLink) close() {
	l.input.Call("removeEventListener", "midimessage", l.listener)
	l.listener.Release()
}
