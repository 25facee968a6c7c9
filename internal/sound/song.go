// Package sound opens and plays songs, and listens to inputs. Of both it gives the levels and the beat.
package sound

import (
	"context"
	"io"
	"math"
	"os"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sound/analysis"
)

// Rate is the frames a second of all PCM here, which is stereo, in signed 16-bit little-endian samples.
const Rate = analysis.Rate

const frameBytes = analysis.FrameBytes

type (
	// Levels are each from 0 to 1. Onset and Beat jump to 1 at their instant, and fall to 0 in 0.12 s.
	Levels = analysis.Levels
	// Pulse is the beats so far and the tempo.
	Pulse = analysis.Pulse
)

// Song is a sound file, decoded and analysed. Any goroutine may use it.
// Its Track gives Seconds, Between, At and Tempo.
type Song struct {
	*analysis.Track
	pcm *os.File
}

// Open decodes the first sound in any file that ffmpeg reads, to a temporary file of 11 MiB a minute.
func Open(ctx context.Context, path string) (*Song, error) {
	if err := checkFile(path); err != nil {
		return nil, err
	}
	pcm, err := host.TemporaryFile("throng-song-")
	if err != nil {
		return nil, noRoom(path, err)
	}
	track, err := decode(ctx, path, pcm)
	if err != nil {
		pcm.Close()
		return nil, err
	}
	return &Song{track, pcm}, nil
}

// PCM returns the song from a second to its end. Before 0 is silence.
func (s *Song) PCM(from float64) io.Reader {
	start := offset(from)
	end := offset(s.Seconds())
	song := io.NewSectionReader(s.pcm, max(0, start), max(0, end-max(0, start)))
	return io.MultiReader(io.LimitReader(silence{}, -start), song)
}

// Close removes the decoded sound. The levels and beats can still be read.
func (s *Song) Close() { s.pcm.Close() }

// offset is the byte at which the frame nearest to a second starts.
func offset(second float64) int64 {
	const far = 1e9
	if math.IsNaN(second) {
		return 0
	}
	return int64(math.Round(max(-far, min(second, far))*Rate)) * frameBytes
}

// silence never ends.
type silence struct{}

func (silence) Read(pcm []byte) (int, error) {
	clear(pcm)
	return len(pcm), nil
}

// excerpt returns the song between two seconds, with silence where there is none.
func (s *Song) excerpt(from, to float64) []byte {
	pcm := make([]byte, max(0, offset(to)-offset(from)))
	_, _ = io.ReadFull(s.PCM(from), pcm)
	return pcm
}
