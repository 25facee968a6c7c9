package scene

import "github.com/throng/throng/internal/files/toml"

// Event is a change to a run. It happens once Step steps are done, and before the next.
type Event struct {
	Step   int64
	Action Action
	Cue    *Cue // if set, Step is only the earliest that it can fire
	Line   int  // where it stands in its file, if it came from one
}

// End is the step by which the event is over, or zero if it repeats without end.
func (e Event) End() int64 {
	if e.Cue != nil {
		return e.Cue.End
	}
	switch a := e.Action.(type) {
	case *Set:
		return e.Step + a.Over
	case *Morph:
		return e.Step + a.Over
	case *Point:
		return e.Step + a.Over
	}
	return e.Step
}

// IsHeard reports whether the event is what a show heard: the music's clock, or signals. Those matter only to the steps after it.
func (e Event) IsHeard() bool {
	switch e.Action.(type) {
	case *Sync, *Signals:
		return true
	}
	return false
}

// Action is what an event does: one of the types below, or Signals.
type Action interface {
	// fields lists the action's keys. The first names the action.
	fields() []Param
}

// Set gives a key a value, at once or eased over some steps.
type Set struct {
	Key  string
	To   toml.Value
	Over int64
	Ease Curve
	// From, if it is set, is a value to jump to first.
	From toml.Value
}

// Jumps reports whether it has a From.
func (a *Set) Jumps() bool { return a.From.Source() != "" }

// Morph moves to another scene, taking the agents along where the model is the same.
type Morph struct {
	Scene *Scene
	Over  int64
	Ease  Curve
	// KeepShape fits the new scene to the world that there is.
	KeepShape bool
	// File names the scene's file, until that is read. Scene is nil until then.
	File string
}

// Pigment is what a stroke of the brush leaves.
type Pigment string

// The pigments that are not layers.
const (
	Eraser Pigment = "eraser" // rubs out the scene's regions as well as paint
	Clear  Pigment = "clear"  // undoes all strokes
)

// Stroke is a line with round ends, in the world's units.
type Stroke struct {
	From, To []float64
	Radius   float64
}

// DefaultRadius is that of a stroke which names none.
const DefaultRadius = 20

// Paint is a stroke of the brush on the environment.
type Paint struct {
	Pigment Pigment
	Stroke
}

// Gesture is what the pointer does to agents.
type Gesture string

// The gestures.
const (
	Idle    Gesture = "none"
	Pour    Gesture = "pour"
	Scatter Gesture = "scatter"
	Attract Gesture = "attract"
	Lead    Gesture = "lead"
	Carry   Gesture = "zone" // has the scene's Brush hold under the pointer
	Wave    Gesture = "wave" // sends one out, and leaves the pointer as it was
)

// Point starts a gesture, which sweeps the stroke in one step and stays at its end until the next Point.
type Point struct {
	Gesture Gesture
	Stroke
	// Over, unless it is zero, is the steps after which the pointer lifts.
	Over int64
}

// Restart puts every agent back at its start.
type Restart struct{}

// Blackout has the picture black, while the run goes on.
type Blackout struct{ On bool }

// Freeze has the agents stand still, while the clock, the timeline and the look go on.
type Freeze struct{ On bool }

// Sync sets the show's clock to the music's.
type Sync struct {
	Second, Beat float64
	// Tempo, unless it is zero, overrides the scene's.
	Tempo float64
}

// Define supplies a grid, in place of the file or text that it was decoded from.
type Define struct {
	Name string
	Grid *Grid
}

// ResumedState is the name of a Define whose grid is the people of a first release's checkpoint, who take the place of the run's own.
// It stands in the history of a run that went on from that checkpoint.
const ResumedState = "resumed state"

// Mark records the state that a run had reached, so that a replay can check itself.
type Mark struct {
	Hash    string    // empty in the marks that only say how far a take has got
	Picture []float64 // the width and height of the picture that was on show, if any
}

const maxStep = 1 << 40

func over(at *int64) Param { return integer("over", at, 0, 0, maxStep).unless("0") }

func ease(at *Curve) Param { return curve("ease", at, Smooth).unless(`"smooth"`) }

func (s *Stroke) fields(first Param, far float64) []Param {
	return []Param{
		first,
		list("from", &s.From, 2, 3, -far, far).unless("[]"),
		list("to", &s.To, 2, 3, -far, far).unless("[]"),
		number("radius", &s.Radius, DefaultRadius, 0, MaxSide),
	}
}

func (a *Set) fields() []Param {
	return []Param{text("set", &a.Key), {Name: "from", value: untypedValue{&a.From}}, {Name: "to", value: untypedValue{&a.To}}, over(&a.Over), ease(&a.Ease)}
}

func (a *Morph) fields() []Param {
	return []Param{{Name: "scene", value: sceneValue{a}}, over(&a.Over), ease(&a.Ease), toggle("keep_shape", &a.KeepShape, false).unless("false")}
}

func (a *Paint) fields() []Param {
	return a.Stroke.fields(choice("paint", &a.Pigment, Pigment(Food), Pigment(Light), Pigment(Wall), Pigment(Exit), Eraser, Clear), MaxCoordinate)
}

func (a *Point) fields() []Param {
	return append(a.Stroke.fields(choice("pointer", &a.Gesture, Idle, Pour, Scatter, Attract, Lead, Carry, Wave), 2*MaxSide), over(&a.Over))
}

func (*Restart) fields() []Param {
	yes := true
	p := toggle("restart", &yes, true)
	p.Choices = []string{"true"}
	return []Param{p}
}

func (a *Blackout) fields() []Param { return []Param{toggle("blackout", &a.On, false)} }

func (a *Freeze) fields() []Param { return []Param{toggle("freeze", &a.On, false)} }

func (a *Sync) fields() []Param {
	return []Param{
		number("beat", &a.Beat, 0, -maxTime, maxTime), number("second", &a.Second, 0, -maxTime, maxTime), number("tempo", &a.Tempo, 0, 0, 1000).unless("0"),
	}
}

func (a *Define) fields() []Param {
	return []Param{text("grid", &a.Name), {Name: "data", value: gridValue{field[*Grid]{at: &a.Grid}}}}
}

func (a *Mark) fields() []Param {
	return []Param{text("hash", &a.Hash), list("picture", &a.Picture, 2, 2, 1, MaxSide).unless("[]")}
}
