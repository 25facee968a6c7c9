package controls

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/midi"
	"github.com/throng/throng/internal/scene"
)

// Binding has a knob or a pad work a control of the panel, in whatever scene has that control.
type Binding struct {
	// Control is as panel.Inputs names it, and Signal as a modulator's source does, with its channel.
	Control, Signal string
}

// MIDI plays a controller. Every message is a signal, and some are bound to controls too.
type MIDI struct {
	Show     Show
	Commands *Commands
	Signals  *Signals
	// Save is called with the bindings when they have changed.
	Save func([]Binding)

	// Learning means that a press on a control chooses it, as Waiting, for the next knob that moves.
	Learning bool
	Waiting  string
	Tags     *panel.Tags

	knobs []knob
}

// knob is a binding in use.
type knob struct {
	Binding
	at   float64 // where it last was, or NaN
	sent float64 // the value that it last gave, or NaN
}

// Bind replaces the bindings.
func (m *MIDI) Bind(bindings []Binding) {
	m.knobs, m.Tags = nil, &panel.Tags{}
	for _, b := range bindings {
		m.knobs, (*m.Tags)[b.Control] = append(m.knobs, knob{b, math.NaN(), math.NaN()}), tagOf(b.Signal)
	}
}

// tagOf shortens "midi.ch1.cc.74" to "CC 74".
func tagOf(signal string) string {
	return strings.NewReplacer("cc.", "CC ", "note.", "Note ", "bend", "Bend").Replace(strings.SplitN(signal, ".", 3)[2])
}

// ToggleLearn starts or ends learning.
func (m *MIDI) ToggleLearn() {
	if m.Learning, m.Waiting = !m.Learning, ""; m.Learning {
		m.Commands.Say("learning: touch a slider or a button in the panel, and then a knob or a pad; Esc ends")
	}
}

// Touch takes a press on a control while it is learning. A second press on the same one unbinds it.
func (m *MIDI) Touch(control string) (taken bool) {
	switch {
	case !m.Learning || control == "learn":
		return false
	case control == m.Waiting:
		m.rebind(Binding{Control: control})
		m.Commands.Say(control + " has no knob now")
	default:
		m.Waiting = control
		m.Commands.Say("move a knob or a pad for " + control + ", or touch it again to unbind it")
	}
	return true
}

// rebind drops the bindings that share the new one's control or signal, and adds it if it has a signal.
func (m *MIDI) rebind(b Binding) {
	var bindings []Binding
	for _, k := range m.knobs {
		if k.Control != b.Control && k.Signal != b.Signal {
			bindings = append(bindings, k.Binding)
		}
	}
	if m.Waiting = ""; b.Signal != "" {
		bindings = append(bindings, b)
	}
	m.Bind(bindings)
	m.Save(bindings)
}

// Poll plays the messages that are waiting. Of a knob's moves in one frame, only the last becomes an event.
func (m *MIDI) Poll(messages <-chan midi.Message) {
	var turns turns
	for range len(messages) {
		message := <-messages
		name := [...]string{midi.Control: "cc.", midi.Note: "note."}[min(message.Kind, midi.Note)] + strconv.Itoa(message.Number)
		if message.Kind == midi.Bend {
			name = "bend"
		}
		signal := fmt.Sprint("midi.ch", message.Channel, ".", name)
		m.Signals.Set(signal, message.Value)
		m.Signals.Set("midi."+name, message.Value)
		learnt := m.Waiting != "" && (message.Kind != midi.Note || message.Value > 0)
		if learnt {
			m.Commands.Say(tagOf(signal) + " now works " + m.Waiting)
			m.rebind(Binding{m.Waiting, signal})
		}
		for i := range m.knobs {
			if k := &m.knobs[i]; k.Signal == signal {
				if !learnt {
					m.move(k, message, &turns)
				}
				k.at = message.Value
			}
		}
	}
	turns.send(m.Show)
}

// turns gathers what the knobs do in a frame.
type turns struct {
	draft *scene.Scene
	sets  map[string]*scene.Set
}

func (t *turns) send(show Show) {
	for _, key := range slices.Sorted(maps.Keys(t.sets)) {
		show.Send(t.sets[key])
	}
	*t = turns{}
}

func (m *MIDI) move(k *knob, message midi.Message, t *turns) {
	if buttonOf(k.Control) != nil {
		if message.Kind == midi.Note && message.Value > 0 || message.Value >= 0.5 && !(k.at >= 0.5) {
			t.send(m.Show)
			m.Commands.Push(m.Show, k.Control)
		}
		return
	}
	if t.draft == nil {
		t.draft, t.sets = m.Show.Settled(), map[string]*scene.Set{}
	}
	key, number, _ := strings.Cut(k.Control, "#")
	index, _ := strconv.Atoi(number)
	found, err := t.draft.Find(key)
	if index = max(index-1, 0); err != nil {
		return // it is for another scene
	}
	var set *scene.Set
	switch p := found[0]; {
	case len(p.Choices) > 0:
		if to := choiceAlong(p, message.Value); to.Text != p.Value().Text {
			set = &scene.Set{Key: key, To: to}
		}
	case index >= len(p.InForce()):
	case message.Kind != midi.Note && !k.catches(p, p.InForce()[index], message.Value):
		way := "up"
		if panel.Along(p, p.InForce()[index]) < message.Value {
			way = "down"
		}
		m.Commands.Say(fmt.Sprintf("turn %s %s to catch %s", tagOf(k.Signal), way, key))
	default:
		if k.sent = panel.ValueAt(p, message.Value); k.sent != p.InForce()[index] {
			set = panel.SetNumber(p, index, k.sent)
			set.Key = key
		}
	}
	if set != nil && scene.SetAll(found, key, set.To) == nil {
		t.sets[key] = set
	}
}

// catches is soft takeover: once something else has changed a value, a knob has it again only when it comes to it or passes it.
func (k *knob) catches(p scene.Param, value, to float64) bool {
	along := panel.Along(p, value)
	return value == k.sent || math.Abs(to-along) <= 1.5/127 || (k.at-along)*(to-along) <= 0
}
