// Package msg words what throng tells its user: counts, sizes and lists, and errors that say whether the user can mend them.
package msg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ErrInput matches, by errors.Is, every error that Input has marked.
var ErrInput = errors.New("bad input")

type inputError struct{ error }

func (e inputError) Unwrap() error        { return e.error }
func (e inputError) Is(target error) bool { return target == ErrInput }

// Input marks err as caused by bad usage or input. It returns nil for nil.
func Input(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// Inputf formats an error that is caused by bad usage or input.
func Inputf(format string, args ...any) error { return Input(fmt.Errorf(format, args...)) }

// ErrNoRoom matches every error that NoRoomf has made.
var ErrNoRoom = errors.New("no room")

type noRoom struct{ error }

func (e noRoom) Is(target error) bool { return target == ErrNoRoom }

// NoRoomf is Inputf for input that is too large for this machine, and that another might take.
func NoRoomf(format string, args ...any) error { return Input(noRoom{fmt.Errorf(format, args...)}) }

// IsInput reports whether err, or an error that it wraps, was marked by Input.
func IsInput(err error) bool { return errors.Is(err, ErrInput) }

// Cause strips the operation and path from a file error, for messages that name the file themselves.
func Cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}
