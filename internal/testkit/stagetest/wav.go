package stagetest

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// Rate is the samples a second of all sound here.
const Rate = 48000

// PCM turns samples from -1 to 1 into stereo frames of 16 bits a side.
func PCM(samples []float64) []byte {
	pcm := make([]byte, 0, 4*len(samples))
	for _, sample := range samples {
		side := uint16(int16(math.Round(32767 * max(-1, min(sample, 1)))))
		pcm = append(pcm, byte(side), byte(side>>8), byte(side), byte(side>>8))
	}
	return pcm
}

// WAV writes samples from -1 to 1 as a stereo file, and returns its path.
func WAV(t testing.TB, samples []float64) string {
	t.Helper()
	file := []byte("RIFF")
	words := func(words ...uint32) {
		for _, word := range words {
			file = binary.LittleEndian.AppendUint32(file, word)
		}
	}
	const plainPCM, channels, frameBytes, bits = 1, 2, 4, 16
	size := uint32(frameBytes * len(samples))
	words(36 + size)
	file = append(file, "WAVEfmt "...)
	words(16, plainPCM|(channels<<16), Rate, Rate*frameBytes, frameBytes|(bits<<16))
	file = append(file, "data"...)
	words(size)
	path := filepath.Join(t.TempDir(), "sound.wav")
	must(t, os.WriteFile(path, append(file, PCM(samples)...), 0o666))
	return path
}

// ClickSamples is a metronome: bursts of 1 kHz that start at their loudest and die away within 20 ms.
func ClickSamples(bpm, seconds, firstClickAt float64) []float64 {
	samples := make([]float64, int(seconds*Rate))
	for click := 0.0; ; click++ {
		start := int(math.Round((firstClickAt + click*60/bpm) * Rate))
		if start >= len(samples) {
			return samples
		}
		for i := range min(Rate/50, len(samples)-start) {
			age := float64(i) / Rate
			samples[start+i] = 0.8 * math.Cos(2*math.Pi*1000*age) * math.Exp(-age/0.003)
		}
	}
}

// ToneSamples is a sine at half of full scale.
func ToneSamples(hz, seconds float64) []float64 {
	samples := make([]float64, int(seconds*Rate))
	for i := range samples {
		samples[i] = 0.5 * math.Sin(2*math.Pi*hz*float64(i)/Rate)
	}
	return samples
}

// Clicks writes ClickSamples as a WAV file, and returns its path.
func Clicks(t testing.TB, bpm, seconds, firstClickAt float64) string {
	t.Helper()
	return WAV(t, ClickSamples(bpm, seconds, firstClickAt))
}

// Tone writes ToneSamples as a WAV file, and returns its path.
func Tone(t testing.TB, hz, seconds float64) string {
	t.Helper()
	return WAV(t, ToneSamples(hz, seconds))
}
