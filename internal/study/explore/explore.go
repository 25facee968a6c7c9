// Package explore makes a contact sheet of a scene's mutations, and saves each as a scene.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/study/sheet"
)

// Study is a sheet to make.
type Study struct {
	scene.Mutation
	Path  string
	Count int
	// Steps is how long each scene runs. If it is negative, that is as long as render would run it.
	Steps int64
	Force bool
}

// ScenePath names the scene of a tile, from 1.
func (s Study) ScenePath(tile int) string {
	return fmt.Sprintf("%s-%02d.toml", strings.TrimSuffix(s.Path, filepath.Ext(s.Path)), tile)
}

// CheckFiles finds out, before any long work, whether the sheet and all its scenes can be written.
func (s Study) CheckFiles() error {
	err := output.Check(s.Path, s.Force)
	for tile := 1; tile <= s.Count && err == nil; tile++ {
		err = output.Check(s.ScenePath(tile), s.Force)
	}
	return err
}

// Run makes the sheet, whose first tile is the parent. If it is cut short, it keeps the tiles that are done, and the error says where.
func (s Study) Run(ctx context.Context, show *runner.Show, o runner.Options) error {
	parent, err := parentOf(ctx, show, o)
	if err != nil {
		return err
	}
	_, picture, err := s.try(ctx, parent, "the parent", o)
	if err != nil {
		return err
	}
	page := s.newSheet(picture.Rect.Size())
	page.Put(0, picture)
	for tile := 1; tile <= s.Count; tile++ {
		if picture, err = s.saveChild(ctx, parent, tile, o); err != nil {
			return s.keep(page, tile-1, err)
		}
		page.Put(tile, picture)
	}
	return output.Save(s.Path, s.Force, page.Write)
}

func (s Study) newSheet(picture image.Point) *sheet.Sheet {
	labels := []string{"parent"}
	for tile := 1; tile <= s.Count; tile++ {
		labels = append(labels, fmt.Sprintf("%02d", tile))
	}
	return sheet.New(labels, 0, picture)
}

// keep saves a sheet that some cause has cut short. It replaces no file.
func (s Study) keep(page *sheet.Sheet, done int, cause error) error {
	if done == 0 {
		return cause
	}
	name := output.Unused(s.Path)
	if err := output.Save(name, false, page.Write); err != nil {
		return fmt.Errorf("%w; the scenes up to %s are saved, but %w", cause, s.ScenePath(done), err)
	}
	return fmt.Errorf("%w; %s has the first %d of %d mutations, and their scenes are saved", cause, name, done, s.Count)
}

// parentOf returns the script to vary. That of a PNG or a checkpoint begins afresh, with the scene and the paint of its moment.
func parentOf(ctx context.Context, show *runner.Show, o runner.Options) (*scene.Script, error) {
	if !show.IsMoment {
		return show.Script, nil
	}
	r, err := runner.New(show, o)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := r.Seek(ctx); err != nil {
		return nil, err
	}
	script := r.Ahead()
	if len(script.Events) > 0 {
		script.Events = append(gridsUntil(show.Script, show.Step), script.Events...) // an event to come may go back to one
	}
	script.Events = slices.Concat(files.Painting(r.Strokes()), script.Events)
	return script, nil
}

// gridsUntil returns events that define, at the start, all the grids that a script has come to know by a step.
func gridsUntil(script *scene.Script, step int64) []scene.Event {
	events := files.Defining(script.Scene)
	for _, e := range script.Events {
		if _, defines := e.Action.(*scene.Define); defines && e.Step <= step {
			events = append(events, scene.Event{Action: e.Action})
		}
	}
	return events
}

// saveChild saves a tile's scene, and returns its picture.
func (s Study) saveChild(ctx context.Context, parent *scene.Script, tile int, o runner.Options) (*image.NRGBA, error) {
	// A valid scene may still be refused when it starts, as when larger people do not fit their room. Another then takes its place.
	const tries = 20
	m, dice := s.Mutation, fixed.NewDice(s.Dice, uint32(tile))
	for try := 1; ; try++ {
		m.Dice = int64(dice.Roll())
		text, picture, err := s.try(ctx, childOf(parent, m), fmt.Sprintf("mutation %d of %d", tile, s.Count), o)
		if msg.IsInput(err) && try < tries {
			continue
		} else if err != nil {
			return nil, err
		}
		return picture, output.Save(s.ScenePath(tile), s.Force, output.Bytes([]byte(text)))
	}
}

// childOf varies the opening scene, and each that the timeline moves to.
func childOf(parent *scene.Script, m scene.Mutation) *scene.Script {
	child := &scene.Script{Name: parent.Name, Scene: m.Of(parent.Scene), Events: slices.Clone(parent.Events)}
	for i, e := range child.Events {
		if morph, ok := e.Action.(*scene.Morph); ok {
			morph = new(*morph)
			morph.Scene, child.Events[i].Action = m.Of(morph.Scene), morph
		}
	}
	child.ForgetHashes()
	return child
}

// try returns the text of a script's file, and the picture that render makes of that very text.
func (s Study) try(ctx context.Context, script *scene.Script, what string, o runner.Options) (text string, picture *image.NRGBA, err error) {
	dir := filepath.Dir(s.Path)
	if text, err = files.SceneText(script, dir); err != nil {
		return "", nil, err
	}
	if script, err = scene.ReadScript(strings.NewReader(text), what, dir); err != nil {
		return "", nil, err
	}
	show, err := runner.Prepare(&files.Source{Script: script}, runner.Changes{}, scene.FullHD)
	if err != nil {
		return "", nil, err
	}
	r, err := runner.New(show, o)
	if err != nil {
		return "", nil, err
	}
	defer r.Close()
	steps := s.Steps
	if steps < 0 {
		steps = show.Remaining(runner.StillSteps)
	}
	if err := cmp.Or(r.Run(ctx, what, steps), runner.Interruption(ctx)); err != nil {
		return "", nil, cmp.Or(runner.Interruption(ctx), err) // the tiles say how far it got
	}
	picture, err = r.Picture(r.PictureSize())
	return text, picture, err
}
