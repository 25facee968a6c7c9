package analysis

import (
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/testkit/stagetest"
)

func TestTempoIsRightWithinOnePerCentInASongAndLive(t *testing.T) {
	for _, c := range []struct {
		name    string
		bpm     float64
		samples []float64
	}{
		{"clicks", 90, stagetest.ClickSamples(90, 12, 0)},
		{"clicks", 120, stagetest.ClickSamples(120, 12, 0)},
		{"clicks", 174, stagetest.ClickSamples(174, 12, 0)},
		{"house", 128, house.play(128, 12)},
		{"quiet house", 140, louder(house.play(140, 12), -45)},
		{"rock", 104, rock.play(104, 12)},
	} {
		song, moments := survey(c.samples), hear(c.samples)
		live := moments[len(moments)-1].Tempo
		if t.Logf("%s at %g: %.2f in a song, %.2f live", c.name, c.bpm, song.Tempo(), live); math.Abs(song.Tempo()/c.bpm-1) > 0.01 || math.Abs(live/c.bpm-1) > 0.01 {
			t.Fail()
		}
		// Once it has had some seconds, every beat is announced on time.
		const from = 6
		beats := 0.0
		for frame := from * frameRate; frame < len(moments); frame++ {
			if moments[frame].BeatCount == moments[frame-1].BeatCount {
				continue
			}
			beats++
			if off := math.Remainder(float64(frame+1)/frameRate, 60/c.bpm); math.Abs(off) > 0.03 {
				t.Errorf("%s at %g: the beat at frame %d is %.3f s out", c.name, c.bpm, frame, off)
			}
		}
		if want := (12 - from) * c.bpm / 60; math.Abs(beats-want) > 1 {
			t.Errorf("%s at %g: %g beats, want %g", c.name, c.bpm, beats, want)
		}
	}
}

func TestLiveBeatFollowsTheNextSong(t *testing.T) {
	moments := hear(append(house.play(120, 8), house.play(140, 14)...))
	if tempo := moments[len(moments)-1].Tempo; math.Abs(tempo-140) > 1.4 {
		t.Errorf("the tempo is %g", tempo)
	}
	if !slices.IsSortedFunc(moments, func(a, b Moment) int { return int(math.Copysign(1, a.Beats-b.Beats)) }) {
		t.Error("the count of beats went back")
	}
}

func TestWhatHasNoBeatIsGivenNone(t *testing.T) {
	for name, samples := range map[string][]float64{
		"noise": noise(-20, 12), "a chord": pad.play(100, 12), "a low tone": stagetest.ToneSamples(50, 12), "silence": make([]float64, 12*Rate), "an instant": {1},
	} {
		if song, moments := survey(samples), hear(samples); song.Tempo() != 0 || moments[len(moments)-1].BeatCount != 0 {
			t.Errorf("%s has a tempo of %g in a song, and %+v live", name, song.Tempo(), moments[len(moments)-1])
		}
	}
}

func TestQuietRoomAndLoudClubReadAlike(t *testing.T) {
	club := house.play(128, 6)
	room := louder(club, -45)
	songs, live := [2]*Track{survey(club), survey(room)}, [2][]Moment{hear(club), hear(room)}
	least, most := 1.0, 0.0
	for frame := 2 * frameRate; frame < len(live[0]); frame++ {
		at := float64(frame) / frameRate
		for _, pair := range [][2]Levels{{songs[0].Between(at, at), songs[1].Between(at, at)}, {live[0][frame].Levels, live[1][frame].Levels}} {
			a, b := pair[0], pair[1]
			if max(math.Abs(a.Level-b.Level), math.Abs(a.Bass-b.Bass), math.Abs(a.Mid-b.Mid), math.Abs(a.Treble-b.Treble)) > 0.05 {
				t.Fatalf("at %g s the club reads %+v, and the room %+v", at, a, b)
			}
			least, most = min(least, b.Bass), max(most, b.Bass)
		}
	}
	if least > 0.15 || most < 0.95 {
		t.Errorf("the bass goes only from %g to %g", least, most)
	}
}

func TestEachBandHearsItsOwnPitchAndNoneHearsHiss(t *testing.T) {
	for _, c := range []struct {
		samples []float64
		want    Levels
	}{
		{stagetest.ToneSamples(70, 2), Levels{Level: 1, Bass: 1}},
		{stagetest.ToneSamples(800, 2), Levels{Level: 1, Mid: 1}},
		{stagetest.ToneSamples(7000, 2), Levels{Level: 1, Treble: 1}},
		{noise(-65, 2), Levels{}},
	} {
		for _, got := range []Levels{survey(c.samples).Between(1.5, 1.5), hear(c.samples)[150].Levels} {
			if max(math.Abs(got.Level-c.want.Level), math.Abs(got.Bass-c.want.Bass), math.Abs(got.Mid-c.want.Mid), math.Abs(got.Treble-c.want.Treble)) > 0.1 {
				t.Errorf("it reads %+v, want %+v", got, c.want)
			}
		}
	}
}
