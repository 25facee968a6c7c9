package live

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func TestKeysGoBackAndForthThroughWhatWasTried(t *testing.T) {
	s, _ := open(t, gputest.Device(t), bare+"\n[events]\nlate = { step = 900, set = 'trail.keep', to = 0.5 }", 1)
	s.playlist.scale, s.clock.paused = 0.05, false
	// press leaves every morph unfinished, and describes what the show is heading for.
	press := func(key string) string {
		s.handle(window.Event{Kind: window.Typed, Key: key})
		testkit.OK(t, s.run.Advance())
		return fmt.Sprint(s.playlist.name, s.run.Strokes(), len(s.run.Ahead().Events), s.run.Settled().TOML())
	}
	wall := func(y float64) *scene.Paint {
		return &scene.Paint{Pigment: "wall", Stroke: scene.Stroke{From: []float64{9, y}, To: []float64{40, y}, Radius: 2}}
	}
	s.run.Send(wall(9))
	own := press("q")
	if press("m"); s.run.Settled().SameRules(s.run.Show().Script.Scene) || len(s.run.Ahead().Events) != 1 {
		t.Error("M changed no rule, or dropped the timeline")
	}
	s.run.Send(&scene.Set{Key: "species.speed", To: toml.Number(2.5)})
	s.run.Send(wall(30))
	edited, random := press("q"), press("x")
	visit := func(keys string, want ...string) {
		t.Helper()
		for i, key := range strings.Fields(keys) {
			if got := press(key); got != want[i] {
				t.Fatalf("key %d of %q led to\n%s\nand not\n%s", i+1, keys, got, want[i])
			}
		}
	}
	visit("z z z", edited, own, own)
	bold := press("b")
	visit("z y y y y", own, bold, edited, random, random)

	var take strings.Builder
	testkit.OK(t, s.run.History.Script().Write(&take))
	state, err := s.run.Sim().State()
	if testkit.OK(t, err); testkit.Play(t, take.String()).Steps(int(s.run.Step())).State().Hash() != state.Hash() {
		t.Error("the take does not replay")
	}
}

func TestTrialsAreBoundedAndKeepTheUsersWork(t *testing.T) {
	found := testkit.Script(t, bare)
	tried := trials{list: []trial{{name: "first", script: found}}}
	for i := range 2 * maxTrials {
		if tried.add(trial{name: fmt.Sprint(i), script: found}); i == 5 {
			tried.leave(trial{script: testkit.Script(t, bare, "trail.keep=0.5")})
		} else if i < 5 {
			tried.leave(trial{script: found})
		}
	}
	names := []string{tried.list[0].name, tried.list[1].name, tried.list[tried.now].name}
	if len(tried.list) != maxTrials || !slices.Equal(names, []string{"first", "5", fmt.Sprint(2*maxTrials - 1)}) {
		t.Errorf("it holds %d, of which the first two and the one on show are %v", len(tried.list), names)
	}
}
