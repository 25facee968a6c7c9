package midi

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	winmm       = windows.NewLazySystemDLL("winmm.dll")
	inCount     = winmm.NewProc("midiInGetNumDevs")
	inCaps      = winmm.NewProc("midiInGetDevCapsW")
	inErrorText = winmm.NewProc("midiInGetErrorTextW")
	inOpen      = winmm.NewProc("midiInOpen")
	inID        = winmm.NewProc("midiInGetID")
	inStart     = winmm.NewProc("midiInStart")
	inReset     = winmm.NewProc("midiInReset")
	inClose     = winmm.NewProc("midiInClose")
)

// From mmsystem.h.
const (
	callbackFunction = 0x30000
	mimClose         = 0x3C2
	mimData          = 0x3C3
)

type winDriver struct{}

func system() (driver, error) {
	if err := winmm.Load(); err != nil {
		return nil, fmt.Errorf("this Windows has no MIDI: %w", err)
	}
	return winDriver{}, nil
}

// names lists the ports by their numbers. One that has just gone is "".
func (winDriver) names() (names []string) {
	count, _, _ := inCount.Call()
	for number := range uintptr(uint32(count)) {
		var caps struct { // MIDIINCAPSW
			_    [2]uint32
			name [32]uint16
			_    uint32
		}
		_, _, _ = inCaps.Call(number, uintptr(unsafe.Pointer(&caps)), unsafe.Sizeof(caps))
		own := windows.UTF16ToString(caps.name[:])
		name := own
		for twin := 2; own != "" && slices.Contains(names, name); twin++ {
			name = fmt.Sprintf("%s %d", own, twin)
		}
		names = append(names, name)
	}
	return names
}

func (d winDriver) ports() []string {
	return slices.DeleteFunc(d.names(), func(port string) bool { return port == "" })
}

// winLink is an open HMIDIIN.
type winLink struct {
	key, handle uintptr
	hear        func([]byte)
	closed      atomic.Bool // by the system
}

// Windows can hand its callback only a number, so winLinks finds the link by that.
var (
	winLinks   sync.Map
	lastKey    atomic.Uintptr
	inCallback = windows.NewCallback(func(_, what, key, packed, _ uintptr) uintptr {
		if l, open := winLinks.Load(key); open {
			l.(*winLink).receive(uint32(what), uint32(packed))
		}
		return 0
	})
)

func (l *winLink) receive(what, packed uint32) {
	switch what {
	case mimData:
		l.hear([]byte{byte(packed), byte(packed >> 8), byte(packed >> 16)})
	case mimClose:
		l.closed.Store(true)
	}
}

func (d winDriver) open(port string, hear func([]byte)) (link, error) {
	number := slices.Index(d.names(), port)
	if number < 0 {
		return nil, errors.New("it has gone")
	}
	l := &winLink{key: lastKey.Add(1), hear: hear}
	winLinks.Store(l.key, l)
	result, _, _ := inOpen.Call(uintptr(unsafe.Pointer(&l.handle)), uintptr(number), inCallback, l.key, callbackFunction)
	if uint32(result) == 0 {
		result, _, _ = inStart.Call(l.handle)
	}
	if uint32(result) != 0 {
		l.close()
		var text [256]uint16
		_, _, _ = inErrorText.Call(result, uintptr(unsafe.Pointer(&text)), uintptr(len(text)))
		return nil, errors.New(windows.UTF16ToString(text[:]))
	}
	return l, nil
}

func (l *winLink) broken() bool {
	var number uint32
	result, _, _ := inID.Call(l.handle, uintptr(unsafe.Pointer(&number)))
	return l.closed.Load() || uint32(result) != 0
}

func (l *winLink) close() {
	winLinks.Delete(l.key)
	if l.handle != 0 {
		// Both fail if the device has gone, and then there is nothing left to do.
		_, _, _ = inReset.Call(l.handle)
		_, _, _ = inClose.Call(l.handle)
	}
}
