//go:build !js

package video

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/host"
)

// ffmpeg is a child process that encodes the frames that it is piped.
type ffmpeg struct {
	oneFile
	codec  Codec
	spec   *Spec
	frames int64
	child  *exec.Cmd
	input  io.WriteCloser
	file   *os.File // that the child writes, or nil for a stream
	gone   bool     // the file has been discarded
}

// command prepares an ffmpeg that writes a file. The file: prefix keeps a colon or a dash in its name plain text.
func (c Codec) command(arguments []string, path string) *exec.Cmd {
	child := exec.Command(c.program, slices.Concat([]string{"-hide_banner", "-nostdin", "-loglevel", "error", "-y"},
		arguments, []string{"-f", c.container, "file:" + path})...)
	child.Stderr = new(outputTail)
	host.Detach(child)
	return child
}

func (c Codec) open(s *Spec) (sink, error) {
	f := &ffmpeg{oneFile: oneFile{output.Draft{Path: s.Path, Name: s.Path}}, codec: c, spec: s}
	var err error
	if !output.IsStream(s.Path) { // to open and close a pipe would end it for its reader
		if f.Draft, f.file, err = output.Record(s.Path, s.Force); err != nil {
			return nil, err
		}
	}
	f.child = c.command(c.arguments(s), f.Name)
	if f.input, err = f.child.StdinPipe(); err == nil {
		err = f.child.Start()
	}
	if err != nil {
		_ = f.file.Close()
		f.Discard()
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	return f, nil
}

func (f *ffmpeg) write(frame *Frame) error {
	if _, err := f.input.Write(frame.Pixels); err != nil {
		return f.stopped(f.wait())
	}
	f.frames++
	return nil
}

// wait waits for the child, and then lets go of its file.
func (f *ffmpeg) wait() error {
	err := f.child.Wait()
	if f.file != nil {
		err = cmp.Or(err, f.End(f.file))
	}
	return err
}

func (f *ffmpeg) stopped(exit error) error {
	if info, err := os.Stat(f.Name); err == nil && info.Size() == 0 {
		f.discard()
	}
	err := stopped(f.child, exit, f.Name)
	if hardware := f.codec.encoder.hardware; hardware != "" {
		return fmt.Errorf("%w; if %s is at fault, use --encoder software", err, hardware)
	}
	return err
}

// discard does so only once, since another film may then take the name.
func (f *ffmpeg) discard() {
	if !f.gone {
		f.gone = true
		f.Discard()
	}
}

// salvage gives its sound to what a GPU had encoded when it failed. Any other failure is likely the disk's.
func (f *ffmpeg) salvage() {
	if f.codec.encoder.hardware != "" && !f.gone && !output.IsStream(f.Name) {
		_ = f.remux() // the fragments play even if this fails
	}
}

func stopped(child *exec.Cmd, exit error, path string) error {
	how := "early"
	if exit != nil {
		how = "(" + exit.Error() + ")"
	}
	return fmt.Errorf("ffmpeg stopped %s while writing %s%s", how, path, child.Stderr)
}

func (f *ffmpeg) close() error {
	_ = f.input.Close() // Wait reports what went wrong
	if err := f.wait(); err != nil || f.child.Stderr.(*outputTail).tellsOfFailure() {
		return f.stopped(err)
	}
	if !f.codec.fragments && f.spec.Sound == nil || output.IsStream(f.Name) {
		return nil
	}
	if err := f.remux(); err != nil && f.spec.Sound != nil {
		return fmt.Errorf("%w; the film is in %s, but without its sound", err, f.Name)
	} else if err != nil {
		return fmt.Errorf("%w; the film is in %s, but only in fragments", err, f.Name)
	}
	return nil
}

// remux joins the fragments into a file that every player can seek in, and adds the sound.
func (f *ffmpeg) remux() error {
	return f.codec.copy([]string{"-i", "file:" + f.Name}, f.spec, f.frames, f.Name, true)
}

// copy writes so many frames to a file as they come from an input, with the spec's sound.
func (c Codec) copy(input []string, s *Spec, frames int64, path string, force bool) error {
	whole, file, err := output.Begin(path, force)
	if err != nil {
		return err
	}
	var pcm io.Reader
	var addSound []string
	if s.Sound != nil {
		pcm, addSound = s.soundtrack(frames), c.soundArguments()
	}
	child := c.command(slices.Concat(input, addSound, []string{"-c:v", "copy", "-movflags", "+faststart"}), whole.Name)
	child.Stdin = pcm
	err = child.Run()
	if err = cmp.Or(err, output.Close(file)); err != nil || child.Stderr.(*outputTail).tellsOfFailure() {
		whole.Discard()
		return stopped(child, err, path)
	}
	return whole.Finish()
}

// outputTail keeps the end of what a child printed.
type outputTail struct{ text []byte }

func (w *outputTail) Write(p []byte) (int, error) {
	w.text = append(w.text, p...)
	w.text = w.text[max(0, len(w.text)-600):]
	return len(p), nil
}

func (w *outputTail) String() string {
	if text := strings.TrimSpace(string(w.text)); text != "" {
		return "; it said: " + text
	}
	return ""
}

// tellsOfFailure catches the versions of ffmpeg that exit with 0 after failing to finish a file.
func (w *outputTail) tellsOfFailure() bool {
	return strings.Contains(string(w.text), "Error writing") || strings.Contains(string(w.text), "Error closing")
}
