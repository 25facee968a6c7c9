package host

import "runtime"

// pageMemory is half of what WebAssembly can address. No browser says how much it will really give.
const pageMemory = 2 << 30

// FreeMemory returns the bytes that the program can still take.
func FreeMemory() int64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return max(1, pageMemory-int64(m.HeapAlloc))
}
