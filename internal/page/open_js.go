package page

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/live"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sound"
)

// opening is a show to start.
type opening struct {
	read    func() (*files.Source, error)
	changes runner.Changes
	// again means that it is the scene on show.
	again bool
	// scale becomes the page's.
	scale float64
	// steps, unless it is nil, are done before a pause.
	steps *int64
}

func (p *page) screen() scene.Screen {
	target := p.window.Target()
	return scene.Screen{Width: target.Width, Height: target.Height}
}

func (p *page) openAddress() {
	browser.Host("disk").Call("readSite")
	p.shell.Call("enterAddress")
	p.wanting = ""
	a, err := p.shell.address()
	if err == nil {
		o := opening{read: a.Open, changes: a.Changes, scale: a.Changes.Scale}
		if a.Steps >= 0 {
			o.steps = &a.Steps
		}
		err = p.open(o)
	}
	p.refuse(err, a.Halved())
}

// openDropped opens some files and a song, if there are any of either.
func (p *page) openDropped(names []string, song string) {
	if p.wanting != "" && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(p.lack, name) }) {
		names = append(names, p.wanting)
	}
	open := func() error {
		p.keepInHistory("")
		var name string
		err := p.open(opening{scale: p.scale, read: func() (source *files.Source, err error) {
			source, name, err = OpenDropped(names)
			return source, err
		}})
		if p.wanting = ""; errors.Is(err, fs.ErrNotExist) {
			p.wanting, p.lack = name, err.Error()
			err = errors.New(err.Error() + ". Drop that file on the page too.")
		}
		return err
	}
	switch {
	case song == "":
		p.refuse(open(), "")
	case len(names) == 0:
		p.changeSong(song, p.reopen)
	default:
		p.changeSong(song, open)
	}
}

func (p *page) isEdited() bool { return p.show != nil && (p.edited || p.show.Edited()) }

// isUnsaved reports whether the user would lose work by leaving. A lesson's sliders are not work.
func (p *page) isUnsaved() bool { return p.isEdited() && p.show.Unsaved() && len(p.lesson.keys) == 0 }

// keepInHistory has the browser's Back lead from another address to the scene on show, if the user has work in it.
func (p *page) keepInHistory(next string) {
	if !p.isEdited() {
		return
	}
	if fragment, _ := p.linkOrRescue(); fragment != "" {
		p.shell.Call("leave", fragment, next)
	}
}

// reopen starts the scene on show again or, if there is none, the default one.
func (p *page) reopen() error { return p.open(opening{read: p.current, again: true, scale: p.scale}) }

func (p *page) current() (*files.Source, error) {
	if p.show == nil {
		return files.Open("default")
	}
	return copyOf(p.show.Script())
}

// copyOf returns a script that shares nothing with the given one, and has all of its events in memory.
func copyOf(script *scene.Script) (*files.Source, error) {
	var text bytes.Buffer
	if err := script.Write(&text); err != nil {
		return nil, err
	}
	script, err := readText(text.Bytes(), script.Name)
	return &files.Source{Script: script}, err
}

func (p *page) rescale(by float64) {
	p.refuse(p.open(opening{read: p.current, again: true, changes: runner.Changes{Scale: by}, scale: cmp.Or(p.scale, 1) * by}), "")
}

// changeSong opens a show with another song, or with none.
func (p *page) changeSong(name string, open func() error) {
	var (
		song *sound.Song
		err  error
	)
	if name != "" {
		p.work("Listening to "+name, func(ctx context.Context) { song, err = sound.Open(ctx, name) })
	}
	if err == nil {
		p.song, song = song, p.song
		if err = open(); err != nil {
			p.song, song = song, p.song
		} else if p.song != nil {
			p.tellIfDeaf()
		}
	}
	if song != nil {
		song.Close()
	}
	p.refuse(err, "")
}

func (p *page) tellIfDeaf() {
	for signal := range p.run.Signals() {
		if strings.HasPrefix(signal, "audio.") {
			return
		}
	}
	p.show.Tell("nothing in this scene follows the sound yet; try the scenes heart and sparks, or the panel's tab Mods")
}

// open replaces the show. After an error, the one before goes on.
func (p *page) open(o opening) (err error) {
	p.shell.Call("beginShow")
	browser.Host("gpu").Call("forgetTrials")
	// A hash must not depend on the window, so a scene with no size then gets the one that the commands give it.
	screen := p.screen()
	if o.steps != nil {
		screen = scene.FullHD
	}
	var (
		run      *runner.Runner
		hash     string
		warnings []string
	)
	p.work("Starting", func(ctx context.Context) {
		var source *files.Source
		if source, err = o.read(); err != nil {
			return
		}
		if run, err = p.start(source, o.changes, screen, func(text string) { warnings = append(warnings, text) }); err != nil {
			return
		}
		if err = run.Seek(ctx); err == nil && o.steps != nil {
			hash, err = hashAfter(ctx, run, *o.steps)
		}
		if errors.Is(err, context.Canceled) {
			err = nil // it plays on from where it has got to
		} else if err != nil {
			run.Close()
		}
	})
	if err != nil {
		return err
	}
	unsaved := o.again && p.isUnsaved()
	p.edited = o.again && p.isEdited()
	p.end()
	show, err := live.Host(p.window, run, live.Options{
		Name: run.Show().Script.Name, Screen: screen, Scale: o.scale, EveryPixel: p.everyPixel,
		Say: say, Devices: p.devices, Slots: browser.Host("disk").Get("slots").String(),
	}, hash != "")
	if err != nil {
		run.Close()
		return err
	}
	p.show, p.run, p.scale, p.lesson = show, run, o.scale, lesson{}
	show.SetUnsaved(unsaved)
	for _, warning := range warnings {
		show.Warn(warning)
	}
	p.shell.Call("showHash", hash)
	return nil
}

// start returns a runner that has yet to Seek.
func (p *page) start(source *files.Source, c runner.Changes, screen scene.Screen, warn func(string)) (*runner.Runner, error) {
	show, err := runner.Prepare(source, c, screen)
	if err != nil {
		return nil, err
	}
	for _, warning := range source.Script.Warnings {
		warn(warning)
	}
	return runner.New(show, runner.Options{Device: p.device, Warn: warn, Progress: p.shell.progress, Song: p.song})
}

func hashAfter(ctx context.Context, run *runner.Runner, steps int64) (string, error) {
	if err := run.Run(ctx, "stepping", steps); err != nil {
		return "", err
	}
	state, err := run.Sim().State()
	return state.Hash(), err
}

func (p *page) end() {
	if p.show != nil {
		p.show.End()
		p.run.Close()
		p.show, p.run = nil, nil
	}
}

// work holds the show while something long is done.
func (p *page) work(title string, do func(context.Context)) {
	covered := func() { p.device.AtLeisure(func() { p.shell.work(title, do) }) }
	if p.show == nil {
		covered()
	} else {
		p.show.Hold(covered)
	}
}
