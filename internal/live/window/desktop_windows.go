//go:build cgo

package window

import (
	"runtime"
	"syscall"
	"unsafe"
)

var (
	setExecutionState = syscall.NewLazyDLL("kernel32.dll").NewProc("SetThreadExecutionState")
	getWindowLong     = syscall.NewLazyDLL("user32.dll").NewProc("GetWindowLongW")
	setWindowPos      = syscall.NewLazyDLL("user32.dll").NewProc("SetWindowPos")
)

// keepAwake keeps the screen on. The request belongs to a thread, and GLFW withdraws its own thread's on leaving full screen.
func keepAwake() (letSleep func()) {
	const continuous, display, system = 0x80000000, 2, 1
	done := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		_, _, _ = setExecutionState.Call(continuous | display | system)
		<-done
		_, _, _ = setExecutionState.Call(continuous)
	}()
	return func() { close(done) }
}

func (w *glfwWindow) handle() uintptr { return uintptr(unsafe.Pointer(w.glfw.GetWin32Window())) }

func (w *glfwWindow) topmost() bool {
	const extendedStyle, topmost = ^uintptr(19), 8 // the first is −20
	style, _, _ := getWindowLong.Call(w.handle(), extendedStyle)
	return style&topmost != 0
}

// lower lets other windows come before this one. GLFW makes it topmost whenever it goes to full screen, or is restored there.
func (w *glfwWindow) lower() {
	const notTopmost, keepSize, keepPlace, keepFocus = ^uintptr(1), 1, 2, 0x10 // the first is −2
	if w.filling != "" && w.topmost() {
		_, _, _ = setWindowPos.Call(w.handle(), notTopmost, 0, 0, 0, 0, keepSize|keepPlace|keepFocus)
	}
}
