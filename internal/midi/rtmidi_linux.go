package midi

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"
)

// rtMidi is RtMidi's C API. It is loaded when it is first wanted, so that the program starts without it.
type rtMidi struct {
	apiByName   func(name string) int32 // 0 if it was built without that API
	create      func(api int32, client string, queue uint32) *rtInput
	free        func(*rtInput)
	portCount   func(*rtInput) int32
	portName    func(in *rtInput, port int32) string
	openPort    func(in *rtInput, port int32, ownName string)
	closePort   func(*rtInput)
	ignoreTypes func(in *rtInput, sysex, clock, sensing bool)
	getMessage  func(in *rtInput, into *byte, size *uintptr) float64
}

// rtInput is the library's struct RtMidiWrapper, without its message, which points into an exception that has been freed.
type rtInput struct {
	_, _ uintptr
	ok   bool
}

// sonames are those of RtMidi 6, 5 and 4.
var sonames = []string{"librtmidi.so.7", "librtmidi.so.6", rtMidi4}

const rtMidi4 = "librtmidi.so.5"

func loadRtMidi() (*rtMidi, *library, error) {
	for _, soname := range sonames {
		if handle, err := purego.Dlopen(soname, purego.RTLD_NOW); err == nil {
			lib := &library{name: soname, handle: handle}
			return bindRtMidi(lib), lib, lib.err
		}
	}
	return nil, nil, errors.New("MIDI needs the RtMidi library; install the package librtmidi6 (Debian 12, Ubuntu 24.04), librtmidi7 (later ones), librtmidi5 (Ubuntu 22.04) or rtmidi")
}

func bindRtMidi(lib *library) *rtMidi {
	rt := new(rtMidi)
	bind(lib, &rt.apiByName, "rtmidi_compiled_api_by_name")
	bind(lib, &rt.create, "rtmidi_in_create")
	bind(lib, &rt.free, "rtmidi_in_free")
	bind(lib, &rt.portCount, "rtmidi_get_port_count")
	bind(lib, &rt.openPort, "rtmidi_open_port")
	bind(lib, &rt.closePort, "rtmidi_close_port")
	bind(lib, &rt.ignoreTypes, "rtmidi_in_ignore_types")
	bind(lib, &rt.getMessage, "rtmidi_in_get_message")
	if lib.name == rtMidi4 {
		rt.portName = bindOldPortName(lib)
		return rt
	}
	var writeName func(in *rtInput, port int32, into *byte, size *int32) int32
	bind(lib, &writeName, "rtmidi_get_port_name")
	rt.portName = func(in *rtInput, port int32) string {
		var text [512]byte
		size := int32(len(text))
		writeName(in, port, &text[0], &size)
		name, _, _ := bytes.Cut(text[:], []byte{0})
		return string(name)
	}
	return rt
}

// bindOldPortName is for RtMidi 4, which returns a copy that the caller must free, or a constant "" on an error.
func bindOldPortName(lib *library) func(*rtInput, int32) string {
	var (
		copyName func(*rtInput, int32) *byte
		length   func(*byte) uintptr
		free     func(*byte)
	)
	bind(lib, &copyName, "rtmidi_get_port_name")
	bind(lib, &length, "strlen")
	bind(lib, &free, "free")
	return func(in *rtInput, port int32) string {
		text := copyName(in, port)
		if in.ok {
			defer free(text)
		}
		return string(unsafe.Slice(text, length(text)))
	}
}

// names lists an input's ports by their numbers. One that has just gone is "".
func (rt *rtMidi) names(in *rtInput) (names []string) {
	for port := range rt.portCount(in) {
		names = append(names, rt.portName(in, port))
	}
	return names
}

// library is a shared object, with those that it needs.
type library struct {
	name   string
	handle uintptr
	err    error // about a function that it lacks
}

// find returns a function's address, or 0.
func (lib *library) find(name string) uintptr {
	address, err := purego.Dlsym(lib.handle, name)
	if err != nil {
		lib.err = fmt.Errorf("%s has no function %s; reinstall RtMidi", lib.name, name)
	}
	return address
}

func bind[F any](lib *library, function *F, name string) {
	if address := lib.find(name); address != 0 {
		purego.RegisterFunc(function, address)
	}
}
