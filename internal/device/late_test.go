package device_test

import (
	"slices"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

type (
	// lateDriver's readings are ready only once the test has moved its clock on by the delay, and fill their words only in Wait.
	lateDriver struct {
		device.Driver
		clock, delay int
		// early counts the waits for a reading that was not ready.
		reads, starts, waits, early int
	}
	lateBuffer struct {
		device.DriverBuffer
		driver *lateDriver
	}
	lateReading struct {
		driver        *lateDriver
		due           int
		copied, words []uint32
	}
)

func lateDevice(t *testing.T, delay int) (*device.Device, *lateDriver) {
	t.Helper()
	d, late := gputest.Device(t), &lateDriver{delay: delay}
	d.Wrap(func(own device.Driver) device.Driver {
		late.Driver = own
		return late
	})
	return d, late
}

func (d *lateDriver) NewBuffer(words int) device.DriverBuffer {
	return lateBuffer{d.Driver.NewBuffer(words), d}
}

func (d *lateDriver) Dispatch(p device.DriverProgram, groups, first, end int, resources []device.Resource) {
	d.Driver.Dispatch(p, groups, first, end, unwrapped(resources))
}

func (d *lateDriver) Draw(p device.DriverProgram, target device.DriverTarget, call device.Call, resources []device.Resource) {
	d.Driver.Draw(p, target, call, unwrapped(resources))
}

func unwrapped(resources []device.Resource) []device.Resource {
	resources = slices.Clone(resources)
	for i := range resources {
		if b, ok := resources[i].Buffer.(lateBuffer); ok {
			resources[i].Buffer = b.DriverBuffer
		}
	}
	return resources
}

func (b lateBuffer) CopyFrom(source device.DriverBuffer) {
	b.DriverBuffer.CopyFrom(source.(lateBuffer).DriverBuffer)
}

func (b lateBuffer) Read(word int, words []uint32) {
	b.driver.reads++
	b.DriverBuffer.Read(word, words)
}

func (b lateBuffer) StartRead(word int, words []uint32) device.Reading {
	b.driver.starts++
	r := &lateReading{b.driver, b.driver.clock + b.driver.delay, make([]uint32, len(words)), words}
	b.DriverBuffer.StartRead(word, r.copied).Wait()
	return r
}

func (r *lateReading) Ready() bool { return r.driver.clock >= r.due }

func (r *lateReading) Wait() {
	if r.driver.waits++; !r.Ready() {
		r.driver.early++
	}
	copy(r.words, r.copied)
}

func TestReadingIsOfTheBufferAsItWas(t *testing.T) {
	b, words := gputest.Device(t).NewBuffer(4), make([]uint32, 2)
	device.Write(b, 0, []uint32{1, 2, 3, 4})
	reading := b.StartRead(1, words)
	b.Clear()
	b.Close()
	for range 2 {
		if reading.Wait(); !reading.Ready() || !slices.Equal(words, []uint32{2, 3}) {
			t.Errorf("the words are %v", words)
		}
	}
}

const queues = `model = "crowd"
world.size = [8, 5]
species = [{ agents = 20, route = "quickest", exits = [1] }, { agents = 20, route = "quickest" }]
exit = [{ at = [8, 2], size = [0.4, 1] }, { at = [0, 2], size = [0.4, 1] }]
slow = [{ at = [4, 2.5], size = [4, 5], speed = 0.4 }]`

// Each action comes while the first survey is on its way.
func TestNoStepWaitsForAYoungSurvey(t *testing.T) {
	const between = scene.CrowdSteps + rules.SurveyLag/2
	eraser := &scene.Paint{Pigment: scene.Eraser, Stroke: scene.Stroke{From: []float64{4, 0}, To: []float64{4, 5}, Radius: 1.5}}
	for name, c := range map[string]struct {
		actions       map[int]scene.Action
		starts, waits int
	}{
		"nothing": {nil, 2, 2},
		"tune":    {map[int]scene.Action{between: &scene.Set{Key: "species.desired_speed", To: toml.Number(0.7)}}, 2, 2},
		"eraser":  {map[int]scene.Action{between: eraser}, 2, 2},
		"freeze":  {map[int]scene.Action{between: &scene.Freeze{On: true}, between + 30: &scene.Freeze{}}, 2, 2},
		"restart": {map[int]scene.Action{between: &scene.Restart{}}, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			d, late := lateDevice(t, rules.SurveyLag)
			gpu, cpu := gputest.Start(t, d, testkit.Script(t, queues), 0), testkit.Play(t, queues)
			for ; late.clock < 270; late.clock++ {
				if action := c.actions[late.clock]; action != nil {
					testkit.OK(t, gpu.Apply(action))
					testkit.OK(t, cpu.Apply(action))
				}
				testkit.OK(t, gpu.Advance())
				cpu.Steps(1)
			}
			if late.reads > 0 || late.early > 0 || late.starts != c.starts || late.waits != c.waits {
				t.Errorf("the driver has %+v", *late)
			}
			sameState(t, gpu.Sim(), cpu)
		})
	}
}

func sameState(t *testing.T, gpu rules.Sim, cpu testkit.Run) rules.State {
	t.Helper()
	state, err := gpu.State()
	if testkit.OK(t, err); state.Hash() != cpu.State().Hash() {
		t.Errorf("at step %d the back ends differ", cpu.Step())
	}
	return state
}

func TestStateHasTheSurveyThatIsOnItsWay(t *testing.T) {
	d, _ := lateDevice(t, rules.SurveyLag)
	gpu, cpu := gputest.Start(t, d, testkit.Script(t, queues), 0), testkit.Play(t, queues)
	both := func(steps int) {
		testkit.OK(t, gpu.Run(t.Context(), "", int64(steps)))
		cpu.Steps(steps)
	}
	both(scene.CrowdSteps + rules.SurveyLag/2)
	sameState(t, gpu.Sim(), cpu)
	both(scene.CrowdSteps)
	gpu.Sim().Load(sameState(t, gpu.Sim(), cpu))
	both(scene.CrowdSteps)
	// A state that is loaded replaces the survey too.
	other := cpu.State()
	clear(other.Cells[rules.CrowdingWord:])
	gpu.Sim().Load(other)
	cpu.Sim().Load(other)
	both(rules.SurveyLag)
	sameState(t, gpu.Sim(), cpu)
}

func TestShotNeverWaits(t *testing.T) {
	d, late := lateDevice(t, 0)
	s := gputest.Start(t, d, testkit.Script(t, "model = 'boids'\nworld.size = [100, 100, 100]\nview.follow = 1\nspecies = [{ agents = 50, spawn = 'disc' }]"), 0)
	painter, target := draw.New(d), d.NewTarget(32, 18, device.Bytes)
	next := func(p *draw.Painter) view.Shot {
		p.Draw(target, &draw.Frame{State: s.Sim().(draw.Sim).Buffers(), Rules: s.Rules(), Scene: s.Scene()})
		return p.Shot()
	}
	still, prompt := view.Still, draw.New(d)
	var shots []view.Shot
	for ; late.clock < 10; late.clock++ {
		testkit.OK(t, s.Advance())
		late.delay = 0
		if shots = append(shots, next(prompt)); shots[late.clock] == still || slices.Index(shots, shots[late.clock]) != late.clock {
			t.Fatalf("with prompt readings the shots are %v", shots)
		}
		late.delay = 3
		want := still
		if late.clock >= 3 {
			want = shots[late.clock/3*3-3]
		}
		if got := next(painter); got != want {
			t.Errorf("shot %d is %v, want %v", late.clock, got, want)
		}
	}
	if late.reads > 0 || late.early > 0 || late.starts != 10+4 {
		t.Errorf("the driver has %+v", *late)
	}
	// A camera that has been still forgets the shots from before.
	late.clock += 3
	for _, follow := range []float64{0, 1} {
		testkit.OK(t, s.Apply(&scene.Set{Key: "view.follow", To: toml.Number(follow)}))
		if got := next(painter); got != still {
			t.Errorf("with view.follow = %g the shot is %v", follow, got)
		}
	}
}
