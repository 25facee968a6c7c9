package video

import (
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/sound"
)

// CanHoldSound reports whether the film can have a Sound. That is added at the end, which a pipe does not allow.
func (s *Spec) CanHoldSound() bool {
	c, isCodec := s.Encoding.(Codec)
	return isCodec && c.sound != "" && !output.IsStream(s.Path)
}

// Mute is the warning for a film that cannot.
func (s *Spec) Mute() string {
	return s.Path + " will have no sound; only an .mp4, .mov or .webm file can"
}

// soundtrack returns the sound of some frames, cut or filled with silence to their length, and the arguments with which ffmpeg adds it.
func (s *Spec) soundtrack(frames int64) (pcm io.Reader, arguments []string) {
	const bytesInSample = 4
	samples := frames * s.Rate.Seconds * sound.Rate / s.Rate.Frames
	line := fmt.Sprintf("-f s16le -ar %d -ac 2 -i pipe:0 -map 0:v -map 1:a -c:a %s", sound.Rate, s.Encoding.(Codec).sound)
	return io.LimitReader(io.MultiReader(s.Sound, silence{}), bytesInSample*samples), strings.Fields(line)
}

type silence struct{}

func (silence) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
