package host

import (
	"fmt"
	"os"
	"strings"
)

// FreeMemory returns the bytes that the program can still take, or 0 if that is unknown.
func FreeMemory() (free int64) {
	info, _ := os.ReadFile("/proc/meminfo")
	if _, rest, found := strings.Cut(string(info), "MemAvailable:"); found {
		_, _ = fmt.Sscan(rest, &free)
	}
	free <<= 10
	// A container's limit is not in meminfo.
	var limit int64
	text, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	if _, err := fmt.Sscan(string(text), &limit); err == nil && limit < free {
		return limit
	}
	return free
}
