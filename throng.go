// Package throng simulates swarms on the GPU, exactly: the same scene and seed give the same bits
// on every GPU and on the CPU.
//
// Built without cgo, or for a system that has no OpenGL 4.3, it simulates on the CPU. Only pictures,
// films and [Verify] then fail, with [ErrNoDevice].
//
// This package is the whole of the Go API. The module's other packages serve it and the throng
// command, and their signatures name internal types.
package throng

import (
	"bytes"
	"context"
	"errors"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sound"
)

// The kinds of error that a program may want to tell apart, with [errors.Is].
// The error itself names the cause and the cure.
var (
	// ErrInput is a mistake in a scene, a file or an argument. A simulation goes on as it was before the call.
	ErrInput = msg.ErrInput
	// ErrNoDevice means that the work needs OpenGL, which this build or this machine lacks.
	ErrNoDevice = device.ErrUnavailable
	// ErrDeviceLost means that the GPU was reset or removed. Every later call that needs it fails too, so close the simulation.
	ErrDeviceLost = device.ErrLost
	// ErrClosed comes from a simulation after its Close.
	ErrClosed = errors.New("the simulation is closed")
)

// Options change how a scene is opened. The zero value simulates it as it is, on the GPU.
type Options struct {
	// Set changes scene keys, each as "KEY=VALUE", as the flag --set does.
	Set []string
	// CPU simulates with the reference in plain Go. Only pictures then need OpenGL.
	CPU bool
	// GPU chooses one by its number, from 1, as the flag --gpu does. Zero is the fastest.
	GPU int
	// Audio is a sound file that drives the scene and goes into its films, as the flag --audio has it. It needs ffmpeg.
	Audio string
	// Warn, if set, is told of what is amiss but not fatal, such as a take whose last line was cut.
	// It runs on the goroutine whose call caused the warning, just before that call returns.
	Warn func(message string)
}

// Simulation is a running scene. Its methods may be called from any goroutine, and run one at a time.
type Simulation struct {
	thread *thread
	run    *runner.Runner
	song   *sound.Song
}

// Open starts a preset by its name, or a scene file, take, checkpoint or PNG by its path.
func Open(name string, o Options) (*Simulation, error) {
	source, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	return start(source, o)
}

// Parse starts the text of a scene file or a take. Any files that it names are relative to the working directory.
func Parse(text []byte, o Options) (*Simulation, error) {
	script, err := files.ReadScript(bytes.NewReader(text), "scene", ".")
	if err != nil {
		return nil, err
	}
	return start(&files.Source{Script: script}, o)
}

func prepare(source *files.Source, o Options) (*runner.Show, error) {
	var changes runner.Changes
	for _, text := range o.Set {
		setting, err := runner.ParseSetting(text)
		if err != nil {
			return nil, err
		}
		changes.Settings = append(changes.Settings, setting)
	}
	show, err := runner.Prepare(source, changes, scene.FullHD)
	for _, warning := range source.Script.Warnings {
		o.warn(warning)
	}
	return show, err
}

func (o Options) warn(message string) {
	if o.Warn != nil {
		o.Warn(message)
	}
}

func start(source *files.Source, o Options) (*Simulation, error) {
	show, err := prepare(source, o)
	if err != nil {
		return nil, err
	}
	s := &Simulation{thread: newThread(o)}
	err = s.do(func() (err error) {
		where := runner.Options{CPU: o.CPU || !gl.Built, Warn: s.thread.keepWarning}
		if o.Audio != "" {
			if s.song, err = sound.Open(context.Background(), o.Audio); err != nil {
				return err
			}
		}
		if where.Song = s.song; !where.CPU {
			if where.Device, err = s.thread.device(); err != nil {
				return err
			}
		}
		if s.run, err = runner.New(show, where); err != nil {
			return err
		}
		return s.run.Seek(context.Background())
	})
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Simulation) do(work func() error) error { return s.thread.do(context.Background(), work) }

// Close frees the simulation, once any call in progress has returned. It may be called more than once.
func (s *Simulation) Close() {
	s.thread.close(func() {
		if s.run != nil {
			s.run.Close()
		}
		if s.song != nil {
			s.song.Close()
		}
	})
}
