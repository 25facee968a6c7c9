package video

import (
	"io"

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

// soundtrack returns the sound of some frames, cut or filled with silence to their length.
func (s *Spec) soundtrack(frames int64) io.Reader {
	const bytesInSample = 4
	samples := frames * s.Rate.Seconds * sound.Rate / s.Rate.Frames
	return io.LimitReader(io.MultiReader(s.Sound, silence{}), bytesInSample*samples)
}

type silence struct{}

func (silence) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}
