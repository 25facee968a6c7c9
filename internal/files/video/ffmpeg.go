package video

import (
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
	output.Recording
	codec Codec
	child *exec.Cmd
	input io.WriteCloser
}

// command prepares an ffmpeg that writes a file. The file: prefix keeps a colon or a dash in its name plain text.
func command(arguments []string, container, path string) *exec.Cmd {
	child := exec.Command("ffmpeg", slices.Concat([]string{"-hide_banner", "-nostdin", "-loglevel", "error", "-y"},
		arguments, []string{"-f", container, "file:" + path})...)
	child.Stderr = new(outputTail)
	host.Detach(child)
	return child
}

func (c Codec) open(s *Spec) (sink, error) {
	f := &ffmpeg{Recording: output.NewRecording(s.Path), codec: c}
	f.child = command(c.arguments(s), c.container, f.Growing)
	var err error
	if f.input, err = f.child.StdinPipe(); err == nil {
		err = f.child.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	return f, nil
}

func (f *ffmpeg) write(frame *Frame) error {
	if _, err := f.input.Write(frame.Pixels); err != nil {
		return f.stopped(f.child, f.child.Wait())
	}
	return nil
}

func (f *ffmpeg) stopped(child *exec.Cmd, exit error) error {
	how := "early"
	if exit != nil {
		how = "(" + exit.Error() + ")"
	}
	return fmt.Errorf("ffmpeg stopped %s while writing %s%s", how, f.Growing, child.Stderr)
}

func (f *ffmpeg) close(frames int) error {
	_ = f.input.Close() // Wait reports what went wrong
	err := f.child.Wait()
	switch {
	case frames == 0:
		f.Discard()
		return nil
	case err != nil || f.child.Stderr.(*outputTail).tellsOfFailure():
		return f.stopped(f.child, err)
	case !f.codec.fragments || output.IsStream(f.Path):
		return f.Finish()
	}
	whole := output.Partial(f.Path)
	remux := command([]string{"-i", "file:" + f.Growing, "-c", "copy", "-movflags", "+faststart"}, f.codec.container, whole)
	if err := remux.Run(); err != nil || remux.Stderr.(*outputTail).tellsOfFailure() {
		_ = os.Remove(whole)
		return fmt.Errorf("%w; the film is all there, but only in fragments", f.stopped(remux, err))
	}
	if err := os.Rename(whole, f.Growing); err != nil {
		return output.WriteError(f.Path, err)
	}
	return f.Finish()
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
