// Package output writes files so that nothing is lost: a new file takes the place of an old one only once it is whole,
// and only if that was asked for. If it cannot have its name, it is kept under another.
package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/throng/throng/internal/msg"
)

// placeForNumber matches f%05d.npy and f%d.npy, and not 50%dense.npy or my%20dog.png.
var placeForNumber = regexp.MustCompile(`%0\d+d|%\d*d\PL`)

// IsNumbered reports whether a path is surely meant for a sequence.
func IsNumbered(path string) bool { return placeForNumber.MatchString(filepath.Base(path)) }

// Check finds out, before any long work, whether a file can be written.
func Check(path string, force bool) error {
	if IsNumbered(path) {
		return msg.Inputf("%s has a place for a number, but this writes one file; name one. A sequence is an -o of record, or of render --every, written as f%%05d.png", path)
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return msg.Inputf("cannot write %s: %w; choose another name", path, msg.Cause(err))
	case info.IsDir():
		return msg.Inputf("%s is a folder; name a file", path)
	case !info.Mode().IsRegular():
		return nil
	case !force:
		return msg.Inputf("%s already exists; choose another name, or add --force to replace it", path)
	}
	probe, file, err := Begin(path, force)
	if errors.Is(err, fs.ErrNotExist) {
		return msg.Inputf("cannot write %s: there is no folder %s; create it, or choose another", path, filepath.Dir(Followed(path)))
	} else if err != nil {
		return msg.Inputf("%w; choose another place", err)
	}
	return errors.Join(file.Close(), os.Remove(probe.Name))
}

// IsStream reports whether a path is a pipe or a device, which is written as it is and never replaced.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// Save writes a file beside the path, and gives it the path's name only once it is whole and on the disk.
func Save(path string, force bool, write func(io.Writer) error) error {
	d, file, err := Begin(path, force)
	if err == nil {
		err = d.Fill(file, write)
	}
	if err != nil {
		return err
	}
	return d.Finish()
}

// Bytes is the write for a Save of some bytes.
func Bytes(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

// WriteError names the file that an error came from. It returns nil for nil.
func WriteError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, msg.Cause(err))
}
