//go:build cgo && (linux || windows)

package gl

import (
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/msg"
)

// Aim is the GPU that a window is meant to open on. The zero Aim is content with any.
type Aim struct {
	number   int
	renderer string
	asked    bool // for by its number
	steering steering
	twinned  bool // NVIDIA's driver has another card, and chooses between them itself
}

// AimWindow sends the program's windows, as far as that can be done, to the GPU that OpenGPU gives for a number.
// It must be called before GLFW is started.
func AimWindow(number int) (Aim, error) {
	if runtime.GOOS == "windows" && (number == 0 || number == 1) {
		return Aim{}, nil // there is only one, and to open it here would start GLFW on another thread
	}
	d, err := OpenGPU(number)
	if err != nil {
		if number == 0 {
			err = nil // a window needs no EGL
		}
		return Aim{}, err
	}
	d.Close()
	opening.Lock()
	defer opening.Unlock()
	gpus, err := findGPUs()
	if err != nil {
		return Aim{}, err
	}
	a, steered := aim(gpus, d.GPU, number != 0, os.Getenv)
	if a.renderer = d.Renderer; steered {
		setVariable(mesaSoftware, a.steering.software)
		setVariable(mesaPrime, a.steering.prime)
		setVariable(nvidiaOffload, a.steering.offload)
		setVariable(glxVendor, a.steering.vendor)
	}
	return a, nil
}

// aim reports whether the environment is to be changed. A display may lend a GPU that EGL cannot open, so a window is kept to software only on request.
func aim(gpus []gpu, number int, asked bool, getenv func(string) string) (a Aim, steered bool) {
	g := gpus[number-1]
	a = Aim{number: number, asked: asked, twinned: g.nvidia && slices.ContainsFunc(gpus, func(other gpu) bool { return other.nvidia && other != g })}
	if s, can := steer(gpus, number); can && (asked || g.wanted(getenv) || !g.software && s != steering{}) {
		a.steering, steered = s, true
	}
	return a, steered
}

func setVariable(name, value string) {
	if value == "" {
		_ = os.Unsetenv(name)
	} else {
		_ = os.Setenv(name, value)
	}
}

// Missed explains why a window could not be opened.
func (a Aim) Missed(err error) error {
	if a.steering == (steering{}) || msg.IsInput(err) {
		return err
	}
	return fmt.Errorf("no window opens on GPU %d, %s; give --gpu the one that drives the screen: %s (%w)", a.number, a.renderer, numbered(GPUs()), err)
}

// Check looks at where a window has opened. On another GPU, that is an error if one was asked for, and otherwise a warning.
func (a Aim) Check(window device.Info, warn func(string)) error {
	const cure = "throng doctor lists the GPUs, and --gpu N chooses one for any command"
	switch missed := a.renderer != "" && window.Renderer != a.renderer; {
	case missed && a.asked:
		return fmt.Errorf("this display puts the window on %s, and not on GPU %d, %s; use a screen that it drives, or another GPU: %s", window.Renderer, a.number, a.renderer, cure)
	case missed:
		warn(fmt.Sprintf("this display puts the window on %s, but verify and the other commands use GPU %d, %s; %s", window.Renderer, a.number, a.renderer, cure))
	case a.twinned:
		warn(fmt.Sprintf("NVIDIA's driver chooses among its cards for a window, so this may not be GPU %d; __NV_PRIME_RENDER_OFFLOAD_PROVIDER tells it which", a.number))
	}
	return nil
}
