package audio

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	ole32            = windows.NewLazySystemDLL("ole32.dll")
	coCreateInstance = ole32.NewProc("CoCreateInstance")
	propVariantClear = ole32.NewProc("PropVariantClear")
)

// object is a COM interface.
type object struct{ methods *[16]uintptr }

// method is a place in an interface's table. The first three are IUnknown's.
type method int

// call invokes a method. The directive keeps alive, and in place, whatever the arguments point to.
//
//go:uintptrescapes
func (o *object) call(m method, arguments ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[m], append([]uintptr{uintptr(unsafe.Pointer(o))}, arguments...)...)
	return failure(result)
}

func (o *object) release() { _ = o.call(2) }

// hresult is a COM call's failure.
type hresult uint32

const (
	notFound    hresult = 0x80070490
	denied      hresult = 0x80070005
	invalidated hresult = 0x88890004
	inUse       hresult = 0x8889000A
	noService   hresult = 0x88890010
)

func failure(result uintptr) error {
	if int32(result) < 0 {
		return hresult(result)
	}
	return nil
}

func (h hresult) Error() string {
	switch h {
	case denied:
		return "Windows denies the use of the device; allow desktop apps to use the microphone, under Privacy in Settings"
	case invalidated, notFound:
		return "the device has gone"
	case inUse:
		return "another program has the device to itself; close that, or turn off the device's exclusive mode"
	case noService:
		return "the Windows Audio service is not running; start it"
	default:
		return fmt.Sprintf("Windows Audio fails with the code %#08x; try another device", uint32(h))
	}
}

// withCOM runs a job on a thread of its own, since COM's state belongs to a thread, and the window's has another kind.
func withCOM(job func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // and never unlocked, so the thread ends with the job
		const alreadyDone = syscall.Errno(1)
		err := windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED)
		if err == nil || errors.Is(err, alreadyDone) {
			err = job()
			windows.CoUninitialize()
		}
		done <- err
	}()
	return <-done
}

func guid(text string) *windows.GUID {
	id, _ := windows.GUIDFromString("{" + text + "}")
	return &id
}
