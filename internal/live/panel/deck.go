package panel

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/throng/throng/internal/picture/canvas"
)

// NarrowestDeck is the least width that has room for a deck.
const NarrowestDeck = 240

const (
	deckPadding  = 12
	buttonHeight = 28
	slotHeight   = 46
	meterHeight  = 26
	lineHeight   = 22
)

// Deck is the buttons, the slots and the meters.
type Deck struct {
	Board
	// storing means that the next slot to be pressed takes the look.
	storing bool
}

// NewDeck returns a deck.
func NewDeck(controls Controls) *Deck { return &Deck{Board: Board{controls: controls}} }

// Close stops waiting for a slot to store in, and reports whether it was.
func (d *Deck) Close() bool {
	was := d.storing
	d.storing = false
	return was
}

// Follows reports whether a change of status shows on the deck.
func (d *Deck) Follows(was, now Status) bool {
	was.Live, was.Rates, was.Brush = now.Live, now.Rates, now.Brush
	return was != now
}

// deckButton is a button by the name that Controls.Push takes.
type deckButton struct {
	name, text, help string
	fill             color.NRGBA
	idle, learnable  bool
}

func (d *Deck) buttons(s *State) []deckButton {
	buttons := []deckButton{
		{name: "blackout", text: "Blackout", help: "Show black, while the run goes on. (O)", fill: lit(s.BlackedOut, urgent), learnable: true},
		{name: "freeze", text: "Freeze", help: "Hold the agents still, while the look and the timeline go on. (H)", fill: lit(s.Frozen, chosen), learnable: true},
		{name: "pause", text: "Pause", help: "Stop everything. (Space)", fill: lit(s.Paused, chosen)},
		{name: "restart", text: "Restart", help: "Put every agent back at its start. (Backspace)", learnable: true},
		{name: "undo", text: "Undo", help: "Take back the last change. (Ctrl-Z)", idle: !s.CanUndo, learnable: true},
		{name: "redo", text: "Redo", help: "Make it again. (Ctrl-Y)", idle: !s.CanRedo, learnable: true},
		{name: "store", text: "Store", help: "Store the look in the next slot that you press.", fill: lit(d.storing, chosen)},
		{name: "save", text: "Save", help: "Save the scene as TOML. (Ctrl-S)"},
		{name: "picture", text: "PNG", help: "Save a picture. (S)"},
		{name: "record", text: "Record", help: "Start or stop a film. (R)", fill: lit(s.Recording, urgent)},
		{name: "tap", text: "Tap", help: "Tap the tempo. (T)"},
	}
	if s.Inputs.HasMIDI {
		buttons = append(buttons, deckButton{name: "learn", text: "Learn", help: "Bind a MIDI knob to a control. (L)", fill: lit(s.Inputs.Learning, faded(signal, 96))})
	}
	return buttons
}

func (b deckButton) width() float64 { return small.Width(b.text) + 12 + gap }

func widthOf(buttons []deckButton) (width float64) {
	for _, b := range buttons {
		width += b.width()
	}
	return width
}

// inRows returns how many things go in a row, so that the rows are even and each thing has some width.
func inRows(things int, each, room float64) (inRow, rows int) {
	if things == 0 {
		return 1, 0
	}
	rows = int(math.Ceil(float64(things) / max(1, math.Floor(room/each))))
	return (things + rows - 1) / rows, rows
}

// Draw draws the deck along the foot of some room, at a display scale. The picture holds until the next call.
func (d *Deck) Draw(state *State, room canvas.Rect, scale float64) *image.RGBA {
	buttons, across := d.buttons(state), room.W-2*deckPadding+gap
	buttonsInRow, buttonRows := inRows(len(buttons), widthOf(buttons)/float64(len(buttons)), across)
	slotsInRow, slotRows := inRows(Slots, 36, across)
	metersInRow, meterRows := inRows(state.Inputs.Count, 66, across)
	left, right := footOf(&state.Inputs)
	height := float64(2*deckPadding + buttonRows*(buttonHeight+gap) + slotRows*(slotHeight+gap) + meterRows*meterHeight)
	if left+right != "" {
		height += lineHeight
	}

	s := d.begin(state, canvas.Rect{X: room.X, Y: room.Y + room.H - height, W: room.W, H: height}, scale)
	s.y = deckPadding
	for row := range slices.Chunk(buttons, buttonsInRow) {
		x, slack := float64(deckPadding), (across-widthOf(row))/float64(len(row))
		for _, b := range row {
			d.button(s, b, canvas.Rect{X: x, Y: s.y, W: b.width() + slack - gap, H: buttonHeight})
			x += b.width() + slack
		}
		s.y += buttonHeight + gap
	}
	s.y += gap
	// cell is the place of one thing in a grid.
	cell := func(i, inRow int, pitch float64) canvas.Rect {
		return canvas.Rect{X: deckPadding + float64(i%inRow)*across/float64(inRow), Y: s.y + float64(i/inRow)*pitch, W: across/float64(inRow) - gap, H: pitch - gap}
	}
	for i := range Slots {
		d.slot(s, i+1, cell(i, slotsInRow, slotHeight+gap))
	}
	s.y += float64(slotRows * (slotHeight + gap))
	for i, m := range state.Inputs.Meters[:state.Inputs.Count] {
		place := cell(i, metersInRow, meterHeight)
		s.Text(place.X+2, place.Y+9, faint.Shorten(m.Name, place.W-4), faint, canvas.Left)
		s.meter(canvas.Rect{X: place.X + 2, Y: place.Y + 18, W: place.W - 4, H: 4}, m.Level)
	}
	s.y += float64(meterRows*meterHeight) + lineHeight/2
	news, fault := small, small
	news.Ink, fault.Ink = signal, alarm.Ink
	left = news.Shorten(left, across-8)
	s.Text(deckPadding+2, s.y, left, news, canvas.Left)
	s.Text(room.W-deckPadding-2, s.y, fault.Shorten(right, across-news.Width(left)-24), fault, canvas.Right)
	return s.RGBA
}

// footOf returns the words at the two ends of the deck's last line.
func footOf(in *Inputs) (left, right string) {
	switch {
	case in.Learning && in.Waiting != "":
		return "Move a knob, or press a pad, for " + in.Waiting, in.Dropped
	case in.Learning:
		return "Press a slider, a slot or a button to bind it. Esc stops.", in.Dropped
	case in.HasMIDI && in.Tempo == "": // so that the buttons stay where they are when learning starts
		return "Learn binds a MIDI knob or pad to a control.", in.Dropped
	}
	return in.Tempo, in.Dropped
}

func (d *Deck) button(s *sheet, b deckButton, place canvas.Rect) {
	w, font := widget{Rect: place, key: b.name, help: b.help, act: func(_, _ float64) { d.controls.Push(b.name) }}, small
	if b.name == "store" {
		w.act = func(_, _ float64) { d.storing = !d.storing }
	}
	if b.learnable {
		w.control = b.name
	}
	if b.idle {
		font.Ink = faded(font.Ink, 90)
	}
	s.button(w, b.text, cmp.Or(b.fill, well), font)
}

func (d *Deck) slot(s *sheet, number int, place canvas.Rect) {
	slot, name, font := s.Slots[number-1], fmt.Sprint("slot.", number), small
	store := func() {
		d.storing = false
		d.controls.Push(fmt.Sprint("store.", number))
	}
	w := widget{
		Rect: place, key: name, control: name, other: store, help: fmt.Sprintf("Recall %s. (F%d)", slot.Name, number),
		note: func() string { return fmt.Sprintf("A right click, or Shift-F%d, stores the look here.", number) },
		act: func(_, _ float64) {
			if d.storing {
				store()
			} else {
				d.controls.Push(name)
			}
		},
	}
	font.Size = 11
	fill := lit(s.Slot == number, chosen)
	if slot.Damaged {
		slot.Name, font.Ink, w.help = "damaged", alarm.Ink, "This slot's file cannot be read."
	} else if slot.Scene == nil {
		fill, w.help = faded(well, 7), "This slot is empty."
	}
	s.pad(w, fill)
	s.Text(place.X+6, place.Y+11, fmt.Sprint("F", number), faint, canvas.Left)
	s.Text(place.X+6, place.Y+26, font.Shorten(slot.Name, place.W-9), font, canvas.Left)
	if slot.Scene != nil {
		s.ramp(canvas.Rect{X: place.X + 6, Y: place.Y + place.H - 9, W: place.W - 12, H: 4}, 2, slot.Scene.Look.Ramp())
	}
	if s.binding(w); d.storing {
		s.Outline(place, 6, 1, accent)
	}
}
