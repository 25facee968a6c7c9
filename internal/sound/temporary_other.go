//go:build !windows

package sound

import "os"

// temporaryFile returns a file with no name, so that even a crash leaves nothing.
func temporaryFile() (*os.File, error) {
	file, err := os.CreateTemp("", "throng-song-")
	if err == nil {
		_ = os.Remove(file.Name())
	}
	return file, err
}
