package player

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// This file has the two actions that change the scene.

func (t *timeline) set(a *scene.Set) (change, error) {
	if a.Jumps() {
		jump, err := t.set(&scene.Set{Key: a.Key, To: a.From})
		if err != nil {
			return jump, err
		}
		c, err := t.set(&scene.Set{Key: a.Key, To: a.To, Over: a.Over, Ease: a.Ease})
		return max(jump, c), err
	}
	was, span := t.scene, span{t.step, a.Over, a.Ease}
	shown := t.shown()
	t.editor.Open(was)
	handles, err := t.editor.Handles(a.Key)
	if err != nil {
		return toPicture, err
	}
	var before [][]float64
	for i := 0; a.Over > 0 && i < len(handles); i++ {
		before = append(before, handles[i].InForce())
	}
	if err := scene.SetAll(handles, a.Key, a.To); err != nil {
		return toPicture, err
	}
	c := changeOf(handles[0])
	if err := t.settleDraft(a.Key, c == toLayout || handles[0].InRegion || handles[0].NamesFile || handles[0].Table == "modulate"); err != nil {
		return c, err
	}
	dissolves := false
	for i, p := range handles {
		if a.Over > 0 && len(p.InForce()) > len(p.Numbers()) {
			return c, fmt.Errorf("%s cannot be eased to %s; ease it to a number, or leave out over", a.Key, p)
		}
		t.dropEases(func(e ease) bool { return e.key == p.Key })
		if a.Over > 0 && !t.startEase(before[i], p, span) && c == toPicture {
			dissolves = true
		}
	}
	if dissolves {
		t.startDissolve(shown, span)
	}
	t.scene = t.editor.Scene()
	if !slices.Equal(t.scene.World.Size, was.World.Size) {
		t.wipe()
	}
	if c == toLayout && !t.scene.CanFollow(was) {
		c = t.restart()
	}
	return c, nil
}

// settleDraft checks the editor's draft after a key was set. Only a key that can name a file,
// resize the world, or change a region or a modulator, needs the whole scene resolved again.
func (t *timeline) settleDraft(key string, whole bool) error {
	if !whole {
		return t.editor.Settle()
	}
	next := t.editor.Scene().Clone()
	if err := t.resolve(next); err != nil {
		return err
	}
	t.editor.Open(next)
	_, err := t.editor.Handles(key) // so that an ease may change a region
	return err
}

func (t *timeline) morph(a *scene.Morph) (resolved *scene.Morph, c change, err error) {
	if a.Scene == nil {
		return nil, c, fmt.Errorf("only a scene file can name another, such as %s; name a preset here", a.File)
	}
	was, next := t.shown(), a.Scene.Clone()
	next.Dir, next.Tempo = cmp.Or(next.Dir, was.Dir), t.scene.Tempo
	if next.Fit(t.screen); a.KeepShape {
		if err := next.Reshape(was.World.Size); err != nil {
			return nil, c, err
		}
	}
	if err := t.resolve(next); err != nil {
		return nil, c, err
	}
	resolved = &scene.Morph{Scene: next.Clone(), Over: a.Over, Ease: a.Ease}
	t.scene, t.eases = next, nil
	t.startModulators()
	t.morphs++
	if next.Model != was.Model || !slices.Equal(next.World.Size, was.World.Size) {
		t.pointer = scene.Point{Gesture: scene.Idle}
		t.wipe()
	}
	switch {
	case !next.CanFollow(was):
		t.dissolve.looks = nil
		return resolved, t.restart(), nil
	case a.Over == 0:
		t.dissolve.looks = nil
	default:
		t.startDissolve(was, span{t.step, a.Over, a.Ease})
		t.easeFrom(was, span{t.step, a.Over, a.Ease})
	}
	return resolved, toLayout, nil
}
