// Package gl is the device.Driver for OpenGL 4.3, and the only caller of OpenGL. It needs cgo, and Linux or Windows.
// Any other build has only Built, which is false, and functions that say why there is no device.
package gl
