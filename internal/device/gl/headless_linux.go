package gl

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

// libEGL is loaded at run time, so that throng starts without it. These are the few names that it needs.
enum {
	EGL_NONE = 0x3038, EGL_EXTENSIONS = 0x3055, EGL_OPENGL_API = 0x30A2,
	EGL_CONTEXT_MAJOR_VERSION = 0x3098, EGL_CONTEXT_MINOR_VERSION = 0x30FB,
	EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30FD, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT = 1,
	EGL_CONTEXT_FLAGS_KHR = 0x30FC, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR = 1,
	EGL_PLATFORM_DEVICE_EXT = 0x313F, EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,
};

static void *library;
static void *(*getProcAddress)(const char *);

static int load(void) {
	if (!library) library = dlopen("libEGL.so.1", RTLD_NOW);
	if (library) getProcAddress = dlsym(library, "eglGetProcAddress");
	return getProcAddress != NULL;
}

static void *lookup(const char *name) { return getProcAddress(name); }

static int list_devices(void **devices, int most) {
	unsigned (*query)(int32_t, void **, int32_t *) = lookup("eglQueryDevicesEXT");
	int32_t count = 0;
	return query && query(most, devices, &count) ? count : 0;
}

static const char *device_extensions(void *device) {
	const char *(*query)(void *, int32_t) = lookup("eglQueryDeviceStringEXT");
	return query ? query(device, EGL_EXTENSIONS) : NULL;
}

// open_display takes NULL for the surfaceless platform.
static void *open_display(void *device) {
	void *(*get)(unsigned, void *, const int32_t *) = lookup("eglGetPlatformDisplayEXT");
	unsigned (*start)(void *, int32_t *, int32_t *) = dlsym(library, "eglInitialize");
	void *display = get ? get(device ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, device, NULL) : NULL;
	return display && start(display, NULL, NULL) ? display : NULL;
}

static void close_context(void *display, void *context) {
	unsigned (*make_current)(void *, void *, void *, void *) = dlsym(library, "eglMakeCurrent");
	unsigned (*destroy)(void *, void *) = dlsym(library, "eglDestroyContext");
	make_current(display, NULL, NULL, NULL);
	destroy(display, context);
}

static void *open_context(void *display, int debug) {
	unsigned (*bind)(unsigned) = dlsym(library, "eglBindAPI");
	void *(*create)(void *, void *, void *, const int32_t *) = dlsym(library, "eglCreateContext");
	unsigned (*make_current)(void *, void *, void *, void *) = dlsym(library, "eglMakeCurrent");
	const int32_t want[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		EGL_CONTEXT_FLAGS_KHR, debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0, EGL_NONE};
	void *context = bind(EGL_OPENGL_API) ? create(display, NULL, NULL, want) : NULL;
	if (context && !make_current(display, NULL, NULL, context)) {
		close_context(display, context);
		return NULL;
	}
	return context;
}
*/
import "C"

import (
	"errors"
	"runtime"
	"strings"
	"unsafe"

	"github.com/throng/throng/internal/device"
)

const installMesa = "install your graphics driver, or Mesa (Debian: libegl1 libegl-mesa0 libgl1-mesa-dri)"

// open makes a context without a display, through EGL, and locks the goroutine to its thread until Close.
func open() (*device.Device, error) {
	if C.load() == 0 {
		return nil, errors.New("libEGL is missing, and OpenGL needs it when there is no window; " + installMesa)
	}
	debug := C.int(0)
	if device.Debug() {
		debug = 1
	}
	runtime.LockOSThread()
	err := errors.New("EGL finds no OpenGL driver; " + installMesa)
	for _, candidate := range candidates() {
		display := C.open_display(candidate)
		if display == nil {
			continue
		}
		if context := C.open_context(display, debug); context != nil {
			return adopt(lookup, func() {
				C.close_context(display, context)
				runtime.UnlockOSThread()
			})
		}
		err = ErrTooOld
	}
	runtime.UnlockOSThread()
	return nil, err
}

// candidates lists real GPUs, then software devices, then nil for the surfaceless platform.
func candidates() []unsafe.Pointer {
	var (
		found              [16]unsafe.Pointer
		hardware, software []unsafe.Pointer
	)
	for _, candidate := range found[:C.list_devices(&found[0], C.int(len(found)))] {
		if strings.Contains(C.GoString(C.device_extensions(candidate)), "EGL_MESA_device_software") {
			software = append(software, candidate)
		} else {
			hardware = append(hardware, candidate)
		}
	}
	return append(append(hardware, software...), nil)
}

func lookup(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.lookup(text)
}
