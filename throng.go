// Package throng simulates swarms on the GPU, exactly: the same scene and seed give the same bits
// on every GPU and on the CPU.
//
// This package is the whole of the Go API. The module's other packages serve it and the throng
// command, and their signatures name internal types.
package throng

import (
	"context"
	"errors"
	"image"
	"runtime"
	"sync"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/store"
	"github.com/throng/throng/internal/studio"
)

// Options change how a scene is opened. The zero value simulates it as it is, on the GPU.
type Options struct {
	// Set changes scene keys, each as "KEY=VALUE", as the flag --set does.
	Set []string
	// CPU simulates with the reference in plain Go. Only pictures then need OpenGL.
	CPU bool
	// Warn, if set, is told of what is amiss but not fatal, such as a take whose last line was cut.
	Warn func(message string)
}

// Simulation is a running scene. Its methods may be called from any goroutine.
type Simulation struct {
	lock sync.Mutex
	// calls feeds the goroutine that owns the OpenGL context. It is nil once the simulation is closed.
	calls  chan func()
	studio *studio.Studio
	device *device.Device
}

// Open starts a preset by its name, or a scene file, take, checkpoint or PNG by its path.
func Open(name string, o Options) (*Simulation, error) {
	var changes studio.Changes
	for _, text := range o.Set {
		setting, err := studio.ParseSetting(text)
		if err != nil {
			return nil, err
		}
		changes.Settings = append(changes.Settings, setting)
	}
	source, err := store.Open(name)
	if err != nil {
		return nil, err
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	show, err := studio.Prepare(source, changes, scene.FullHD)
	for _, warning := range source.Script.Warnings {
		o.Warn(warning)
	}
	if err != nil {
		return nil, err
	}

	s := &Simulation{calls: make(chan func())}
	go serve(s.calls)
	if err := s.do(func() error { return s.start(show, o) }); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func serve(calls <-chan func()) {
	runtime.LockOSThread()
	for call := range calls {
		call()
	}
}

func (s *Simulation) start(show *studio.Show, o Options) (err error) {
	if !o.CPU {
		if s.device, err = device.Open(); err != nil {
			return err
		}
	}
	if s.studio, err = studio.New(show, studio.Options{Device: s.device, CPU: o.CPU, Warn: o.Warn}); err != nil {
		return err
	}
	return s.studio.Cue(context.Background())
}

func (s *Simulation) do(work func() error) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.calls == nil {
		return errors.New("the simulation is closed")
	}
	done := make(chan error)
	s.calls <- func() { done <- work() }
	return <-done
}

// prepareToDraw opens a device for a simulation that has run without one.
func (s *Simulation) prepareToDraw() (err error) {
	if s.device == nil {
		s.device, err = device.Open()
		s.studio.Device = s.device
	}
	return err
}

// Step advances by n steps.
func (s *Simulation) Step(n int) error {
	return s.do(func() error { return s.studio.Run(context.Background(), "", int64(n)) })
}

// Set changes a scene key from this step on. The value is TOML, or bare text. A PNG or checkpoint that is saved later remembers the change.
func (s *Simulation) Set(key, value string) error {
	return s.do(func() error { return s.studio.Apply(&scene.Set{Key: key, To: value}) })
}

// Hash identifies the state: it is the same on every back end, and is what throng verify and throng bench print.
func (s *Simulation) Hash() (hash string, err error) {
	err = s.do(func() error {
		state, err := s.studio.Sim().State()
		hash = state.Hash()
		return err
	})
	return hash, err
}

// Image draws the present moment at a size.
func (s *Simulation) Image(width, height int) (picture *image.NRGBA, err error) {
	err = s.do(func() (err error) {
		if err = s.prepareToDraw(); err == nil {
			picture, err = s.studio.Picture(scene.Screen{Width: width, Height: height})
		}
		return err
	})
	return picture, err
}

// Save writes the present moment as a .png, .npy, .csv or .throng file. It replaces a file that exists, once the new one is whole.
func (s *Simulation) Save(path string) error {
	return s.do(func() error {
		err := studio.CheckStill(path, s.studio.Scene(), true)
		if err == nil && store.Extension(path) == ".png" {
			err = s.prepareToDraw()
		}
		if err != nil {
			return err
		}
		return s.studio.Save(path, s.studio.PictureSize())
	})
}

// Close frees the simulation. It may be called more than once.
func (s *Simulation) Close() {
	_ = s.do(func() error { // the only error is that it is closed already
		if s.studio != nil {
			s.studio.Close()
		}
		if s.device != nil {
			s.device.Close()
		}
		close(s.calls)
		s.calls = nil
		return nil
	})
}
