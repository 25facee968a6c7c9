package device

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Shader names a program. The device compiles it when it is first used, and keeps it.
type Shader struct {
	vertex, file string
	defines      Defines
	few          bool
}

// Compute names a compute shader.
func Compute(file string, defines Defines) Shader { return Shader{file: file, defines: defines} }

// Graphics names a vertex and a fragment shader.
func Graphics(vertex, fragment string, defines Defines) Shader {
	return Shader{vertex: vertex, file: fragment, defines: defines}
}

// With returns the shader with one more constant.
func (s Shader) With(name string, value int) Shader {
	s.defines = s.defines.With(name, value)
	return s
}

// For returns the shader for a long pass that always has so many items. A software renderer runs the idle invocations of a group too, so a few get small groups.
func (s Shader) For(items int) Shader {
	s.few = items <= 1024
	return s
}

func (s Shader) files() []string {
	if s.vertex == "" {
		return []string{s.file}
	}
	return []string{s.vertex, s.file}
}

type programKey struct {
	shader Shader
	shape  Shape
}

// program is a shader's text and slots, and what the driver has built of them for each choice of forms.
type program struct {
	name   string
	stages []Stage
	slots  []slot
	built  map[[MaxBuffers]*form]DriverProgram
	err    error // once set, it is never tried again
}

// prepare finds or builds the program for a pass, and fills d.resources with what it binds.
func (d *Device) prepare(shader Shader, bindings []Binding) (p *program, built DriverProgram, ok bool) {
	key := programKey{shader, d.Shape}
	if p = d.programs[key]; p == nil {
		p = d.read(shader)
		d.programs[key] = p
	}
	err := p.err
	if err == nil {
		built, err = d.bind(shader, p, bindings)
	}
	if err != nil {
		d.fail(fmt.Errorf("%s cannot run %s: %w", d.Renderer, strings.Join(shader.files(), " and "), err))
	}
	return p, built, err == nil
}

func (d *Device) read(shader Shader) *program {
	name := path.Base(shader.file)
	p := &program{name: strings.TrimSuffix(name, path.Ext(name)), built: map[[MaxBuffers]*form]DriverProgram{}}
	for _, file := range shader.files() {
		text, err := expand(d.Sources, "lib/buffers.glsl", file)
		if err != nil {
			return &program{err: err}
		}
		p.stages = append(p.stages, Stage{file, text})
		for line := range strings.Lines(text) {
			if parts := declaration.FindStringSubmatch(line); parts != nil {
				if s := (slot{name: parts[3], access: access(parts[1]), element: parts[2]}); !slices.Contains(p.slots, s) {
					p.slots = append(p.slots, s)
				}
			}
		}
	}
	slices.SortStableFunc(p.slots, func(a, b slot) int { return a.rank() - b.rank() })
	if len(p.slots) > MaxBuffers && p.slots[MaxBuffers].isBuffer() {
		p.err = fmt.Errorf("it declares more than %d buffers", MaxBuffers)
	}
	return p
}

func (d *Device) bind(shader Shader, p *program, bindings []Binding) (DriverProgram, error) {
	var forms [MaxBuffers]*form
	d.resources = d.resources[:0]
	for i, s := range p.slots {
		b, err := s.match(bindings)
		if err != nil {
			return 0, err
		}
		var f *form
		if s.isBuffer() {
			f = d.formOf(s, b.buffer)
			forms[i] = f
		}
		d.resources = append(d.resources, s.resource(b, f))
	}
	if len(bindings) > len(p.slots) {
		return 0, fmt.Errorf("it declares only %v, and the pass binds more", p.slots)
	}
	built, found := p.built[forms]
	if !found {
		built, p.err = d.build(shader, p, forms)
		p.built[forms] = built
	}
	return built, p.err
}

func (d *Device) build(shader Shader, p *program, forms [MaxBuffers]*form) (DriverProgram, error) {
	software := 0
	if d.Shape == ForSoftware {
		software = 1
	}
	head := d.Preamble + string(shader.defines.With("SOFTWARE", software).With("GROUP", d.groupOf(shader)))
	for i, s := range p.slots {
		if s.isBuffer() {
			head += s.define(i, forms[i])
		} else {
			head += s.define(i, nil)
		}
	}
	stages := slices.Clone(p.stages)
	for i := range stages {
		stages[i].Text = head + stages[i].Text
	}
	if d.OnCompile != nil {
		d.OnCompile(stages)
	}
	return d.driver.NewProgram(stages)
}
