package panel

// MaxMeters is the most sources that the panel shows.
const MaxMeters = 12

// Meter is a source, such as the bass or a knob.
type Meter struct {
	Name  string  // as a modulator's source names it
	Level float64 // from 0 to 1
}

// Tags are a few letters, such as "CC 74", for each control that something is bound to.
type Tags map[string]string

// Inputs is what the panel shows of sound, MIDI and OSC. The panel is drawn again when it changes.
//
// A control is named by its key, with "#2" after it for the second number of a list, or is a button such as "undo" or "slot.3".
type Inputs struct {
	Meters [MaxMeters]Meter
	Count  int // of the Meters in use
	// Tempo and Dropped are each a line of text, or empty.
	Tempo, Dropped    string
	HasMIDI, Learning bool
	// Waiting is the control that the next knob will be bound to.
	Waiting string
	// Tags may be nil. To change them, point to a new map.
	Tags *Tags
}

func (in *Inputs) tag(control string) string {
	if in.Tags == nil {
		return ""
	}
	return (*in.Tags)[control]
}
