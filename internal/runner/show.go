package runner

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/gpu"
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

// Show is a source that is ready to play.
type Show struct {
	*files.Source
	// later changes the scene once a PNG or a checkpoint has reached its step.
	later Changes
	needs []player.Need
}

// Fits refuses a show whose events lead to more than a device can hold.
func (s *Show) Fits(d *device.Device) error {
	for _, need := range s.needs {
		if err := gpu.Fit(d, need.Layout); err != nil {
			return s.Script.ErrorAt(need.Line, err)
		}
	}
	return nil
}

// Digest is a short name for all that decides how the show plays and looks, with the contents of its files.
func (s *Show) Digest() string {
	sum := sha256.New()
	_ = s.Script.Write(sum) // a hash takes everything
	_, _ = fmt.Fprint(sum, s.IsMoment, s.later)
	return hex.EncodeToString(sum.Sum(nil)[:6])
}

// Opening returns the scene as it is once Seek is over.
func (s *Show) Opening() *scene.Scene {
	opening := player.SceneAt(s.Script, s.Step).Clone()
	_ = s.later.applyTo(opening) // Prepare has tried them
	return opening
}

// Reseeded returns the show with a seed that is higher by some amount.
func (s *Show) Reseeded(by int64) *Show {
	if by == 0 {
		return s
	}
	script := s.Script.Clone()
	script.Scene.Seed += by
	script.ForgetHashes()
	return &Show{Source: &files.Source{Script: script}}
}

// Prepare applies the changes and resolves the script. On a PNG or a checkpoint they take effect at its step.
func Prepare(source *files.Source, c Changes, screen scene.Screen) (*Show, error) {
	show, script := &Show{Source: source}, source.Script
	if _, mark := script.End(); mark != nil && slices.ContainsFunc(c.Settings, func(s Setting) bool { return strings.EqualFold(s.Key, "view.scale") }) {
		mark.Picture = nil // or the stored size would win
	}
	if source.IsMoment {
		if c.Scale != 0 || c.Random {
			return nil, msg.Inputf("%s is a moment that --scale and --random would lose; for a larger picture of it, use --output-size", script.Name)
		}
		show.later = c
	} else if err := c.apply(script, screen); err != nil {
		return nil, msg.Input(err)
	}
	load := source.Load
	if load == nil {
		load = files.Load
	}
	if err := player.Resolve(script, screen, load); err != nil {
		return nil, err
	}
	if !source.IsMoment {
		for _, warning := range script.Scene.Warnings() {
			script.Warnings = append(script.Warnings, script.Name+": "+warning)
		}
		var err error
		show.needs, err = player.Rehearse(script)
		return show, err
	}
	// Try the changes now, since the step may be a long run away.
	return show, c.applyTo(player.SceneAt(script, source.Step).Clone())
}

// Miniature prepares a preset at a size that can be checked in a moment.
func Miniature(preset string, c Changes) (*Show, error) {
	script, err := scene.Preset(preset)
	if err == nil {
		err = script.Shrink()
	}
	if err != nil {
		return nil, err
	}
	return Prepare(&files.Source{Script: script}, c, scene.FullHD)
}

// Remaining is the steps that a command does when none are asked for: the rest of a take or a timeline,
// none for a moment, and otherwise the command's own default.
func (s *Show) Remaining(otherwise int64) int64 {
	switch length := s.Script.Length(); {
	case s.IsMoment:
		return 0
	case length > 0:
		return length
	default:
		return otherwise
	}
}
