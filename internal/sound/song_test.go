package sound

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/testkit/stagetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *Song {
	t.Helper()
	song, err := Open(t.Context(), path)
	must(t, err)
	t.Cleanup(song.Close)
	return song
}

func ffmpeg(t *testing.T, arguments ...string) {
	t.Helper()
	if output, err := exec.Command("ffmpeg", append([]string{"-nostdin", "-loglevel", "error"}, arguments...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func TestBeatsFallOnTheClicks(t *testing.T) {
	stagetest.Need(t, "ffmpeg")
	const first = 0.2504
	for _, song := range []struct {
		bpm, seconds float64
		name         string
	}{{174, 302, "long.mp3"}, {90, 12, "plain.wav"}, {120, 12, "-odd: name.flac"}} {
		t.Run(song.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), song.name)
			ffmpeg(t, "-i", stagetest.Clicks(t, song.bpm, song.seconds, first), "-ar", "44100", "-ac", "1", "-compression_level", "7", "file:"+path)
			s := open(t, path)
			if math.Abs(s.Tempo()-song.bpm) > 0.05 || math.Abs(s.Seconds()-song.seconds) > 0.03 {
				t.Errorf("the song has %v BPM and %v s", s.Tempo(), s.Seconds())
			}
			for beat := 0.0; first+beat*60/song.bpm < song.seconds; beat++ {
				click := first + beat*60/song.bpm
				before, at := s.Between(click-0.2, click-0.001), s.Between(click-0.001, click+0.001)
				if before.Onset != 0 || before.Beat != 0 || at.Onset != 1 || at.Beat != 1 || math.Abs(s.At(click).Beats-beat) > 0.003 {
					t.Fatalf("at beat %v the song has %+v and %+v, after %+v", beat, s.At(click), at, before)
				}
			}
		})
	}
}

func TestPCMIsTheSongFromAnySecond(t *testing.T) {
	stagetest.Need(t, "ffmpeg")
	samples := stagetest.ToneSamples(441.7, 1)
	whole := stagetest.PCM(samples)
	s := open(t, stagetest.WAV(t, samples))
	for from, want := range map[float64][]byte{
		0: whole, 0.25: whole[Rate:], -0.5: append(make([]byte, 2*Rate), whole...), 1: nil, 7: nil, math.Inf(1): nil,
	} {
		if got, err := io.ReadAll(s.PCM(from)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("from second %v come %d bytes and the error %v, want %d others", from, len(got), err, len(want))
		}
	}
}

func TestAnOpenSongHasNoFileToLeaveBehind(t *testing.T) {
	stagetest.Need(t, "ffmpeg")
	path, folder := stagetest.Tone(t, 440, 0.1), t.TempDir()
	t.Setenv("TMPDIR", folder)
	open(t, path)
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the temporary folder has %v", left)
	}
	t.Setenv("TMPDIR", filepath.Join(folder, "missing"))
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "set TMPDIR") {
		t.Errorf("with no temporary folder the error is %v", err)
	}
}

func TestWhatIsNoSongIsRefused(t *testing.T) {
	stagetest.Need(t, "ffmpeg")
	noSamples := stagetest.WAV(t, nil)
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("empty.mp3", nil, 0o666))
	must(t, os.WriteFile("notes.flac", []byte("These are not the notes."), 0o666))
	ffmpeg(t, "-f", "lavfi", "-i", "color=size=16x16", "-frames:v", "1", "picture.png")
	for path, says := range map[string]string{
		"missing.mp3": "check its path", "tone:a.mp3": "check its path", ".": "is a folder", "empty.mp3": "is an empty file",
		"notes.flac": "cannot read notes.flac as sound", "picture.png": "has no sound in it", noSamples: "has no sound in it",
	} {
		if _, err := Open(t.Context(), path); !msg.IsInput(err) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gives %v, want bad input that says %q", path, err, says)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, noSamples); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled, the error is %v", err)
	}
	t.Setenv("PATH", "")
	if _, err := Open(t.Context(), noSamples); err == nil || !strings.Contains(err.Error(), "beside throng") {
		t.Errorf("with no ffmpeg the error is %v", err)
	}
}
