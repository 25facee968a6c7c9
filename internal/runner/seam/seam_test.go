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
			if colourOf(pixel)[1] > float32(red[1])+1 {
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

func TestSeamHasOnlyThePicturesColours(t *testing.T) {
	// Each picture is a ramp from black through red to white, and the two run opposite ways. A plain mix would be grey.
	const width, height, frames = 128, 72, 20
	var from, to []byte
	ramp := func(x int) []byte {
		return []byte{byte(min(4*x, 255)), byte(max(4*x-255, 0)), byte(max(4*x-255, 0)), 255}
	}
	for i := range width * height {
		from, to = append(from, ramp(i%width)...), append(to, ramp(width-1-i%width)...)
	}
	s, grey := New(width, height, frames, 30, Thin), 0
	for range frames {
		frame := slices.Clone(from)
		s.Join(frame, to)
		for pixel := range slices.Chunk(frame, 4) {
			if pixel[0] < 200 && pixel[1] > 55 {
				grey++
			}
		}
	}
	if grey > width*height*frames/1000 {
		t.Errorf("%d pixels are grey", grey)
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
