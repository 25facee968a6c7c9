package host

import (
	"os/exec"
	"syscall"
	"unsafe"
)

// FreeMemory returns the bytes that the program can still take, or 0 if that is unknown.
func FreeMemory() int64 {
	var status struct {
		length, load                                   uint32
		physical, freePhysical, commit, freeCommit     uint64
		virtual, freeVirtual, freeExtendedVirtualSpace uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	_, _, _ = syscall.NewLazyDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx").Call(uintptr(unsafe.Pointer(&status)))
	return int64(status.freeCommit)
}

// Detach keeps a console's Ctrl-C from a child, so that it can finish its file when its input closes.
func Detach(child *exec.Cmd) {
	child.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// HasDisplay reports whether there is a screen to open a window on.
func HasDisplay() bool { return true }
