//go:build cgo && (linux || windows)

package gl

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/device"
)

var (
	software    = gpu{software: true}
	intel       = gpu{driver: "i915", id: "8086:9a49", slot: "0000:00:02.0", primary: true}
	arc         = gpu{driver: "i915", id: "8086:56a0", slot: "0000:03:00.0"}
	ryzen       = gpu{driver: "amdgpu", id: "1002:1638", slot: "0000:07:00.0", memory: 512 << 20}
	radeon      = gpu{driver: "amdgpu", id: "1002:73bf", slot: "0000:0a:00.0", memory: 16 << 30, primary: true}
	geforce     = gpu{nvidia: true, driver: "nvidia", id: "10de:2520", slot: "0000:01:00.0"}
	geforceMesa = gpu{driver: "nvidia", id: "10de:2520", slot: "0000:01:00.0"}
	nouveau     = gpu{driver: "nouveau", id: "10de:1c8d", slot: "0000:01:00.0"}
)

// environment reads variables from words such as A=1.
func environment(words string) func(string) string {
	return func(name string) string {
		_, rest, _ := strings.Cut(" "+words, " "+name+"=")
		value, _, _ := strings.Cut(rest, " ")
		return value
	}
}

func TestGPUIsIdentifiedByTheKernelsFiles(t *testing.T) {
	drm := fstest.MapFS{
		"card1/device/uevent":              {Data: []byte("DRIVER=amdgpu\nPCI_CLASS=30000\nPCI_ID=1002:73BF\nPCI_SUBSYS_ID=1002:0E3A\nPCI_SLOT_NAME=0000:0a:00.0\n")},
		"card1/device/boot_vga":            {Data: []byte("1\n")},
		"card1/device/mem_info_vram_total": {Data: []byte("17179869184\n")},
	}
	got := []gpu{identify(drm, "EGL_EXT_device_drm", "/dev/dri/card1"), identify(drm, "EGL_MESA_device_software", ""), identify(drm, "EGL_NV_device_cuda", "")}
	if want := []gpu{radeon, software, {nvidia: true}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFastestGPUComesFirst(t *testing.T) {
	for _, c := range []struct{ found, want []gpu }{
		{[]gpu{software, intel, geforceMesa, geforce}, []gpu{geforce, intel, software}},
		{[]gpu{ryzen, radeon, software}, []gpu{radeon, ryzen, software}},
		{[]gpu{intel, arc}, []gpu{arc, intel}},
		{[]gpu{ryzen, geforce}, []gpu{geforce, ryzen}},
		{[]gpu{nouveau, intel}, []gpu{intel, nouveau}},
	} {
		if got := rank(slices.Clone(c.found)); !slices.Equal(got, c.want) {
			t.Errorf("%+v are ranked as %+v", c.found, got)
		}
	}
}

func TestWindowIsSentToTheGPUThatIsChosen(t *testing.T) {
	laptop, tower, plain := []gpu{geforce, intel, software}, []gpu{radeon, ryzen, software}, []gpu{intel, software}
	toGeforce, toIntel := &steering{offload: "1", vendor: "nvidia"}, &steering{prime: "pci-0000_00_02_0", vendor: "mesa"}
	toRadeon, toRyzen := &steering{prime: "pci-0000_0a_00_0", vendor: "mesa"}, &steering{prime: "pci-0000_07_00_0", vendor: "mesa"}
	toSoftware := &steering{software: "1", vendor: "mesa"}
	for _, c := range []struct {
		gpus      []gpu
		number    int
		variables string
		tried     []int
		steering  *steering // nil if the environment is left alone
	}{
		{laptop, 0, "", []int{1, 2, 3}, toGeforce},
		{laptop, 2, "__NV_PRIME_RENDER_OFFLOAD=1", []int{2}, toIntel},
		{laptop, 3, "", []int{3}, toSoftware},
		{laptop, 0, "DRI_PRIME=0", []int{2, 1, 3}, toIntel},
		{laptop, 0, "__GLX_VENDOR_LIBRARY_NAME=mesa", []int{2, 1, 3}, toIntel},
		{laptop, 0, "LIBGL_ALWAYS_SOFTWARE=true", []int{3, 1, 2}, toSoftware},
		{tower, 0, "", []int{1, 2, 3}, toRadeon}, // where DRI_PRIME=1 would be the slow one
		{tower, 0, "DRI_PRIME=1", []int{2, 1, 3}, toRyzen},
		{tower, 0, "DRI_PRIME=pci-0000_07_00_0", []int{2, 1, 3}, toRyzen},
		{tower, 0, "DRI_PRIME=1002:1638!", []int{2, 1, 3}, toRyzen},
		{tower, 0, "LIBGL_ALWAYS_SOFTWARE=0", []int{1, 2, 3}, toRadeon},
		{plain, 0, "", []int{1, 2}, nil},
		{plain, 1, "LIBGL_ALWAYS_SOFTWARE=1", []int{1}, &steering{}},
		{[]gpu{software}, 0, "LIBGL_ALWAYS_SOFTWARE=1", []int{1}, nil},
		{plain, 3, "", nil, nil},
		{plain, -1, "", nil, nil},
	} {
		getenv := environment(c.variables)
		if tried := choose(c.gpus, c.number, getenv); !slices.Equal(tried, c.tried) {
			t.Errorf("%+v tries %v", c, tried)
		} else if tried != nil {
			if a, steered := aim(c.gpus, tried[0], c.number != 0, getenv); steered != (c.steering != nil) || steered && a.steering != *c.steering {
				t.Errorf("%+v steers by %+v: %t", c, a.steering, steered)
			}
		}
	}
	if _, steered := aim(plain, 2, false, environment("")); steered {
		t.Error("the window is kept to software because EGL cannot open the GPU")
	}
}

func TestWindowOnAnotherGPUIsNeverSilent(t *testing.T) {
	second := geforce
	second.slot = "0000:02:00.0"
	for _, c := range []struct {
		other                gpu
		asked                bool
		landed, warns, fails string
	}{
		{intel, true, "GeForce", "", ""},
		{intel, false, "Iris", "on Iris, but verify and the other commands use GPU 1, GeForce", ""},
		{intel, true, "Iris", "", "on Iris, and not on GPU 1, GeForce"},
		{second, true, "GeForce", "may not be GPU 1", ""},
	} {
		a, _ := aim([]gpu{geforce, c.other}, 1, c.asked, environment(""))
		a.renderer = "GeForce"
		var warned, failed string
		if err := a.Check(device.Info{Renderer: c.landed}, func(warning string) { warned = warning }); err != nil {
			failed = err.Error()
		}
		says := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
		if !says(warned, c.warns) || !says(failed, c.fails) {
			t.Errorf("%+v warns %q, and fails with %q", c, warned, failed)
		}
	}
}
