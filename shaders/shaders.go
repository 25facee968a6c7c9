// Package shaders embeds the GLSL: a pass to a file, a folder to a model, and shared code in lib.
//
// Programs reach it through package throng.
package shaders

import "embed"

// Files holds every shader. A file may name others with #include "path", from this folder.
//
//go:embed */*
var Files embed.FS
