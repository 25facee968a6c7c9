package main

import (
	"context"

	"github.com/throng/throng/internal/sound"
)

// takeAudio gives a command the flag --audio.
func (f *sceneFlags) takeAudio(help string) { f.cmd.Flags().StringVar(&f.audio, "audio", "", help) }

const audioDrives = "a sound `FILE` that drives the scene"

// openSong returns nil if there is no --audio.
func (f *sceneFlags) openSong(ctx context.Context) (*sound.Song, error) {
	if f.audio == "" {
		return nil, nil
	}
	song, err := sound.Open(ctx, f.audio)
	if err != nil {
		return nil, err
	}
	if tempo := song.Tempo(); tempo > 0 {
		say("%s lasts %.1f s, at %.1f beats a minute", f.audio, song.Seconds(), tempo)
	} else {
		say("%s lasts %.1f s, and has no steady beat, so the key tempo holds", f.audio, song.Seconds())
	}
	return song, nil
}
