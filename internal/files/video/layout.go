package video

// Layout is how the bytes of a frame lie. Rows run from the top, with no gap between them.
type Layout int

// The layouts. All but the first are 4:2:0, in BT.709 with the limited range.
const (
	RGBA        Layout = iota // straight
	Planar                    // all of Y, of U and of V
	Interleaved               // all of Y, and then pairs of U and V
)

// Pads reports whether the film is a pixel wider or taller than asked, because its encoding needs even sides.
func (s *Spec) Pads() bool { return s.Encoding.Traits().EvenSides && (s.Width|s.Height)&1 != 0 }

// FrameSize is that of the frames that the film is given.
func (s *Spec) FrameSize() (width, height int) {
	if s.Pads() && s.Encoding.Traits().Layout != RGBA {
		return s.Width + s.Width&1, s.Height + s.Height&1
	}
	return s.Width, s.Height
}

func (s *Spec) frameBytes() int {
	width, height := s.FrameSize()
	if s.Encoding.Traits().Layout == RGBA {
		return 4 * width * height
	}
	return width*height + 2*((width+1)/2)*((height+1)/2)
}
