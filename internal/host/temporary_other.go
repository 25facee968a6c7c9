//go:build !windows

package host

import "os"

// TemporaryFile returns a file with no name, so that even a crash leaves nothing.
func TemporaryFile(prefix string) (*os.File, error) {
	file, err := os.CreateTemp("", prefix)
	if err == nil {
		_ = os.Remove(file.Name())
	}
	return file, err
}
