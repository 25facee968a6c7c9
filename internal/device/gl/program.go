//go:build cgo && (linux || windows)

package gl

import (
	"errors"
	"path"
	"strings"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/device"
)

var stageKinds = map[string]uint32{".comp": gl.COMPUTE_SHADER, ".vert": gl.VERTEX_SHADER, ".frag": gl.FRAGMENT_SHADER}

func (d *driver) NewProgram(stages []device.Stage) (device.DriverProgram, error) {
	program, logs := gl.CreateProgram(), ""
	for _, stage := range stages {
		shader := gl.CreateShader(stageKinds[path.Ext(stage.File)])
		text, free := gl.Strs(stage.Text + d.zink.spareBlock() + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		logs += infoLog(shader, gl.GetShaderInfoLog)
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(program)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		defer gl.DeleteProgram(program)
		return 0, errors.New(strings.TrimSpace(logs + infoLog(program, gl.GetProgramInfoLog)))
	}
	d.spans[device.DriverProgram(program)] = gl.GetUniformLocation(program, gl.Str("span\x00"))
	return device.DriverProgram(program), nil
}

func infoLog(object uint32, get func(uint32, int32, *int32, *uint8)) string {
	var length int32
	log := make([]byte, 4096)
	get(object, int32(len(log)), &length, &log[0])
	return string(log[:length])
}
