package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

// Setting is a key and its value, and how the user asked for it.
type Setting struct{ Flag, Key, Value string }

// ParseSetting reads KEY=VALUE.
func ParseSetting(text string) (Setting, error) {
	key, value, found := strings.Cut(text, "=")
	if !found {
		return Setting{}, msg.Inputf("--set %s: write it as KEY=VALUE, such as trail.keep=0.95", text)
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
			return msg.Inputf("%s: the plan sets the floor's size; change the plan, or an image's world.metres_per_pixel", setting.Flag)
		}
		if err := s.Set(setting.Key, setting.Value); err != nil {
			return msg.Inputf("%s: %w", setting.Flag, err)
		}
	}
	if c.Agents != 0 {
		if err := s.SetAgents(c.Agents); err != nil {
			return msg.Inputf("--agents: %w", err)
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
			return msg.Inputf("--agents: %w", err)
		}
		for i, sp := range shared.Species {
			settings = append(settings, Setting{"--agents", fmt.Sprintf("species.%d.agents", i+1), fmt.Sprint(sp.Agents)})
		}
	}
	for _, setting := range settings {
		if err := p.Apply(&scene.Set{Key: setting.Key, To: toml.ParseValue(setting.Value)}); err != nil {
			return fmt.Errorf("%s: %w", setting.Flag, err)
		}
	}
	return nil
}
