// Package webgpu is the device.Driver for a browser. Its other half is web/src/gpu.ts, which has the shaders translated to WGSL.
// Only this file builds elsewhere, so that a test can see the shaders as a browser would get them.
package webgpu

import (
	"path"

	"github.com/throng/throng/internal/device"
)

// Info has WebGPU's default limits. No device is asked for more, so a scene that plays in one browser fits every other.
var Info = device.Info{
	Version: "WebGPU", Preamble: "#version 450\n",
	Limits: device.Limits{StorageBytes: 128 << 20, Groups: 65535, TextureSide: 8192},
}

// Source is a stage as the translator takes it.
type Source struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

var stageKinds = map[string]string{".comp": "compute", ".vert": "vertex", ".frag": "fragment"}

// SourceOf readies a stage for the translator.
func SourceOf(stage device.Stage) Source {
	s := Source{stageKinds[path.Ext(stage.File)], stage.Text}
	if s.Kind == "vertex" {
		s.Text = Info.Preamble + "#define VERTEX\n" + s.Text[len(Info.Preamble):]
	}
	return s
}
