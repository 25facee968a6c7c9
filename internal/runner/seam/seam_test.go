package seam

import (
	"bytes"
	"slices"
	"testing"
)

// join returns the frames that lead from one plain colour to another.
func join(width, height, frames int, from, to []byte) (joined [][]byte) {
	s := New(width, height, frames, 30, Thin)
	for range frames {
		frame := bytes.Repeat(from, width*height)
		s.Join(frame, bytes.Repeat(to, width*height))
		joined = append(joined, frame)
	}
	return joined
}

func TestEachFrameHasOnlyAThinSeam(t *testing.T) {
	const width, height, frames = 120, 68, 90
	// What is clear has a colour, which must not show.
	green, red := []byte{0, 255, 0, 0}, []byte{200, 10, 10, 255}
	joined, before := join(width, height, frames, green, red), 0.0
	for n, frame := range joined {
		var opaque, mixed float64
		for pixel := range slices.Chunk(frame, 4) {
			if opaque += float64(pixel[3]) / 255 / (width * height); pixel[3] > 25 && pixel[3] < 230 {
				mixed += 1.0 / (width * height)
			}
			if pixel[3] > 0 && !bytes.Equal(pixel[:3], red[:3]) {
				t.Fatalf("frame %d has the pixel %v", n, pixel)
			}
		}
		if mixed > 0.25 || opaque < before || opaque > before+2.0/frames {
			t.Errorf("frame %d is %.2f seam, and goes from %.3f to %.3f of the way", n, mixed, before, opaque)
		}
		before = opaque
	}
	if before < 0.99 || !slices.EqualFunc(joined, join(width, height, frames, green, red), bytes.Equal) {
		t.Errorf("it ends %.3f of the way, or is not the same twice", before)
	}
}

func TestWhatBothPicturesHaveIsKeptAtAnySize(t *testing.T) {
	for _, size := range [][3]int{{1, 1, 1}, {1, 50, 2}, {3001, 1, 3}, {401, 227, 4}} {
		for _, colour := range [][]byte{{255, 0, 0, 255}, {0, 255, 255, 128}} {
			for n, frame := range join(size[0], size[1], size[2], colour, colour) {
				if !bytes.Equal(frame, bytes.Repeat(colour, size[0]*size[1])) {
					t.Errorf("%v: frame %d has changed %v", size, n, colour)
				}
			}
		}
	}
}
