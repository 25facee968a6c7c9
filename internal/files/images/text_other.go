//go:build !js

package images

import "github.com/throng/throng/internal/scene"

func setInSystemFonts(text string) (*scene.Grid, error) { return setShaped(text, "") }
