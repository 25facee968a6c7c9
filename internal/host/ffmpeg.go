package host

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// FindFFmpeg looks for ffmpeg on the PATH and then beside the program. Its error ends with a list of cures, to which a caller may add.
func FindFFmpeg() (string, error) {
	if path, err := exec.LookPath("ffmpeg"); err == nil {
		return path, nil
	}
	program, _ := os.Executable()
	if path, err := exec.LookPath(filepath.Join(filepath.Dir(program), "ffmpeg")); err == nil {
		return path, nil
	}
	if runtime.GOOS == "windows" {
		return "", errors.New("ffmpeg is not on the PATH; put ffmpeg.exe beside throng.exe, or run winget install ffmpeg")
	}
	return "", errors.New("ffmpeg is not on the PATH; install your system's package of that name, or put the program beside throng")
}
