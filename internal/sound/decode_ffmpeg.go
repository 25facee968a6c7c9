//go:build !js

package sound

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/sound/analysis"
)

// decode writes a file's sound as PCM, and analyses it on the way.
func decode(ctx context.Context, path string, pcm *os.File) (*analysis.Track, error) {
	program, err := host.FindFFmpeg()
	if err != nil {
		return nil, fmt.Errorf("a song needs ffmpeg: %w", err)
	}
	// The whitelist keeps a playlist from reaching the network.
	child := exec.CommandContext(ctx, program, "-nostdin", "-loglevel", "error", "-protocol_whitelist", "file", "-i", "file:"+path,
		"-map", "0:a:0", "-ac", "2", "-ar", strconv.Itoa(Rate), "-f", "s16le", "pipe:1")
	host.Detach(child)
	var complaint firstLine
	child.Stderr = &complaint
	decoded, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("ffmpeg does not run (%w); reinstall it", err)
	} else if err != nil {
		return nil, ctx.Err()
	}
	survey, buffered := analysis.NewSurvey(), bufio.NewWriterSize(pcm, 1<<18)
	size, _ := io.Copy(io.MultiWriter(buffered, survey), decoded) // Flush or Wait has the error
	full := buffered.Flush()
	_ = decoded.Close() // which ends the child, if the disk is full
	switch err := child.Wait(); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case full != nil:
		return nil, noRoom(path, full)
	case strings.Contains(string(complaint), "matches no streams"), err == nil && size < frameBytes:
		return nil, msg.Inputf("%s has no sound in it; %s", path, giveASong)
	case err != nil:
		return nil, msg.Inputf("ffmpeg cannot read %s as sound (%s); %s", path, complaint.or(err, path), giveASong)
	}
	return survey.Finish(), nil
}

// firstLine keeps the start of what a child prints.
type firstLine []byte

func (f *firstLine) Write(text []byte) (int, error) {
	*f = append(*f, text[:min(len(text), 4096-len(*f))]...)
	return len(text), nil
}

// or returns the line without the path that ffmpeg repeats, or else the error.
func (f firstLine) or(err error, path string) string {
	line, _, _ := strings.Cut(string(f), "\n")
	if strings.HasPrefix(line, "[") { // the name and address of a part of ffmpeg
		_, line, _ = strings.Cut(line, "] ")
	}
	if line = strings.TrimSpace(strings.TrimPrefix(line, "file:"+path+":")); line == "" {
		return err.Error()
	}
	return line
}
