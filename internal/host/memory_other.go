//go:build !linux && !windows && !js

package host

// FreeMemory returns 0, which means that the amount is unknown.
func FreeMemory() int64 { return 0 }
