// Package midi reads controllers, keyboards and the MIDI clock, from ports that may come and go.
package midi

// Kind is what a Message reports.
type Kind int

// The kinds of message. All others, but for the clock's, are ignored.
const (
	Control Kind = iota
	Note
	Bend
)

// Message is one move of a knob, a key or the pitch wheel.
type Message struct {
	Kind    Kind
	Channel int // from 1 to 16
	Number  int // of the control or the note, from 0 to 127; 0 for a Bend
	// Value is from 0 to 1. A Note's is its velocity, and 0 is its release. A Bend rests at exactly 0.5.
	Value float64
}

// Status bytes. The first four have the channel in their low half.
const (
	noteOff       = 0x80
	noteOn        = 0x90
	controlChange = 0xB0
	pitchBend     = 0xE0
	songPosition  = 0xF2
	clockTick     = 0xF8
	clockStart    = 0xFA
	clockContinue = 0xFB
	clockStop     = 0xFC
)

// hasTwoValues reports whether a status byte is followed by two sound data bytes.
func hasTwoValues(data []byte) bool { return len(data) == 3 && data[1] < 0x80 && data[2] < 0x80 }

// fourteenBits joins a message's two values, of which the low one comes first.
func fourteenBits(data []byte) int { return int(data[1]) | (int(data[2]) << 7) }

// parse reads one whole message, and reports whether it is of a known Kind.
func parse(data []byte) (m Message, known bool) {
	if !hasTwoValues(data) {
		return m, false
	}
	m = Message{Channel: int(data[0]&0x0F) + 1, Number: int(data[1]), Value: float64(data[2]) / 127}
	switch data[0] & 0xF0 {
	case controlChange:
		m.Kind = Control
	case noteOn:
		m.Kind = Note
	case noteOff:
		m.Kind, m.Value = Note, 0
	case pitchBend:
		// The wheel has 8,192 steps below its rest, and one fewer above.
		bend := float64(fourteenBits(data) - 8192)
		m.Kind, m.Number, m.Value = Bend, 0, 0.5+max(bend/8191, -1)/2
	default:
		return Message{}, false
	}
	return m, true
}
