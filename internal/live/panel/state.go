package panel

import "github.com/throng/throng/internal/scene"

// Slots is how many looks can be stored. They count from 1.
const Slots = 12

// The bounds of Status.Brush.
const (
	SmallestBrush = 2
	LargestBrush  = 200
)

// Status is all that decides what the panel shows. It is cheap to make and to compare.
type Status struct {
	// Live is the scene at this step, as its eases and modulators have it.
	Live  *scene.Scene
	Name  string
	Place int // among the State's Presets
	Rates string
	Tool  int     // among the State's Tools
	Brush float64 // the radius, in points

	Paused, Recording, BlackedOut, Frozen bool
	CanUndo, CanRedo                      bool

	Slots  [Slots]Slot
	Slot   int // that is on show, or zero
	Inputs Inputs
}

// Mode is a word for how the show is held up, or empty if it is not.
func (s *Status) Mode() string {
	switch {
	case s.BlackedOut:
		return "blackout"
	case s.Paused:
		return "paused"
	case s.Frozen:
		return "frozen"
	}
	return ""
}

// Slot is a stored look. Its Scene is nil if it is empty or damaged.
type Slot struct {
	Name    string
	Scene   *scene.Scene
	Damaged bool
}

// State is a Status, with what follows from it.
type State struct {
	Status
	// Scene has the user's own values.
	Scene   *scene.Scene
	Tools   []string
	Presets []Item
	// Tall has the panel fill its height, since there is no picture behind it to leave room for.
	Tall bool
}

// Item is a line of a list.
type Item struct{ Name, Help string }

// Controls are what the panel can do.
type Controls struct {
	Send func(scene.Action)
	// Push presses a button, such as "undo" or "slot.3".
	Push func(button string)
	// Touch is told of a press on a control that a knob could work, and reports whether it has taken the press.
	Touch        func(control string) bool
	ChoosePreset func(place int)
	ChooseTool   func(index int)
	SizeBrush    func(radius float64)
}
