//go:build cgo && (linux || windows)

package gl

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// gpu is what is known of a device before it is started.
type gpu struct {
	handle   unsafe.Pointer // EGL's
	software bool
	nvidia   bool // NVIDIA's own driver offers it, and not Mesa

	// The rest is from the kernel, if it says.
	driver  string // such as amdgpu
	id      string // the vendor's and the model's, such as 8086:9a49
	slot    string // such as 0000:01:00.0
	primary bool   // the machine started with its screen on it
	memory  int64  // of its own, which only AMD's driver tells
}

// identify describes one of EGL's devices, given its extensions and its file, and the kernel's folder of such files.
func identify(drm fs.FS, extensions, file string) gpu {
	read := func(name string) string {
		text, _ := fs.ReadFile(drm, path.Join(path.Base(file), "device", name))
		return strings.TrimSpace(string(text))
	}
	facts := "\n" + read("uevent")
	fact := func(name string) string {
		_, rest, _ := strings.Cut(facts, "\n"+name+"=")
		value, _, _ := strings.Cut(rest, "\n")
		return strings.ToLower(value)
	}
	memory, _ := strconv.ParseInt(read("mem_info_vram_total"), 10, 64)
	return gpu{
		software: strings.Contains(extensions, "EGL_MESA_device_software"), nvidia: strings.Contains(extensions, "EGL_NV_device_cuda"),
		driver: fact("DRIVER"), id: fact("PCI_ID"), slot: fact("PCI_SLOT_NAME"), primary: read("boot_vga") == "1", memory: memory,
	}
}

// class is larger for a faster kind of GPU. Intel's built-in ones are always in the same slot, and AMD's differ from its cards by their memory.
func (g gpu) class() int {
	switch {
	case g.software:
		return 0
	case g.nvidia, strings.HasPrefix(g.id, "8086:") && g.slot != "0000:00:02.0":
		return 3
	case g.memory > 0:
		return 2
	default:
		return 1
	}
}

// rank puts the fastest first and, of two that are alike, the primary. It drops Mesa's entry for a card that only NVIDIA's driver can use.
func rank(gpus []gpu) []gpu {
	gpus = slices.DeleteFunc(gpus, func(g gpu) bool { return g.driver == "nvidia" && !g.nvidia })
	slices.SortStableFunc(gpus, func(a, b gpu) int {
		return cmp.Or(b.class()-a.class(), cmp.Compare(b.memory, a.memory), firstIf(a.primary)-firstIf(b.primary))
	})
	return gpus
}

func firstIf(holds bool) int {
	if holds {
		return 0
	}
	return 1
}

// The variables that send a program's windows to a GPU.
const (
	mesaSoftware  = "LIBGL_ALWAYS_SOFTWARE"
	mesaPrime     = "DRI_PRIME"
	nvidiaOffload = "__NV_PRIME_RENDER_OFFLOAD"
	glxVendor     = "__GLX_VENDOR_LIBRARY_NAME"
)

// tag is the name that DRI_PRIME knows a GPU by.
func (g gpu) tag() string { return "pci-" + strings.NewReplacer(":", "_", ".", "_").Replace(g.slot) }

// wanted reports whether the variables ask for a GPU. The drivers heed them only for windows, so throng heeds them for the rest.
func (g gpu) wanted(getenv func(string) string) bool {
	prime := strings.ToLower(strings.TrimSuffix(getenv(mesaPrime), "!"))
	other, notNumber := strconv.Atoi(prime)
	switch {
	case slices.Contains([]string{"1", "true", "y", "yes"}, strings.ToLower(getenv(mesaSoftware))):
		return g.software
	case g.software:
		return false
	case getenv(nvidiaOffload) == "1" || getenv(glxVendor) == "nvidia":
		return g.nvidia
	case notNumber == nil:
		return g.primary == (other == 0)
	case prime != "":
		return prime == g.tag() || prime == g.id
	default:
		return getenv(glxVendor) == "mesa" && !g.nvidia
	}
}

// choose returns the numbers of the GPUs to try, in turn. Given a number, that is the only one, or there is none if no GPU has it.
// Given zero, it is those that the variables ask for, and then the others.
func choose(gpus []gpu, number int, getenv func(string) string) (numbers []int) {
	for i := range gpus {
		if number == 0 || number == i+1 {
			numbers = append(numbers, i+1)
		}
	}
	slices.SortStableFunc(numbers, func(a, b int) int { return firstIf(gpus[a-1].wanted(getenv)) - firstIf(gpus[b-1].wanted(getenv)) })
	return numbers
}

// steering is a value for each of those variables. An empty one is unset.
type steering struct{ software, prime, offload, vendor string }

// steer returns the variables that send a window to a GPU, and whether they can.
// A GPU that has no rival gets none, since they would only make the drivers complain.
func steer(gpus []gpu, number int) (_ steering, can bool) {
	g, others := gpus[number-1], slices.Delete(slices.Clone(gpus), number-1, number)
	switch {
	case !slices.ContainsFunc(others, func(other gpu) bool { return !other.software }):
		return steering{}, !g.software
	case g.software:
		return steering{software: "1", vendor: "mesa"}, true
	case g.nvidia:
		return steering{offload: "1", vendor: "nvidia"}, true
	default:
		return steering{prime: g.tag(), vendor: "mesa"}, g.slot != ""
	}
}

// numbered writes names as "1 is one; 2 is another".
func numbered(names []string) string {
	var parts []string
	for i, name := range names {
		parts = append(parts, fmt.Sprintf("%d is %s", i+1, name))
	}
	return strings.Join(parts, "; ")
}
