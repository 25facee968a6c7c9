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
	EGL_CONTEXT_FLAGS_KHR = 0x30FC, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR = 1, EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR = 4,
	EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR = 0x31BD, EGL_LOSE_CONTEXT_ON_RESET_KHR = 0x31BF,
	EGL_PLATFORM_DEVICE_EXT = 0x313F, EGL_PLATFORM_SURFACELESS_MESA = 0x31DD, EGL_DRM_DEVICE_FILE_EXT = 0x3233,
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

static const char *device_string(void *device, int32_t name) {
	const char *(*query)(void *, int32_t) = lookup("eglQueryDeviceStringEXT");
	return query ? query(device, name) : NULL;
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

static void *open_context(void *display, int debug, int robust) {
	unsigned (*bind)(unsigned) = dlsym(library, "eglBindAPI");
	void *(*create)(void *, void *, void *, const int32_t *) = dlsym(library, "eglCreateContext");
	unsigned (*make_current)(void *, void *, void *, void *) = dlsym(library, "eglMakeCurrent");
	const int32_t want[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		EGL_CONTEXT_FLAGS_KHR, (debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0) | (robust ? EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR : 0),
		robust ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR : EGL_NONE, EGL_LOSE_CONTEXT_ON_RESET_KHR, EGL_NONE};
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
	"os"
	"runtime"
	"unsafe"

	"github.com/throng/throng/internal/device"
)

const installMesa = "install your graphics driver, or Mesa (Debian: libegl1 libegl-mesa0 libgl1-mesa-dri)"

// otherGPUs ends the message about a number that no GPU has.
const otherGPUs = ""

// findGPUs lists EGL's devices, the fastest first. It starts none of them.
func findGPUs() ([]gpu, error) {
	if C.load() == 0 {
		return nil, errors.New("libEGL is missing, and OpenGL needs it when there is no window; " + installMesa)
	}
	var handles [32]unsafe.Pointer
	var found []gpu
	for _, handle := range handles[:C.list_devices(&handles[0], C.int(len(handles)))] {
		extensions, file := C.device_string(handle, C.EGL_EXTENSIONS), C.device_string(handle, C.EGL_DRM_DEVICE_FILE_EXT)
		g := identify(os.DirFS("/sys/class/drm"), C.GoString(extensions), C.GoString(file))
		g.handle = handle
		found = append(found, g)
	}
	if found == nil {
		return []gpu{{}}, nil // the surfaceless platform
	}
	return rank(found), nil
}

// open makes a context without a display, through EGL, and locks the goroutine to its thread until Close.
func (g gpu) open() (*device.Device, error) {
	display := C.open_display(g.handle)
	if display == nil {
		return nil, errors.New("EGL finds no OpenGL driver; " + installMesa)
	}
	debug := C.int(0)
	if device.Debug() {
		debug = 1
	}
	runtime.LockOSThread()
	for _, robust := range []C.int{1, 0} {
		if context := C.open_context(display, debug, robust); context != nil {
			return adopt(lookup, func() {
				C.close_context(display, context)
				runtime.UnlockOSThread()
			})
		}
	}
	runtime.UnlockOSThread()
	return nil, ErrTooOld
}

func lookup(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.lookup(text)
}
