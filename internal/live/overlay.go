package live

import (
	"fmt"
	"math"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/runner"
)

// panelPeriod is how often the panel follows a scene that changes by itself. It follows the user at once.
const panelPeriod = time.Second / 20

// boards is all that decides the pictures of the panel and the deck.
type boards struct {
	status panel.Status
	screen window.Screen
}

// cards is all that decides the other pictures.
type cards struct {
	room    canvas.Rect
	scale   float64
	notice  notice
	tip     panel.Tip
	badge   string
	helping bool
}

// overlay is all that a window shows besides the picture. It is drawn after a recording has taken its frame.
type overlay struct {
	run      *runner.Runner
	playlist *playlist
	screen   *window.Screen
	// previews is the show's screen, if the overlay is in another window, and so stands beside a preview of it.
	previews *window.Screen
	panel    *panel.Panel
	deck     *panel.Deck
	meter    meter

	open, helping bool
	touched       bool // by the user, since the boards were drawn
	boards        boards
	boardsDrawn   time.Time
	cards         cards
	brush         controls.Brush

	panelView, deckView, tipView, helpView, noticeView, badgeView *draw.Overlay
}

func newOverlay(run *runner.Runner, p *playlist, screen *window.Screen) *overlay {
	o := &overlay{run: run, playlist: p, screen: screen, meter: meter{since: time.Now()}}
	for _, view := range o.views() {
		*view = draw.NewOverlay(run.Device)
	}
	return o
}

func (o *overlay) views() []**draw.Overlay {
	return []**draw.Overlay{&o.panelView, &o.deckView, &o.tipView, &o.helpView, &o.noticeView, &o.badgeView}
}

func (o *overlay) connect(c panel.Controls) { o.panel, o.deck = panel.New(c), panel.NewDeck(c) }

func (o *overlay) close() {
	for _, view := range o.views() {
		(*view).Close()
	}
}

func (o *overlay) toggleHelp() { o.helping = !o.helping }

func (o *overlay) togglePanel() {
	o.open, o.touched = !o.open, true
	o.panel.Close()
	o.deck.Close()
	o.panel.Leave()
	o.deck.Leave()
}

// update draws the pictures that are out of date, and reports whether the window must follow.
func (o *overlay) update(s panel.Status, brush controls.Brush) (changed bool) {
	o.meter.update(o.open)
	changed, o.brush = o.brush != brush || o.playlist.notices.fading(), brush
	all := o.touched || *o.screen != o.boards.screen
	if was := o.boards.status; all || s != was && time.Since(o.boardsDrawn) >= panelPeriod {
		o.boards, o.boardsDrawn, o.touched, changed = boards{s, *o.screen}, time.Now(), false, true
		if o.open {
			o.drawBoards(all || o.panel.Follows(was, s), all || o.deck.Follows(was, s))
		}
	}
	now := cards{room: o.room(), scale: o.screen.Scale(), notice: o.playlist.notices.current, tip: o.tip(), badge: o.badge(&s), helping: o.helping}
	if now != o.cards {
		o.drawCards(now)
		o.cards, changed = now, true
	}
	return changed
}

func (o *overlay) drawBoards(thePanel, theDeck bool) {
	state := &panel.State{Status: o.boards.status, Scene: o.run.Settled(), Tools: controls.Tools(o.run.Scene()), Presets: o.playlist.items(), Tall: o.previews != nil}
	if thePanel {
		o.panelView.Set(o.panel.Draw(state, o.panelHeight(), o.screen.Scale()))
	}
	if theDeck && o.hasDeck() {
		o.deckView.Set(o.deck.Draw(state, o.deckRoom(), o.screen.Scale()))
	}
}

func (o *overlay) drawCards(now cards) {
	was := o.cards
	if now.room != was.room || now.scale != was.scale {
		was = cards{}
	}
	if now.helping && !was.helping {
		o.helpView.Set(panel.Help(controls.Help(), o.helpRoom(), now.scale))
	}
	if now.notice != was.notice && now.notice.text != "" {
		o.noticeView.Set(panel.Message(now.notice.text, now.notice.isError, now.room.W, now.scale))
	}
	if now.badge != was.badge && now.badge != "" {
		o.badgeView.Set(panel.Message(now.badge, true, now.room.W, now.scale))
	}
	if now.tip != was.tip && now.tip.Text != "" {
		o.tipView.Set(now.tip.Draw(now.scale))
	}
}

func (o *overlay) tip() panel.Tip {
	if tip := o.panel.Tip(); tip.Text != "" {
		return tip
	}
	return o.deck.Tip()
}

// badge stands in the corner of the picture. Only a preview says how the show is held up, since an audience may see the other.
func (o *overlay) badge(s *panel.Status) string {
	switch mode := s.Mode(); {
	case o.previews != nil && mode != "" && s.Recording:
		return mode + "  ·  ● recording"
	case s.Recording:
		return "● recording"
	case o.previews != nil:
		return mode
	}
	return ""
}

func (o *overlay) draw(target *device.Target) {
	scale, room := o.screen.Scale(), o.cards.room
	// put draws a view with some shares of its width and its height before a point, but within the window.
	put := func(view *draw.Overlay, x, y, before, above, opacity float64) {
		w, h := view.Size()
		left, top := int(math.Round(x*scale-before*float64(w))), int(math.Round(y*scale-above*float64(h)))
		view.Draw(target, max(0, min(left, target.Width-w)), max(0, min(top, target.Height-h)), opacity)
	}
	if b := o.brush; b.Ringed {
		o.badgeView.Ring(target, b.At[0], b.At[1], b.Radius*scale, 1.25*scale)
	}
	if o.open {
		put(o.panelView, o.panel.Place.X, o.panel.Place.Y, 0, 0, 1)
	}
	if o.hasDeck() {
		put(o.deckView, o.deck.Place.X, o.deck.Place.Y, 0, 0, 1)
	}
	if picture := o.Picture(); o.cards.badge != "" {
		put(o.badgeView, float64(picture.Max.X)/scale-panel.Margin, float64(picture.Min.Y)/scale+panel.Margin, 1, 0, 1)
	}
	if o.cards.notice.text != "" {
		put(o.noticeView, room.X+room.W/2, room.Y+room.H, 0.5, 1, max(0, o.playlist.notices.opacity()))
	}
	if about := o.cards.tip.About; o.cards.tip.Text != "" && about.X < panel.Width {
		put(o.tipView, panel.Margin+panel.Width+panel.Margin/2, about.Y+about.H/2, 0, 0.5, 1)
	} else if o.cards.tip.Text != "" {
		put(o.tipView, about.X+about.W/2, o.deck.Place.Y-panel.Margin/2, 0.5, 1, 1)
	}
	if r := o.helpRoom(); o.cards.helping {
		put(o.helpView, r.X+r.W/2, r.Y+r.H/2, 0.5, 0.5, 1)
	}
}

// meter counts the show's frames and steps, a second at a time.
type meter struct {
	frames, steps int
	since         time.Time
	rates         string
}

func (m *meter) update(onShow bool) {
	elapsed := time.Since(m.since).Seconds()
	if elapsed < 1 {
		return
	}
	if onShow {
		m.rates = fmt.Sprintf("%.0f fps · %.0f steps/s", float64(m.frames)/elapsed, float64(m.steps)/elapsed)
	}
	m.frames, m.steps, m.since = 0, 0, time.Now()
}
