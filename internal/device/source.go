package device

import (
	"fmt"
	"io/fs"
	"strings"
)

// Defines are the constants that a shader is compiled with. They are numbers and switches, so no text of a user's reaches GLSL.
type Defines string

// With adds an int.
func (d Defines) With(name string, value int) Defines {
	return d + Defines(fmt.Sprintf("#define %s %d\n", name, value))
}

// If adds a bool.
func (d Defines) If(name string, on bool) Defines {
	return d + Defines(fmt.Sprintf("#define %s %t\n", name, on))
}

// List adds the items of an array of uint.
func (d Defines) List(name string, values []uint32) Defines {
	return d + Defines(fmt.Sprintf("#define %s %su\n", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", "u, ")))
}

// expand joins files, with each of their includes in place the first time that it is named.
// It drops the comments, since some drivers refuse any byte outside ASCII even there.
func expand(sources fs.FS, files ...string) (string, error) {
	var text strings.Builder
	seen := map[string]bool{}
	var add func(file string) error
	add = func(file string) error {
		if seen[file] {
			return nil
		}
		seen[file] = true
		content, err := fs.ReadFile(sources, file)
		for line := range strings.Lines(string(content)) {
			code, _, _ := strings.Cut(line, "//")
			code = strings.TrimRight(code, " \t\r\n")
			if name, ok := strings.CutPrefix(code, "#include "); ok && err == nil {
				err = add(strings.Trim(name, `"`))
			} else if start, continues := strings.CutSuffix(code, `\`); continues {
				text.WriteString(start) // not every driver joins lines itself
			} else {
				text.WriteString(code + "\n")
			}
		}
		return err
	}
	for _, file := range files {
		if err := add(file); err != nil {
			return "", err
		}
	}
	return text.String(), nil
}
