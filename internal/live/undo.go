package live

import (
	"slices"
	"time"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

const (
	// maxEdits bounds what can be undone.
	maxEdits = 200
	// burstGap is the rest that ends one turn of a knob.
	burstGap = 700 * time.Millisecond
)

// cameraKeys are left out of undo, so that a closer look at a stroke does not stand in the way of undoing it.
var cameraKeys = []string{"view.zoom", "view.centre", "view.yaw", "view.pitch"}

// undoer is the show as the controls see it: its Send notes what each event changes.
// It undoes by sending more events, so a take replays that too. The timeline's events do not pass through it.
type undoer struct {
	*runner.Runner
	playlist     *playlist
	done, undone []*edit
	// gesture counts the presses of keys and buttons, and byHand means that the latest is being handled.
	gesture   int
	byHand    bool
	reverting bool
	// unsaved means that a key was set, or paint laid, since the scene was last saved.
	unsaved bool
}

func newUndoer(p *playlist) *undoer {
	u := &undoer{Runner: p.run, playlist: p}
	p.onLeave = func(left trial) {
		if !u.reverting {
			u.add(&edit{name: "the change of scene", left: &left})
		}
	}
	return u
}

// enter and leave stand round the handling of the keyboard and the mouse. All that follows one press is one edit.
func (u *undoer) enter(pressed bool) {
	if u.byHand = true; pressed {
		u.gesture++
	}
}

func (u *undoer) leave() { u.byHand = false }

// Send is the runner's, but can be undone.
func (u *undoer) Send(action scene.Action) {
	switch a := action.(type) {
	case *scene.Set:
		if !slices.Contains(cameraKeys, a.Key) {
			u.unsaved = true
			u.noteSet(a)
		}
	case *scene.Paint:
		u.unsaved = true
		u.notePaint(a)
	}
	u.Runner.Send(action)
	u.Receive() // so that the next one finds the scene as this one leaves it
}

func (u *undoer) noteSet(a *scene.Set) {
	if u.underWay(a.Key) != nil {
		return
	}
	if e := (&edit{name: a.Key, values: valuesBefore(u.Settled(), a)}); e.values != nil {
		if a.Key == "world.size" { // which wipes the paint
			e.strokes, e.cleared = slices.Clip(u.Strokes()), true
		}
		u.add(e)
	}
}

func (u *undoer) notePaint(a *scene.Paint) {
	const name = "the stroke"
	if a.Pigment == scene.Clear {
		if len(u.Strokes()) > 0 {
			u.add(&edit{name: "clearing the paint", strokes: slices.Clip(u.Strokes()), cleared: true})
		}
	} else if e := u.underWay(name); e != nil {
		e.strokes = append(e.strokes, a)
	} else {
		u.add(&edit{name: name, strokes: []*scene.Paint{a}})
	}
}

// underWay returns the edit of a name that this event belongs to, or nil. Several may be under way, since two hands turn two knobs.
func (u *undoer) underWay(name string) *edit {
	for _, e := range slices.Backward(u.done) {
		if e.left != nil || e.cleared || e.touched.IsZero() {
			break
		}
		if e.name != name {
			continue
		}
		if e.gesture != u.hand() || !u.byHand && time.Since(e.touched) > burstGap {
			break
		}
		e.touched = time.Now()
		return e
	}
	return nil
}

// hand is the gesture that is being handled, or zero.
func (u *undoer) hand() int {
	if u.byHand {
		return u.gesture
	}
	return 0
}

func (u *undoer) add(e *edit) {
	if len(u.done) == maxEdits {
		u.done = slices.Delete(u.done, 0, 1)
	}
	e.gesture, e.touched, e.world = u.hand(), time.Now(), u.Scene().World.Size
	u.done, u.undone = append(u.done, e), nil
}

func (u *undoer) undo() { u.move(&u.done, &u.undone, "undid ", "there is nothing to undo") }
func (u *undoer) redo() { u.move(&u.undone, &u.done, "redid ", "there is nothing to redo") }

// move reverts the last edit of one list, and puts it on the other. It drops those that would change nothing.
func (u *undoer) move(from, to *[]*edit, did, otherwise string) {
	u.Flush()
	u.reverting = true
	defer func() { u.reverting = false }()
	for _, e := range u.done {
		e.touched = time.Time{} // a knob that goes on turning starts a new edit
	}
	for len(*from) > 0 {
		last := len(*from) - 1
		e := (*from)[last]
		if *from = slices.Delete(*from, last, last+1); e.revert(u.playlist) {
			*to = append(*to, e)
			u.playlist.notices.show(did + e.name)
			return
		}
	}
	u.playlist.notices.show(otherwise)
}
