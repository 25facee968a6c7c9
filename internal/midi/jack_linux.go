package midi

// jackWatch is a JACK client that tells what RtMidi does not: whether there is a server, and whether a connection still holds.
// Its callbacks are functions of the C library. JACK cancels its threads at any point, and to cancel one in Go would freeze the whole program.
type jackWatch struct {
	open        func(name string, options int32, status *int32) uintptr
	onShutdown  func(client, callback uintptr, argument *semaphore)
	activate    func(client uintptr) int32
	close       func(client uintptr) int32
	portByName  func(client uintptr, name string) uintptr
	connectedTo func(port uintptr, other string) int32
	count       func(s *semaphore, into *int32) int32
	reset       func(s *semaphore, shared, count int32) int32

	client uintptr
	post   uintptr // sem_post, which JACK calls on deaths
	deaths semaphore
}

// semaphore is a sem_t.
type semaphore [4]uint64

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
	bind(lib, &j.count, "sem_getvalue")
	bind(lib, &j.reset, "sem_init")
	j.post = lib.find("sem_post")
	if quiet := lib.find("strlen"); lib.err == nil {
		// JACK would print several lines each time that it finds no server.
		onError(quiet)
		onInfo(quiet)
		j.reset(&j.deaths, 0, 0)
	}
	return j
}

// join reports whether a server is running, and watches it if so.
func (j *jackWatch) join() bool {
	const noStartServer = 1
	if j.client == 0 {
		var status int32
		if j.client = j.open("throng", noStartServer, &status); j.client != 0 {
			j.onShutdown(j.client, j.post, &j.deaths)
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
	j.reset(&j.deaths, 0, 0)
}

// died reports whether the server has gone since it was joined.
func (j *jackWatch) died() bool {
	var deaths int32
	j.count(&j.deaths, &deaths)
	return deaths > 0
}

func (j *jackWatch) connects(from, to string) bool {
	port := j.portByName(j.client, to)
	return port != 0 && j.connectedTo(port, from) != 0
}
