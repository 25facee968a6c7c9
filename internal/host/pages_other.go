//go:build !linux

package host

// AskLargePages does nothing: only Linux gives them to any program that asks.
func AskLargePages([]uint32) {}
