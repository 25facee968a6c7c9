package player

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/scene"
)

// dissolve is a mix of looks that is giving way to the scene's own.
type dissolve struct {
	looks []scene.Faded // their weights add up to 1
	span
}

// startDissolve fades out what is on screen: the look of the scene that was on show, and any that it had not yet replaced.
func (t *timeline) startDissolve(was *scene.Scene, over span) {
	looks, share := t.dissolve.at(nil, t.step)
	looks = append(looks, scene.Faded{Scene: was, Weight: share})
	// Each look is drawn in turn, so the faintest are let go.
	slices.SortStableFunc(looks, func(a, b scene.Faded) int { return cmp.Compare(b.Weight, a.Weight) })
	looks = slices.DeleteFunc(looks[:min(len(looks), scene.MaxFaded)], func(look scene.Faded) bool { return look.Weight < 1.0/1024 })
	var total float64
	for _, look := range looks {
		total += look.Weight
	}
	for i := range looks {
		looks[i].Weight /= total
	}
	t.dissolve = dissolve{looks, over}
}

// at appends the looks with the weights that they have at a step, and returns the weight that is left for the scene's own.
func (d dissolve) at(looks []scene.Faded, step int64) (_ []scene.Faded, share float64) {
	if d.looks == nil {
		return looks, 1
	}
	share = d.progress(step)
	for _, look := range d.looks {
		looks = append(looks, scene.Faded{Scene: look.Scene, Weight: look.Weight * (1 - share)})
	}
	return looks, share
}

// keepDriving returns a look that is fading out, with each key that is still driven where it now is. Otherwise it would stop following the music.
func (t *timeline) keepDriving(faded *scene.Scene) *scene.Scene {
	now := faded
	for _, m := range faded.Modulators {
		if !strings.HasPrefix(m.Key, "look.") || !drives(t.scene, m.Key) {
			continue
		}
		if now == faded {
			now = faded.Clone()
		}
		// Both scenes have settled, so both have the key.
		from, _ := t.shown().Find(m.Key)
		to, _ := now.Find(m.Key)
		to[0].SetNumbers(slices.Clone(from[0].Numbers()))
	}
	return now
}
