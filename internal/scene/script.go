package scene

import (
	"slices"

	"github.com/throng/throng/internal/msg"
)

// Script is a scene and what happens to it: a scene file, a take, or the heart of a PNG or checkpoint.
type Script struct {
	Name   string // for messages
	Scene  *Scene
	Events []Event // in order of step
	// Head, if set, is the text of the scene and of the events before Events. A script that has one can only be written.
	Head *Head
	// Includes are the files that its morphs were read from.
	Includes []string
	// Warnings are about what reading it had to leave out, and what will have no effect.
	Warnings []string
	// Uncorrected means that the first release recorded it with a crowd, so its hashes no longer hold.
	Uncorrected bool
}

// Clone returns a copy that can be changed, scaled and resolved by itself.
func (s *Script) Clone() *Script {
	clone := *s
	clone.Scene, clone.Events, clone.Warnings = s.Scene.Clone(), slices.Clone(s.Events), slices.Clone(s.Warnings)
	for i, e := range clone.Events {
		switch a := e.Action.(type) {
		case *Set:
			e.Action = new(*a)
		case *Paint:
			e.Action = new(*a)
		case *Point:
			e.Action = new(*a)
		case *Mark:
			e.Action = new(*a)
		case *Morph:
			morph := *a
			if e.Action = &morph; a.Scene != nil {
				morph.Scene = a.Scene.Clone()
			}
		}
		clone.Events[i] = e
	}
	return &clone
}

// ErrorAt puts the script's name, and a line in it unless that is zero, before an error.
func (s *Script) ErrorAt(line int, err error) error {
	if line > 0 {
		return msg.Inputf("%s:%d: %w", s.Name, line, err)
	}
	return msg.Inputf("%s: %w", s.Name, err)
}

// End returns the step and content of the mark that the script ends on, or nil if it has none.
func (s *Script) End() (int64, *Mark) {
	for _, e := range slices.Backward(s.Events) {
		if mark, ok := e.Action.(*Mark); ok {
			return e.Step, mark
		}
	}
	return 0, nil
}

// Length is the step at which the last event is over, but for those that repeat without end. A mark cuts short the eases before it, since the run stopped there.
func (s *Script) Length() int64 {
	var length int64
	for _, e := range s.Events {
		if _, isMark := e.Action.(*Mark); isMark {
			length = e.Step
		}
		length = max(length, e.End())
	}
	return length
}

// FollowsMusic reports whether the script was played to music or a controller, and so has their clock or their signals.
func (s *Script) FollowsMusic() bool {
	return slices.ContainsFunc(s.Events, Event.IsHeard)
}

// HeardSound reports whether any of its stored signals is of sound.
func (s *Script) HeardSound() bool {
	return slices.ContainsFunc(s.Events, func(e Event) bool {
		signals, ok := e.Action.(*Signals)
		return ok && slices.ContainsFunc(signals.Names, func(name string) bool { return slices.Contains(AudioSignals[:], name) })
	})
}

// Scenes returns the opening scene, and then each that the timeline moves to.
func (s *Script) Scenes() []*Scene {
	scenes := []*Scene{s.Scene}
	for _, e := range s.Events {
		if morph, ok := e.Action.(*Morph); ok && morph.Scene != nil {
			scenes = append(scenes, morph.Scene)
		}
	}
	return scenes
}

// ForgetHashes drops the states that the script recorded, for when it has been changed and must end elsewhere.
func (s *Script) ForgetHashes() {
	for i, e := range s.Events {
		if mark, ok := e.Action.(*Mark); ok {
			s.Events[i].Action = &Mark{Picture: mark.Picture}
		}
	}
}
