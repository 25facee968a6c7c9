//go:build cgo && (windows || (linux && wayland))

package window

// Windows does not take the display from a program, and when Wayland does, GLFW asks the window to close.

func outliveDisplay() {}

func displayLost() bool { return false }
