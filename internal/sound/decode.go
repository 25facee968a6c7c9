package sound

import (
	"fmt"
	"os"

	"github.com/throng/throng/internal/msg"
)

const giveASong = "give a sound file, such as an MP3, a FLAC or a WAV"

// checkFile refuses what is plainly no song. On a pipe or a device ffmpeg could wait for ever.
func checkFile(path string) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return msg.Inputf("cannot open the song %s: %w; check its path", path, msg.Cause(err))
	case !info.Mode().IsRegular():
		return msg.Inputf("the song %s is a folder, a pipe or a device; %s", path, giveASong)
	case info.Size() == 0:
		return msg.Inputf("the song %s is an empty file; %s", path, giveASong)
	}
	return nil
}

func noRoom(path string, err error) error {
	return fmt.Errorf("cannot keep the sound of %s in %s: %w; it takes 11 MiB a minute, so make room, or set TMPDIR (on Windows, TMP) to another folder", path, os.TempDir(), msg.Cause(err))
}
