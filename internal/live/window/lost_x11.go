//go:build linux && !wayland

package window

/*
#cgo LDFLAGS: -lX11
#include <stdatomic.h>
#include <X11/Xlib.h>

// It is weak because Xlib has it only from version 1.7.
extern void XSetIOErrorExitHandler(Display *, void (*)(Display *, void *), void *) __attribute__((weak));

// A driver's own thread may be the first to find out.
static atomic_int lost;

static int on_broken(Display *display) { return lost = 1; }
static int on_refused(Display *display, XErrorEvent *error) { return lost = 1; }
static void carry_on(Display *display, void *unused) {}

static void outlive(void *display) {
	XSetErrorHandler(on_refused);
	if (XSetIOErrorExitHandler) {
		XSetIOErrorHandler(on_broken);
		XSetIOErrorExitHandler(display, carry_on, NULL);
	}
}

static int is_lost(void) { return lost; }
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// outliveDisplay keeps Xlib from ending the program, as it does when the server goes, or refuses a request because the window has.
func outliveDisplay() { C.outlive(unsafe.Pointer(glfw.GetX11Display())) }

// displayLost reports whether either has happened.
func displayLost() bool { return C.is_lost() != 0 }
