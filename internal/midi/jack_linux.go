package midi

import (
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// jackWatch is a JACK client that tells what RtMidi does not: whether there is a server, and whether a connection still holds.
type jackWatch struct {
	open        func(name string, options int32, status *int32) uintptr
	onShutdown  func(client, callback, argument uintptr)
	activate    func(client uintptr) int32
	close       func(client uintptr) int32
	portByName  func(client uintptr, name string) uintptr
	connectedTo func(port uintptr, other string) int32

	client   uintptr
	shutdown uintptr // the callback that sets died
	died     atomic.Bool
}

func bindJack(lib *library) *jackWatch {
	j := new(jackWatch)
	var onError, onInfo func(callback uintptr)
	bind(lib, &j.open, "jack_client_open")
	bind(lib, &j.onShutdown, "jack_on_shutdown")
	bind(lib, &j.activate, "jack_activate")
	bind(lib, &j.close, "jack_client_close")
	bind(lib, &j.portByName, "jack_port_by_name")
	bind(lib, &j.connectedTo, "jack_port_connected_to")
	bind(lib, &onError, "jack_set_error_function")
	bind(lib, &onInfo, "jack_set_info_function")
	if lib.err == nil {
		// JACK would print several lines each time that it finds no server.
		quiet := purego.NewCallback(func(uintptr) {})
		onError(quiet)
		onInfo(quiet)
		j.shutdown = purego.NewCallback(func(uintptr) { j.died.Store(true) })
	}
	return j
}

// join reports whether a server is running, and watches it if so.
func (j *jackWatch) join() bool {
	const noStartServer = 1
	if j.client == 0 {
		var status int32
		if j.client = j.open("throng", noStartServer, &status); j.client != 0 {
			j.onShutdown(j.client, j.shutdown, 0)
			if j.activate(j.client) != 0 {
				j.leave() // the server is on its way out, and tells only an active client so
			}
		}
	}
	return j.client != 0
}

func (j *jackWatch) leave() {
	if j.client != 0 {
		j.close(j.client)
	}
	j.client = 0
	j.died.Store(false)
}

func (j *jackWatch) connects(from, to string) bool {
	port := j.portByName(j.client, to)
	return port != 0 && j.connectedTo(port, from) != 0
}
