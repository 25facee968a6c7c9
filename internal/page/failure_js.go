package page

import (
	"errors"
	"io/fs"
	"regexp"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
)

var (
	tooLarge  = regexp.MustCompile(`--agents|--size|smaller scale`)
	namesFlag = regexp.MustCompile(`--(agents|size|scale|set)\b`)
)

// explain words an error for a page, which has no command line and no disk.
func explain(err error) string {
	text := err.Error()
	switch {
	case errors.Is(err, fs.ErrPermission):
		text += ". A page reads only from its own site."
	case namesFlag.MatchString(text):
		text += ". On this page, a flag goes in the address: &agents=500k, &size=1280x720, &scale=0.5."
	}
	return text
}

// refuse says why a show could not start, unless err is nil. If it was too large, it offers another fragment of the address.
func (p *page) refuse(err error, smaller string) {
	if err == nil {
		return
	}
	if !tooLarge.MatchString(err.Error()) {
		smaller = ""
	}
	p.shell.report(report{Title: "This cannot be played", Text: explain(err), Failed: true, Fatal: p.show == nil, Smaller: smaller})
}

// fail ends a show that cannot go on. Its scene goes into the address, so that a new device can start it again.
func (p *page) fail(cause error) {
	r := report{Title: "The show has stopped", Text: explain(cause), Failed: true, Fatal: true}
	if fragment, saved := p.linkOrRescue(); fragment != "" {
		p.shell.Call("setFragment", fragment)
		if p.run.Scene().CanScale() {
			r.Smaller = fragment + "&scale=0.5"
		}
	} else if saved {
		r.Text += ". Your scene is saved as " + rescued + "."
	}
	p.end()
	p.shell.report(r)
}

const rescued = "throng-rescued.toml"

// linkOrRescue returns a link to the scene on show or, if that is too large for one, saves it.
func (p *page) linkOrRescue() (fragment string, saved bool) {
	fragment, err := Link(p.show.Script())
	return fragment, err != nil && files.SaveScene(output.Unused(rescued), p.run.Settled(), p.run.Strokes()) == nil
}
