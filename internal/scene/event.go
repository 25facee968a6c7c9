package scene

import "github.com/throng/throng/internal/files/toml"

// Event is a change to a run. It happens once Step steps are done, and before the next.
type Event struct {
	Step   int64
	Action Action
	Line   int // where it stands in its file, if it came from one
}

// Action is what an event does: one of Set, Morph, Paint, Point, Restart, Define and Mark.
type Action interface {
	// fields lists the action's keys. The first names the action.
	fields() []Param
}

// Set gives a key a value, at once or eased over some steps.
type Set struct {
	Key  string
	To   toml.Value
	Over int64
}

// Morph moves to another scene, taking the agents along where the model is the same.
type Morph struct {
	Scene *Scene
	Over  int64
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
}

// Restart puts every agent back at its start.
type Restart struct{}

// Define supplies a grid, in place of the file or text that it was decoded from.
type Define struct {
	Name string
	Grid *Grid
}

// Mark records the state that a run had reached, so that a replay can check itself.
type Mark struct {
	Hash    string    // empty in the marks that only say how far a take has got
	Picture []float64 // the width and height of the picture that was on show, if any
}

const maxStep = 1 << 40

func over(at *int64) Param { return integer("over", at, 0, 0, maxStep) }

func (s *Stroke) fields(first Param) []Param {
	const far = 2 * MaxSide
	return []Param{
		first,
		list("from", &s.From, 2, 3, -far, far),
		list("to", &s.To, 2, 3, -far, far),
		number("radius", &s.Radius, DefaultRadius, 0, MaxSide),
	}
}

func (a *Set) fields() []Param {
	return []Param{text("set", &a.Key), {Name: "to", value: untypedValue{&a.To}}, over(&a.Over)}
}

func (a *Morph) fields() []Param {
	return []Param{{Name: "scene", value: sceneValue{field[*Scene]{at: &a.Scene}}}, over(&a.Over)}
}

func (a *Paint) fields() []Param {
	return a.Stroke.fields(choice("paint", &a.Pigment, Pigment(Food), Pigment(Light), Pigment(Wall), Pigment(Exit), Eraser, Clear))
}

func (a *Point) fields() []Param {
	return a.Stroke.fields(choice("pointer", &a.Gesture, Idle, Pour, Scatter, Attract, Lead, Carry, Wave))
}

func (*Restart) fields() []Param {
	yes := true
	p := toggle("restart", &yes, true)
	p.Choices = []string{"true"}
	return []Param{p}
}

func (a *Define) fields() []Param {
	return []Param{text("grid", &a.Name), {Name: "data", value: gridValue{field[*Grid]{at: &a.Grid}}}}
}

func (a *Mark) fields() []Param {
	return []Param{text("hash", &a.Hash), list("picture", &a.Picture, 2, 2, 1, MaxSide)}
}
