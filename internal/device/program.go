package device

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// Defines are the constants that a shader is compiled with. They are integers, so no text of a user's reaches GLSL.
type Defines string

// With adds a constant.
func (d Defines) With(name string, value int) Defines {
	return d + Defines(fmt.Sprintf("#define %s %d\n", name, value))
}

// List adds a constant that fills an array of uint.
func (d Defines) List(name string, values []uint32) Defines {
	return d + Defines(fmt.Sprintf("#define %s %su\n", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", "u, ")))
}

// If adds a constant that is 1 or 0.
func (d Defines) If(name string, on bool) Defines {
	if on {
		return d.With(name, 1)
	}
	return d.With(name, 0)
}

// Program is a linked shader program. The device owns it.
type Program struct {
	name  string
	id    uint32
	span  int32 // the location of that uniform
	group int
}

// Compute returns the program for a compute shader. If it cannot be built, it does nothing and Err says why.
func (d *Device) Compute(file string, defines Defines) *Program {
	const group = 128
	p := d.program(defines.With("GROUP", group), file)
	p.group = group
	return p
}

// Graphics returns the program for a vertex and a fragment shader.
func (d *Device) Graphics(vertex, fragment string, defines Defines) *Program {
	return d.program(defines, vertex, fragment)
}

var stages = map[string]uint32{".comp": gl.COMPUTE_SHADER, ".vert": gl.VERTEX_SHADER, ".frag": gl.FRAGMENT_SHADER}

func (d *Device) program(defines Defines, files ...string) *Program {
	defines = defines.If("SOFTWARE", d.Software)
	key := strings.Join(files, "\n") + string(defines)
	if p, ok := d.programs[key]; ok {
		return p
	}
	last := path.Base(files[len(files)-1])
	p := &Program{name: strings.TrimSuffix(last, path.Ext(last))}
	id, err := d.link(defines, files)
	if err != nil {
		d.fail(fmt.Errorf("%s cannot build %s: %w", d.Renderer, strings.Join(files, " and "), err))
		return p
	}
	p.id, p.span = id, gl.GetUniformLocation(id, gl.Str("span\x00"))
	d.programs[key] = p
	return p
}

func (d *Device) link(defines Defines, files []string) (uint32, error) {
	program := gl.CreateProgram()
	var logs string
	for _, file := range files {
		source, err := d.source(file, defines)
		if err != nil {
			return 0, err
		}
		shader := gl.CreateShader(stages[path.Ext(file)])
		text, free := gl.Strs(source + "\x00")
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
		return 0, fmt.Errorf("%s", strings.TrimSpace(logs+infoLog(program, gl.GetProgramInfoLog)))
	}
	return program, nil
}

func infoLog(object uint32, get func(uint32, int32, *int32, *uint8)) string {
	var length int32
	log := make([]byte, 4096)
	get(object, int32(len(log)), &length, &log[0])
	return string(log[:length])
}

// source puts the version and the constants before a shader, and expands each of its includes once.
func (d *Device) source(file string, defines Defines) (string, error) {
	var text strings.Builder
	text.WriteString("#version 430 core\n" + string(defines))
	seen := map[string]bool{}
	var expand func(file string) error
	expand = func(file string) error {
		if seen[file] {
			return nil
		}
		seen[file] = true
		content, err := fs.ReadFile(d.Sources, file)
		for line := range strings.Lines(string(content)) {
			if name, ok := strings.CutPrefix(line, "#include "); ok && err == nil {
				err = expand(strings.Trim(name, "\"\r\n"))
			} else if code, _, commented := strings.Cut(line, "//"); commented {
				// Some drivers refuse any byte outside ASCII, even in a comment.
				text.WriteString(code + "\n")
			} else {
				text.WriteString(line)
			}
		}
		return err
	}
	err := expand(file)
	if err == nil && d.OnSource != nil {
		d.OnSource(file, text.String())
	}
	return text.String(), err
}
