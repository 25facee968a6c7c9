package host

import (
	"runtime"
	"runtime/debug"
)

// pageMemory is half of what WebAssembly can address. No browser says how much it will really give.
const pageMemory = 2 << 30

// WebAssembly never gives memory back, so the collector must not let the heap double.
func init() { debug.SetMemoryLimit(pageMemory / 2) }

// FreeMemory returns the bytes that the program can still take.
func FreeMemory() int64 {
	var m runtime.MemStats
	if runtime.ReadMemStats(&m); m.HeapAlloc > pageMemory/4 {
		runtime.GC() // much of that may be garbage
		runtime.ReadMemStats(&m)
	}
	return max(1, pageMemory-int64(m.HeapAlloc))
}
