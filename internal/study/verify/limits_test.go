package verify_test

import (
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// WebGPU has storage buffers alone. A buffer too large for those is a buffer texture or an image.
func TestEveryWayToReachABufferAgrees(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	d.Shape = device.Portable
	for _, model := range scene.Models() {
		agreeInShape(t, d, testkit.Script(t, randomScene(t, model, 1)), 40)
	}
	d.Limits.StorageBytes = 1 << 10 // less than the agents, the trail or the grid of any model
	for _, model := range scene.Models() {
		agree(t, d, testkit.Script(t, tenThousand[model]), 6)
	}
	for _, settings := range [][]string{{"trail.blur_radius=1"}, {"trail.blur_radius=3"}, {"world.exclusive=true"}} {
		agree(t, d, testkit.Script(t, slime, append(settings, "world.size=132x70")...), 6)
	}
}

func TestSpecificationMinimumsSuffice(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	d.Limits = device.Minimums
	d.Limits.Groups = 16 // so that a pass of this size takes several dispatches
	for _, model := range scene.Models() {
		agree(t, d, testkit.Script(t, tenThousand[model]), 4)

		_, err := runner.New(gputest.Show(testkit.Script(t, tenThousand[model], "species.agents=3M")), gputest.Options(t, d))
		if testkit.Refused(t, err, "3,000,000 agents need", "this driver allows", "try --agents"); !msg.IsInput(err) {
			t.Errorf("%s: %v is not marked as bad input", model, err)
		}
	}
	_, err := runner.New(gputest.Show(testkit.Script(t, slime, "world.size=1000x1000")), gputest.Options(t, d))
	testkit.Refused(t, err, "this driver allows 65,536", "smaller --size")
}

func TestClosingFreesEveryObject(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	for _, model := range scene.Models() {
		pair, report := run(t, d, testkit.Script(t, tenThousand[model]), 1)
		_, err := pair.Picture(report)
		testkit.OK(t, err)
		if pair.Close(); d.Objects != 0 {
			t.Errorf("%s leaves %d objects", model, d.Objects)
		}
	}
}
