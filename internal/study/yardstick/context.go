//go:build cgo && linux

package main

/*
#cgo LDFLAGS: -lEGL
#include <stdlib.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>

static int make_current(EGLDisplay d) {
	const EGLint want[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
	if (d == EGL_NO_DISPLAY || !eglInitialize(d, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return 0;
	EGLContext c = eglCreateContext(d, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, want);
	return c != EGL_NO_CONTEXT && eglMakeCurrent(d, EGL_NO_SURFACE, EGL_NO_SURFACE, c);
}

static int open_context(void) {
	PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	EGLDeviceEXT devices[8];
	EGLint n = 0;
	if (query) query(8, devices, &n);
	for (int i = 0; i < n; i++)
		if (make_current(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) return 1;
	return make_current(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL));
}
*/
import "C"

import (
	"errors"
	"log"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// openContext makes an OpenGL 4.3 context current without a display.
func openContext() error {
	if C.open_context() == 0 {
		return errors.New("no EGL device offers OpenGL 4.3")
	}
	return gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		s := C.CString(name)
		defer C.free(unsafe.Pointer(s))
		return unsafe.Pointer(C.eglGetProcAddress(s))
	})
}

// pass compiles a compute shader and returns a function that dispatches it.
func pass(source string, groupsX, groupsY, groupsZ int) func() {
	text, free := gl.Strs("#version 430\n" + source + "\x00")
	defer free()
	program := gl.CreateShaderProgramv(gl.COMPUTE_SHADER, 1, text)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		message := strings.Repeat("\x00", 4096)
		gl.GetProgramInfoLog(program, int32(len(message)), nil, gl.Str(message))
		log.Fatal(strings.TrimRight(message, "\x00"))
	}
	return func() {
		gl.UseProgram(program)
		gl.DispatchCompute(uint32(groupsX), uint32(groupsY), uint32(groupsZ))
		gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT | gl.SHADER_IMAGE_ACCESS_BARRIER_BIT)
	}
}

// storage binds a buffer of 32-bit words.
func storage[T float32 | uint32](binding uint32, data []T) {
	var buffer uint32
	gl.GenBuffers(1, &buffer)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, binding, buffer)
	gl.BufferData(gl.SHADER_STORAGE_BUFFER, 4*len(data), gl.Ptr(data), gl.DYNAMIC_COPY)
}

func groups(n, size int) int { return (n + size - 1) / size }
