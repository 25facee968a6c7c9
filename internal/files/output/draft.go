package output

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/throng/throng/internal/msg"
)

// Draft is a file that is being written.
type Draft struct {
	// Path is the name that it is to have, and Name the one that it has until then.
	Path, Name string
	// Force lets it replace a file.
	Force bool
}

// Begin creates a draft beside the file that a path leads to.
func Begin(path string, force bool) (Draft, *os.File, error) {
	if IsStream(path) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return Draft{path, path, force}, file, WriteError(path, err)
	}
	for n := 1; ; n++ {
		d := Draft{path, Partial(Followed(path), n), force}
		if file, err := d.Create(); !errors.Is(err, fs.ErrExist) {
			return d, file, err
		}
	}
}

// Record creates the draft of a file that grows for a long time, and is of use even if the program dies.
// It has its own name from the start, unless another file has that.
func Record(path string, force bool) (Draft, *os.File, error) {
	if file, err := claim(Followed(path), 0o666); err == nil {
		return Draft{path, path, force}, file, nil
	}
	return Begin(path, force)
}

// claim creates a file that does not exist. Of two programs that try at once, one fails.
func claim(name string, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
}

// Create makes the draft's file, which is as private as the one that it is to replace.
func (d Draft) Create() (*os.File, error) {
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(d.Path); err == nil {
		mode = old.Mode().Perm() | 0o600
	}
	file, err := claim(d.Name, mode)
	return file, WriteError(d.Path, err)
}

// Fill writes the whole of the draft's file, and closes it. After an error, the draft is gone.
func (d Draft) Fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	err := write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err = cmp.Or(err, Close(file)); err != nil {
		d.Discard()
	}
	return WriteError(d.Path, err)
}

// Close closes a file once the disk has all of it.
func Close(file *os.File) error {
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// End closes the file that Record gave. If another has taken its place meanwhile, it is copied to a new draft while it can still be read.
func (d *Draft) End(file *os.File) error {
	ours, err := file.Stat()
	named, gone := os.Stat(d.Name)
	if err != nil || gone != nil || !ours.Mode().IsRegular() || os.SameFile(ours, named) {
		return WriteError(d.Name, Close(file))
	}
	defer file.Close()
	rescued, to, err := Begin(d.Path, d.Force)
	if *d = rescued; err != nil {
		return err
	}
	return d.Fill(to, func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(file, 0, ours.Size()))
		return err
	})
}

// Finish gives a whole draft its name. If it cannot, the error says where the draft is kept.
func (d Draft) Finish() error {
	if _, err := os.Stat(d.Name); err != nil {
		return fmt.Errorf("%s was moved or deleted while it was being written", d.Name)
	}
	if d.Name == d.Path {
		return nil
	}
	place := d.take
	if d.Force {
		place = d.replace
	}
	switch err := place(Followed(d.Path)); {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist) && !d.Force:
		return fmt.Errorf("another %s appeared during the run, and is as it was; the new one is %s", d.Path, d.keep())
	default:
		return fmt.Errorf("cannot replace %s: %w; it may be open in another program, and the new one is %s", d.Path, msg.Cause(err), d.keep())
	}
}

// take moves the draft to a name that no file has.
func (d Draft) take(name string) error {
	file, err := claim(name, 0o600)
	if err != nil {
		return err
	}
	if err = cmp.Or(file.Close(), os.Rename(d.Name, name)); err != nil {
		_ = os.Remove(name) // the first error is the one to report
	}
	return err
}

func (d Draft) replace(name string) error {
	if old, err := os.Stat(name); err == nil && old.Mode().IsRegular() {
		_ = os.Chmod(d.Name, old.Mode().Perm()) // some disks have no modes
	}
	return os.Rename(d.Name, name)
}

// keep gives a whole draft a name that does not call it partial, if it can, and returns the name that it has.
func (d Draft) keep() string {
	if name := Unused(Followed(d.Path)); d.take(name) == nil {
		return name
	}
	return d.Name
}

// Replaces reports whether the draft is meant for a name that another file has.
func (d Draft) Replaces() bool { return d.Name != d.Path }

// Spared is the end of a message about a draft that is left unfinished. It is empty unless the draft was to replace a file.
func (d Draft) Spared() string {
	if !d.Replaces() {
		return ""
	}
	return ", and " + d.Path + " is as it was"
}

// Discard removes a draft that holds nothing of use.
func (d Draft) Discard() {
	if !IsStream(d.Name) {
		_ = os.Remove(Followed(d.Name)) // it may be gone already
	}
}
