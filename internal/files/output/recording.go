package output

import "os"

// Recording is a file that grows for a long time, and is of use even if the program dies.
// It is written under its own name, unless that would destroy an earlier file before it is whole.
type Recording struct {
	// Path is the name that it ends with, and Growing the name that it has until then.
	Path, Growing string
}

// NewRecording chooses where a recording grows.
func NewRecording(path string) Recording {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return Recording{path, Partial(path)}
	}
	return Recording{path, path}
}

// Finish gives the recording its name.
func (r Recording) Finish() error {
	if r.Growing == r.Path {
		return nil
	}
	return WriteError(r.Path, os.Rename(r.Growing, r.Path))
}

// Discard removes a recording that holds nothing of use.
func (r Recording) Discard() {
	if !IsStream(r.Growing) {
		_ = os.Remove(r.Growing) // it may never have been made
	}
}
