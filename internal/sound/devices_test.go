package sound

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sound/analysis"
	"github.com/throng/throng/internal/testkit/stagetest"
)

// recording is a buffer that can be read while it is written.
type recording struct {
	mu  sync.Mutex
	pcm []byte
}

func (r *recording) Write(pcm []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pcm = append(r.pcm, pcm...)
	return len(pcm), nil
}

func (r *recording) bytes() []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pcm
}

func (r *recording) seconds() float64 { return float64(len(r.bytes())/frameBytes) / Rate }

// find returns the second at which the recording has a few frames of a song's second, or -1.
func (r *recording) find(s *Song, second float64) float64 {
	// A tape may gain or lose a frame in one of them.
	for _, shift := range []float64{0, 0.001, 0.002} {
		if i := bytes.Index(r.bytes(), s.excerpt(second+shift, second+shift+0.0002)); i >= 0 {
			return float64(i/frameBytes)/Rate - shift
		}
	}
	return -1
}

// noise returns a song in which no two moments are alike. It needs no ffmpeg.
func noise(t *testing.T, seconds int) *Song {
	t.Helper()
	random := rand.New(rand.NewPCG(9, 10))
	var pcm []byte
	for range seconds * Rate {
		pcm = binary.LittleEndian.AppendUint32(pcm, random.Uint32())
	}
	file, err := host.TemporaryFile("throng-song-")
	must(t, err)
	survey := analysis.NewSurvey()
	_, err = io.MultiWriter(file, survey).Write(pcm)
	must(t, err)
	s := &Song{survey.Finish(), file}
	t.Cleanup(s.Close)
	return s
}

func listen(t *testing.T, name string) (*Listener, *stagetest.Warnings) {
	t.Helper()
	warnings := new(stagetest.Warnings)
	l, err := Listen(name, warnings.Add)
	must(t, err)
	t.Cleanup(l.Close)
	return l, warnings
}

func play(t *testing.T, s *Song, from float64) (*Playback, *stagetest.Warnings) {
	warnings := new(stagetest.Warnings)
	p := s.Play(from, warnings.Add)
	t.Cleanup(p.Close)
	return p, warnings
}

// reaches waits for a second of a song, and fails the test if its time goes back.
func reaches(t *testing.T, p *Playback, second float64) {
	t.Helper()
	last := p.Second()
	stagetest.Await(t, "the song to go on", func() bool {
		now := p.Second()
		if now < last {
			t.Fatalf("the song went back from second %v to %v", last, now)
		}
		last = now
		return now >= second
	})
}
