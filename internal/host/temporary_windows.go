package host

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// TemporaryFile returns a file that Windows deletes when it is closed, so that even a crash leaves nothing.
func TemporaryFile(prefix string) (*os.File, error) {
	return os.OpenFile(filepath.Join(os.TempDir(), prefix+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
