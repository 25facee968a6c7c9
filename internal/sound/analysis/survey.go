package analysis

import (
	"math"
	"slices"
	"sort"
)

// Survey analyses a whole song. Write it all, and then call Finish.
type Survey struct {
	meter      *meter
	bytes      int64
	amplitudes []bands
	audible    []bool
	accents    []float32
	onsets     []float64
}

// NewSurvey returns a Survey of no sound.
func NewSurvey() *Survey { return &Survey{meter: newMeter()} }

// Write takes the next PCM, in a piece of any size. It never fails.
func (s *Survey) Write(pcm []byte) (int, error) {
	s.bytes += int64(len(pcm))
	s.meter.write(pcm, s.keep)
	return len(pcm), nil
}

func (s *Survey) keep(f frame) {
	s.amplitudes, s.audible, s.accents = append(s.amplitudes, f.amplitude), append(s.audible, f.audible), append(s.accents, f.accent)
	if f.onset >= 0 {
		s.onsets = append(s.onsets, f.onset)
	}
}

// Finish returns what was found. The Survey must not be used again.
func (s *Survey) Finish() *Track {
	t := &Track{seconds: float64(s.bytes/FrameBytes) / Rate}
	s.meter.write(make([]byte, span*FrameBytes), s.keep) // brings the last sound to the middle of a frame
	t.onsets = slices.DeleteFunc(s.onsets, func(onset float64) bool { return onset >= t.seconds })
	t.grid = findBeats(s.accents, t.onsets)
	for _, beat := range t.grid {
		if frame := int(beat * frameRate); slices.Contains(s.audible[min(frame+1, len(s.audible)):min(frame+6, len(s.audible))], true) {
			t.beats = append(t.beats, beat)
		}
	}
	loudest := s.loudest()
	var l leveller
	t.levels = s.amplitudes
	for i, amplitude := range s.amplitudes {
		t.levels[i] = l.next(amplitude, loudest)
	}
	return t
}

// loudest returns the peaks that the song's loudest seconds reach. A few that are louder still do not count.
func (s *Survey) loudest() (loudest bands) {
	for band := range loudest {
		peaks := []float32{0}
		for second := range slices.Chunk(s.amplitudes, frameRate) {
			var peak float32
			for _, amplitude := range second {
				peak = max(peak, amplitude[band])
			}
			if peak > 0 {
				peaks = append(peaks, peak)
			}
		}
		slices.Sort(peaks)
		loudest[band] = peaks[len(peaks)*19/20]
	}
	return loudest
}

// Track is what a Survey found. It never changes, so any goroutine may use it.
type Track struct {
	seconds float64
	levels  []bands // by frame
	// These are in seconds. The grid has every beat, and beats only those that are not in silence.
	onsets, grid, beats []float64
}

// Seconds is the song's length.
func (t *Track) Seconds() float64 { return t.seconds }

// Between returns the highest levels after one second of the song and up to another. They are 0 outside the song.
// Onset and Beat are 1 if their instant is in that time, and otherwise what is left of the last one's flash at its end.
func (t *Track) Between(from, to float64) Levels {
	if !(from < to) {
		from = to
	}
	if !(to >= 0 && from < t.seconds) {
		return Levels{}
	}
	// A frame's levels belong to the middle of its span.
	index := func(second float64) float64 { return (max(0, min(second, t.seconds))*Rate+span/2)/hop - 1 }
	end := index(to)
	last := int(end)
	var most bands
	for band := range most {
		most[band] = t.levels[last][band] + float32(end-float64(last))*(t.levels[min(last+1, len(t.levels)-1)][band]-t.levels[last][band])
		for _, levels := range t.levels[int(index(from))+1 : last+1] {
			most[band] = max(most[band], levels[band])
		}
	}
	levels := most.levels()
	levels.Onset, levels.Beat = flashBetween(t.onsets, from, to), flashBetween(t.beats, from, to)
	return levels
}

// passed counts the instants up to and including a second.
func passed(instants []float64, second float64) int {
	return sort.Search(len(instants), func(i int) bool { return instants[i] > second })
}

func flashBetween(instants []float64, from, to float64) float64 {
	switch n := passed(instants, to); {
	case n == 0:
		return 0
	case instants[n-1] > from:
		return 1
	default:
		return Flash(to - instants[n-1])
	}
}

// tempoBeats is how many beats a tempo is the mean of.
const tempoBeats = 8

// At returns the pulse at a second of the song. Its first beat is beat 0. Before that and after the last, the nearest tempo holds.
// A song with no beat has a Pulse of zeros.
func (t *Track) At(second float64) Pulse {
	last := len(t.grid) - 1
	if last < 0 || math.IsNaN(second) {
		return Pulse{}
	}
	beat := max(0, passed(t.grid, second)-1)
	length := t.beatLength(beat-tempoBeats/2, tempoBeats)
	tempo := 60 / length
	if second >= t.grid[0] && beat < last {
		length = t.grid[beat+1] - t.grid[beat]
	}
	return Pulse{float64(beat) + (second-t.grid[beat])/length, tempo}
}

// beatLength is the mean seconds of some beats, or of the nearest that the song has.
func (t *Track) beatLength(first, count int) float64 {
	count = min(count, len(t.grid)-1)
	first = max(0, min(first, len(t.grid)-1-count))
	return (t.grid[first+count] - t.grid[first]) / float64(count)
}

// Tempo is the song's median beats a minute, or 0 if it has no beat.
func (t *Track) Tempo() float64 {
	if len(t.grid) == 0 {
		return 0
	}
	lengths := make([]float64, len(t.grid))
	for beat := range lengths {
		lengths[beat] = t.beatLength(beat-tempoBeats, 2*tempoBeats)
	}
	slices.Sort(lengths)
	return 60 / lengths[len(lengths)/2]
}
