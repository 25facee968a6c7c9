package page

import (
	"context"
	"fmt"
	"syscall/js"
	"time"

	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/msg"
)

// shell is the Shell of web/src/shell.ts: the page's own buttons and forms. The types here are the twins of those there.
type shell struct {
	js.Value
	shown status
}

// request is something that the user has asked for.
type request struct {
	Kind string
	// Name is a key of the keyboard or of the scene, a song, or what to record.
	Name string
	// Names are files that were dropped.
	Names []string
	// Value is a number of steps or of seconds, a scale, or how far along a slider is.
	Value float64
	// These are a film's. A height of zero is the scene's own.
	Height int
	Rate   int64
}

// status is what the buttons show.
type status struct {
	Name       string  `json:"name"`
	Step       int64   `json:"step"`
	Paused     bool    `json:"paused"`
	Dark       bool    `json:"dark"`
	Frozen     bool    `json:"frozen"`
	CanScale   bool    `json:"canScale"`
	Lags       bool    `json:"lags"`
	Offer      float64 `json:"offer"`
	EveryPixel bool    `json:"everyPixel"`
	Unsaved    bool    `json:"unsaved"`
	Song       bool    `json:"song"`
	Listening  bool    `json:"listening"`
	MIDI       bool    `json:"midi"`
}

// report is a result or an error, in a dialog.
type report struct {
	Title  string `json:"title"`
	Text   string `json:"text"`
	Failed bool   `json:"failed"`
	// Fatal means that nothing is playing behind it.
	Fatal bool `json:"fatal"`
	// Smaller is the fragment of an address that might fit where this has not.
	Smaller string `json:"smaller"`
}

func (s *shell) requests() []request { return browser.Decode[[]request](s.Call("requests")) }
func (s *shell) report(r report)     { s.Call("report", browser.Encode(r)) }

func (s *shell) show(now status) {
	if now != s.shown {
		s.shown = now
		s.Call("show", browser.Encode(now))
	}
}

func (s *shell) address() (Address, error) {
	return ParseAddress(s.Call("query").String(), s.Call("fragment").String())
}

// work covers the page while something long is done. The context ends if the user stops it.
func (s *shell) work(title string, do func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	ended := s.Call("beginWork", title)
	defer s.Call("endWork")
	go func() {
		browser.Wait(ended)
		cancel()
	}()
	browser.Wait(s.Call("painted"))
	do(ctx)
}

// progress is a runner's Progress.
func (s *shell) progress(what string, total int64) (advance func()) {
	var (
		done int64
		told time.Time
	)
	tell := func() {
		told = time.Now()
		s.Call("progress", fmt.Sprintf("%s: %s of %s", what, msg.Count(done), msg.Count(total)), float64(done)/float64(total))
	}
	tell()
	return func() {
		if done++; time.Since(told) > 50*time.Millisecond {
			tell()
		}
	}
}
