//go:build web

package verify_test

import (
	"fmt"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/webtest"
)

func TestRandomScenesInABrowserReachTheNativeHash(t *testing.T) {
	whole := webtest.Open(t, "?scene=ink&steps=0", webtest.Options{Width: 64, Height: 36})
	whole.Data("hash")
	whole.Do("throng.gpu.draw = () => {}") // only the state is in question
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("volume", seed), func(t *testing.T) { whole.For(t).Reach(testkit.Script(t, randomVolume(t, seed)), 40) })
		t.Run(fmt.Sprint("colony", seed), func(t *testing.T) { whole.For(t).Reach(testkit.Script(t, randomColony(t, seed)), 70) })
	}
	for _, model := range scene.Models() {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(model, seed), func(t *testing.T) {
				steps := int64(40) // which is after the last event
				if model == scene.Crowd {
					steps = 245 // and after two surveys have come into force
				}
				whole.For(t).Reach(testkit.Script(t, randomScene(t, model, seed)), steps)
			})
		}
	}
}
