package sound

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// temporaryFile returns a file that Windows deletes when it is closed, so that even a crash leaves nothing.
func temporaryFile() (*os.File, error) {
	return os.OpenFile(filepath.Join(os.TempDir(), "throng-song-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
