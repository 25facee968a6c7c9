package studio

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/player"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/store"
)

// Setting is a key and its value, and how the user asked for it.
type Setting struct{ Flag, Key, Value string }

// ParseSetting reads KEY=VALUE.
func ParseSetting(text string) (Setting, error) {
	key, value, found := strings.Cut(text, "=")
	if !found {
		return Setting{}, fault.Inputf("--set %s: write it as KEY=VALUE, such as trail.keep=0.95", text)
	}
	return Setting{"--set " + text, strings.TrimSpace(key), strings.TrimSpace(value)}, nil
}

// Changes are what the command line does to a scene.
type Changes struct {
	Settings []Setting
	Scale    float64 // zero leaves it
	Agents   int64   // zero leaves it
	Random   bool
}

// Show is a source that is ready to play.
type Show struct {
	*store.Source
	// later changes the scene once a PNG or a checkpoint has reached its step.
	later Changes
}

// Reseeded returns the show with a seed that is higher by some amount.
func (s *Show) Reseeded(by int64) *Show {
	if by == 0 {
		return s
	}
	script := &scene.Script{Name: s.Script.Name, Scene: s.Script.Scene.Clone(), Events: slices.Clone(s.Script.Events)}
	script.Scene.Seed += by
	script.ForgetHashes()
	return &Show{Source: &store.Source{Script: script}}
}

// Prepare applies the changes and resolves the script. On a PNG or a checkpoint they take effect at its step.
func Prepare(source *store.Source, c Changes, screen scene.Screen) (*Show, error) {
	show, script := &Show{Source: source}, source.Script
	if _, mark := script.End(); mark != nil && slices.ContainsFunc(c.Settings, func(s Setting) bool { return strings.EqualFold(s.Key, "view.scale") }) {
		mark.Picture = nil // or the stored size would win
	}
	if source.Moment {
		if c.Scale != 0 || c.Random {
			return nil, fault.Inputf("%s is a moment that --scale and --random would lose; for a larger picture of it, use --output-size", script.Name)
		}
		show.later = c
	} else if err := c.apply(script, screen); err != nil {
		return nil, fault.Input(err)
	}
	if err := player.Resolve(script, screen); err != nil {
		return nil, err
	}
	if !source.Moment {
		for _, stray := range script.Scene.Strays() {
			script.Warnings = append(script.Warnings, script.Name+": "+stray)
		}
		return show, nil
	}
	// Try the changes now, since the step may be a long run away.
	return show, c.applyTo(player.SceneAt(script, source.Step).Clone())
}

func (c Changes) apply(script *scene.Script, screen scene.Screen) error {
	s := script.Scene
	if c.Random {
		for _, setting := range c.Settings {
			if setting.Key == "seed" {
				_ = s.Set(setting.Key, setting.Value) // applyTo reports a bad one
			}
		}
		s = scene.Random(s.Model, s.Seed)
		script.Scene, script.Events = s, nil
	}
	s.Fit(screen)
	changed := c.Scale != 0 && c.Scale != 1
	for i, target := range script.Scenes() {
		if target.Model != s.Model {
			continue
		}
		before, own := target.Clone(), c
		if i > 0 {
			own = c.suiting(target)
		}
		if err := own.applyTo(target); err != nil {
			return err
		}
		changed = changed || !target.SameRules(before)
	}
	if changed {
		script.ForgetHashes()
	}
	if s.Fit(screen); c.Scale != 0 {
		if err := script.Scale(c.Scale); err != nil {
			return fmt.Errorf("--scale: %w", err)
		}
	}
	return nil
}

// suiting leaves out the settings of keys that a scene does not have.
func (c Changes) suiting(s *scene.Scene) Changes {
	c.Settings = slices.DeleteFunc(slices.Clone(c.Settings), func(setting Setting) bool {
		_, err := s.Find(setting.Key)
		return err != nil
	})
	return c
}

func (c Changes) applyTo(s *scene.Scene) error {
	for _, setting := range c.Settings {
		if setting.Key == "world.size" && s.World.Plan != "" {
			return fault.Inputf("%s: the plan sets the floor's size; change world.metres_per_pixel", setting.Flag)
		}
		if err := s.Set(setting.Key, setting.Value); err != nil {
			return fault.Inputf("%s: %w", setting.Flag, err)
		}
	}
	if c.Agents != 0 {
		if err := s.SetAgents(c.Agents); err != nil {
			return fault.Inputf("--agents: %w", err)
		}
	}
	return nil
}

// play makes the changes as events.
func (c Changes) play(p *player.Player) error {
	settings := slices.Clone(c.Settings)
	if c.Agents != 0 {
		shared := p.Scene().Clone()
		if err := shared.SetAgents(c.Agents); err != nil {
			return fault.Inputf("--agents: %w", err)
		}
		for i, sp := range shared.Species {
			settings = append(settings, Setting{"--agents", fmt.Sprintf("species.%d.agents", i+1), fmt.Sprint(sp.Agents)})
		}
	}
	for _, setting := range settings {
		if err := p.Apply(&scene.Set{Key: setting.Key, To: setting.Value}); err != nil {
			return fmt.Errorf("%s: %w", setting.Flag, err)
		}
	}
	return nil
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
	return Prepare(&store.Source{Script: script}, c, scene.FullHD)
}
