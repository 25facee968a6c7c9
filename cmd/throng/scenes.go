package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/scene"
)

func scenesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "scenes [NAME]", Short: "List the presets, or print one as commented TOML",
		Args: atMost(1), ValidArgsFunction: completePresets,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listPresets()
			}
			return printPreset(args[0])
		},
	}
}

func listPresets() error {
	text := ""
	for _, p := range scene.Presets() {
		script, err := scene.Preset(p.Name)
		if err != nil {
			return err
		}
		text += fmt.Sprintf("%-14s %-9s %s\n", p.Name, script.Scene.Model, p.Summary)
	}
	return result("%s", text)
}

func printPreset(name string) error {
	p, err := scene.FindPreset(name)
	if err != nil {
		return err
	}
	script, err := scene.Preset(name)
	if err != nil {
		return err
	}
	return result("# %s\n%s", p.Summary, script.Commented())
}
