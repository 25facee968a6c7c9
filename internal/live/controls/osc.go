package controls

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/osc"
	"github.com/throng/throng/internal/scene"
)

const (
	oscRoot = "/throng/"
	// oscBudget is how long a frame may spend on reading messages. The rest wait, and are dropped if too many do.
	oscBudget = 3 * time.Millisecond
	// leastRest is the time after a button or a stroke of paint in which no other is played.
	leastRest = 100 * time.Millisecond
)

// oscButtons are those that a message may push. None of them names a file.
var oscButtons = func() []string {
	buttons := []string{"restart", "next", "previous", "undo", "redo"}
	for slot := range Slots {
		buttons = append(buttons, fmt.Sprint("slot/", slot+1), fmt.Sprint("store/", slot+1))
	}
	return buttons
}()

// OSC plays the messages that a server has received. One under /throng/ is a command, and any other is a signal.
type OSC struct {
	Server   *osc.Server
	Show     Show
	Commands *Commands
	Pointer  *Pointer
	Signals  *Signals

	// unread is the rest of a packet that a frame had no time for.
	unread []osc.Message
	// draft is a scene to try values on, and params are its keys. Both are made when a frame first needs them.
	draft  *scene.Scene
	params []scene.Param
	// waiting has the latest value of each key.
	waiting []*scene.Set
	// Keys and buttons rest apart, so that a costly fader drops no press.
	keysRested, rested time.Time
	// at is where the last place was, while a gesture or a stroke is under way.
	at      []float64
	doing   string
	touched time.Time
}

// Poll plays what has come since the last frame. The keys of a packet are set together, once it has all been read.
func (o *OSC) Poll() {
	o.draft = nil
	began, unfinished := time.Now(), len(o.unread) > 0
	for time.Since(began) < oscBudget && (len(o.unread) > 0 || !unfinished && len(o.Server.Packets()) > 0) {
		if len(o.unread) == 0 {
			o.unread = <-o.Server.Packets()
			continue
		}
		m := &o.unread[0]
		o.unread = o.unread[1:]
		if err := o.play(m); err != nil {
			o.Server.Drop(fmt.Errorf("%q %w", msg.Clip(m.Address), err))
		}
	}
	if len(o.unread) == 0 && o.waiting != nil {
		o.slowly(&o.keysRested, 0, o.sendWaiting)
	}
}

// IsBehind reports whether anything that has come is yet to be played.
func (o *OSC) IsBehind() bool { return len(o.Server.Packets())+len(o.unread)+len(o.waiting) > 0 }

func (o *OSC) play(m *osc.Message) error {
	if !m.IsPattern() {
		if path, ours := strings.CutPrefix(m.Address, oscRoot); ours {
			return o.command(path, m.Arguments)
		}
		o.signal(m.Address, m.Arguments)
		return nil
	}
	var matches []osc.Message
	for _, address := range o.addresses() {
		if m.Matches(address) {
			matches = append(matches, osc.Message{Address: address, Arguments: m.Arguments})
		}
	}
	if o.unread = append(matches, o.unread...); matches == nil {
		return errors.New("matches nothing")
	}
	return nil
}

// addresses lists all that a pattern can match.
func (o *OSC) addresses() (all []string) {
	for _, name := range slices.Concat(oscButtons, []string{"blackout", "freeze", "tap"}) {
		all = append(all, oscRoot+name)
	}
	for _, tool := range Tools(o.Show.Scene()) {
		all = append(all, oscRoot+"pointer/"+tool)
	}
	for _, p := range o.keys() {
		if path := strings.ReplaceAll(p.Key, ".", "/"); o.isOpen(p) {
			all = append(all, oscRoot+"set/"+path, oscRoot+"slider/"+path)
		}
	}
	for name := range o.Show.Signals() {
		address, _, _ := strings.Cut(name, "#")
		if address, isOSC := strings.CutPrefix(address, "osc."); isOSC && !strings.HasPrefix(address, oscRoot) && !slices.Contains(all, address) {
			all = append(all, address)
		}
	}
	return all
}

// signal takes each number as a level. A message with none is a tap.
func (o *OSC) signal(address string, arguments []osc.Argument) {
	if len(arguments) == 0 {
		o.Signals.Set("osc."+address, 1)
		o.Signals.Set("osc."+address, 0)
	}
	for i, a := range arguments[:min(len(arguments), 8)] {
		name := "osc." + address
		if i > 0 {
			name += "#" + strconv.Itoa(i+1)
		}
		o.Signals.Set(name, a.Number)
	}
}

func (o *OSC) command(path string, arguments []osc.Argument) error {
	verb, rest, _ := strings.Cut(path, "/")
	given := len(arguments) > 0
	switch isOn := !given || arguments[0].Number > 0; {
	case verb == "set" || verb == "slider":
		return o.set(strings.ReplaceAll(rest, "/", "."), arguments, verb == "slider")
	case slices.ContainsFunc(arguments, func(a osc.Argument) bool { return a.IsText }):
		return errors.New("takes no text")
	case verb == "pointer":
		return o.point(rest, arguments)
	case given && (path == "slot" || path == "store"):
		return o.command(fmt.Sprint(path, "/", arguments[0].Number), nil)
	case path == "blackout" && (!given || isOn != o.Show.BlackedOut()), path == "freeze" && (!given || isOn != o.Show.Frozen()), path == "tap" && isOn:
		o.Commands.Push(o.Show, path)
	case path == "blackout" || path == "freeze" || path == "tap":
	case !slices.Contains(oscButtons, path):
		return errors.New("is no command; they are set, slider, pointer, slot, store, restart, next, previous, undo, redo, blackout, freeze and tap")
	case isOn: // a button sends 0 as it is let go
		if !o.slowly(&o.rested, leastRest, func() {
			o.sendWaiting()
			o.Commands.Push(o.Show, strings.Replace(path, "/", ".", 1))
		}) {
			return errTooSoon
		}
	}
	return nil
}

var errTooSoon = errors.New("came too soon after another slow one")

// slowly does work that may take many frames' time, unless that would be more than a quarter of the show's. It reports whether it did.
func (o *OSC) slowly(rested *time.Time, least time.Duration, work func()) bool {
	began := time.Now()
	if began.Before(*rested) {
		return false
	}
	work()
	o.Show.Flush()
	o.draft, *rested = nil, time.Now().Add(max(least, 3*time.Since(began)))
	return true
}

// point uses a tool at a share of the way across and down the picture, with a radius as a share of its height.
func (o *OSC) point(tool string, arguments []osc.Argument) error {
	s, place := o.Show.Scene(), [3]float64{0, 0, 0.04}
	for i, a := range arguments[:min(len(arguments), len(place))] {
		place[i] = max(0, min(a.Number, 1))
	}
	from, isPaint := o.at, slices.Contains(s.Pigments(), scene.Pigment(tool))
	switch {
	case tool == string(scene.Idle):
		if o.at = nil; o.Show.Pointer().Gesture != scene.Idle {
			o.Show.Send(&scene.Point{Gesture: scene.Idle})
		}
		return nil
	case !slices.Contains(Tools(s), tool):
		return fmt.Errorf("is no tool of this scene; it has %s", msg.Or(append(Tools(s), string(scene.Idle))))
	case len(arguments) < 2:
		return errors.New("needs x and y, each from 0 to 1")
	case from == nil || tool != o.doing || time.Since(o.touched) > time.Second/4:
		from = place[:2]
	}
	stroke := o.Pointer.between([2]float64(from), [2]float64(place[:2]), math.Max(place[2], 0.001))
	if !isPaint {
		o.Show.Send(&scene.Point{Gesture: scene.Gesture(tool), Stroke: stroke})
	} else if !o.slowly(&o.rested, leastRest, func() { o.Pointer.lay(scene.Pigment(tool), stroke) }) {
		return nil // the next stroke goes on from where the last ended
	}
	o.at, o.doing, o.touched = place[:2], tool, time.Now()
	return nil
}
