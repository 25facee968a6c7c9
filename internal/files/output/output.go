// Package output writes files so that nothing is lost: a new file takes the place of an old one only once it is whole.
package output

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/throng/throng/internal/msg"
)

// Extension returns a path's extension in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Check finds out, before any long work, whether a file can be written.
func Check(path string, force bool) error {
	switch info, err := os.Stat(path); {
	case err != nil:
	case info.IsDir():
		return msg.Inputf("%s is a folder; name a file", path)
	case !info.Mode().IsRegular():
		return nil
	case !force:
		return msg.Inputf("%s already exists; choose another name, or add --force to replace it", path)
	}
	probe, err := createBeside(path)
	if errors.Is(err, fs.ErrNotExist) {
		return msg.Inputf("cannot write %s: there is no folder %s; create it, or choose another", path, filepath.Dir(path))
	} else if err != nil {
		return msg.Inputf("cannot write %s: %w; choose another place", path, msg.Cause(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// IsStream reports whether a path is a pipe or a device, which is written as it is and never replaced.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// Unused returns a name that no file has: the path itself, or the path with a number before its extension.
func Unused(path string) string {
	ext := filepath.Ext(path)
	for n, name := 2, path; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), n, ext)
	}
}

// Partial returns a free name beside a path, for the file that will replace it.
func Partial(path string) string {
	ext := filepath.Ext(path)
	return Unused(strings.TrimSuffix(path, ext) + ".partial" + ext)
}

func createBeside(path string) (*os.File, error) {
	return os.OpenFile(Partial(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// Save writes a file beside the path, and gives it the path's name only once it is whole and on the disk.
func Save(path string, write func(io.Writer) error) error {
	fill := func(file *os.File) error {
		buffered := bufio.NewWriterSize(file, 1<<16)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	}
	if IsStream(path) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = cmp.Or(fill(file), file.Close())
		}
		return WriteError(path, err)
	}
	file, err := createBeside(path)
	if err != nil {
		return WriteError(path, err)
	}
	if err = cmp.Or(fill(file), file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return WriteError(path, err)
}

// WriteError names the file that an error came from. It returns nil for nil.
func WriteError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, msg.Cause(err))
}
