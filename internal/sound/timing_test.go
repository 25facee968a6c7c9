package sound

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// at is a made-up time.
func at(seconds float64) time.Time { return time.Unix(0, int64(seconds*1e9)) }

func TestClockFollowsADeviceSmoothly(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	// The device starts after 0.3 s, runs a little fast, and drops out for a second at 10 s.
	heard := func(now float64) float64 { return 1.0005 * (now - 0.3 - max(0, min(now-10, 1))) }
	c := clock{at: at(0)}
	var last float64
	for now := 0.0; now < 30; now += 0.02 {
		c.steer(heard(now)+0.01*(random.Float64()-0.5), at(now))
		got := c.read(at(now))
		steady := now > 2 && now < 10 || now > 13
		if got < last || math.Abs(got-max(0, heard(now))) > 0.11 || steady && (math.Abs(got-heard(now)) > 0.002 || math.Abs(got-last-0.02) > 0.0003) {
			t.Fatalf("at %.2f s the clock went from %v to %v, while %v was heard", now, last, got, heard(now))
		}
		last = got
	}
}

// stamped is PCM in which each frame holds its own time, in frames from 1.
func stamped(from float64, frames int) (pcm []byte) {
	for i := range frames {
		pcm = binary.LittleEndian.AppendUint32(pcm, uint32(math.Round(from*Rate))+uint32(i)+1)
	}
	return pcm
}

func TestTapeKeepsToTheWallClock(t *testing.T) {
	for _, speed := range []float64{0.999, 1, 1.001} {
		random := rand.New(rand.NewPCG(7, 8))
		var written bytes.Buffer
		tape := newTape(&written, at(0))
		var arrived float64
		for from := 0.0; from < 60; from += 0.01 / speed {
			end := from + 0.01/speed
			arrived = max(arrived, end+0.004*random.Float64())
			switch {
			case from > 10 && from < 12: // a pause
				tape.idle(at(arrived))
				continue
			case from > 20 && from < 20.3: // sound that is lost, and nobody says so
				continue
			case from > 30 && from < 30.3: // sound that is only late
				arrived = max(arrived, 30.3)
			}
			tape.add(stamped(from, Rate/100), at(arrived))
		}
		tape.finish(at(61))
		if written.Len() != 61*Rate*frameBytes {
			t.Fatalf("at speed %v the tape has %d bytes", speed, written.Len())
		}
		for frame := 0; frame < 61*Rate; frame += 100 {
			now := float64(frame) / Rate
			got := float64(binary.LittleEndian.Uint32(written.Bytes()[frame*frameBytes:])) / Rate
			silent, sounds := now > 10.1 && now < 11.9 || now > 60.1, now > 0.1 && now < 9.9 || now > 12.1 && now < 19.9 || now > 22.5 && now < 59.9
			if silent && got != 0 || sounds && math.Abs(got-now) > 0.01 {
				t.Fatalf("at speed %v, second %v of the tape has second %v", speed, now, got)
			}
		}
	}
}

func TestTapeOutlastsAWriterThatIsStuck(t *testing.T) {
	reader, writer := io.Pipe()
	tape := newTape(writer, at(0))
	second := stamped(0, Rate)
	for now := 1.0; now <= 400; now++ {
		tape.add(second, at(now))
	}
	go func() {
		tape.finish(at(400))
		_ = writer.Close()
	}()
	var all, sounding int
	for got := make([]byte, len(second)); ; all++ {
		if _, err := io.ReadFull(reader, got); err != nil {
			break
		}
		if bytes.Equal(got, second) {
			sounding++
		}
	}
	if all != 400 || sounding < backlog/Rate || sounding > 2*backlog/Rate {
		t.Errorf("the tape has %d s, of which %d are sound", all, sounding)
	}
}
