package design

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

const module = "github.com/throng/throng/"

var root = os.DirFS("../..")

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(root, name)
	testkit.OK(t, err)
	return string(text)
}

// sources lists the files whose names match a pattern.
func sources(t *testing.T, pattern string) (names []string) {
	t.Helper()
	matches := regexp.MustCompile(pattern).MatchString
	testkit.OK(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if (name == ".git" || path.Base(name) == "testdata" || path.Base(name) == "node_modules") && entry.IsDir() { // in a worktree, .git is a file
			return fs.SkipDir
		}
		if matches(name) {
			names = append(names, name)
		}
		return err
	}))
	if len(names) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return names
}

const shaderFiles = `^shaders/.*\.(glsl|comp|vert|frag)$`

func TestArchitecturePageNamesEveryPackage(t *testing.T) {
	page := read(t, "docs/architecture.md")
	for _, name := range sources(t, `/.*\.go$`) {
		if dir := strings.TrimPrefix(path.Dir(name), "internal/"); !strings.Contains(page, "| `"+dir+"` |") {
			t.Fatalf("docs/architecture.md has no row for `%s`", dir)
		}
	}
}

func TestImportsFollowTheFlowOfData(t *testing.T) {
	rules := []struct{ files, imports, because string }{
		{`^internal/(scene|sim)/`, `^(os|net|internal/(device|picture|runner|live|study).*|internal/files(/(csv|images|output|video))?)$`,
			"the scene and the simulation open no files and draw nothing"},
		{`^cpuref/`, `^(gpu|internal/(device|picture|files).*)$`, "the reference is plain Go"},
		{`^internal/device/`, `^(gpu|internal/(scene|sim|picture|files|runner|live).*)$`, "the device knows no model"},
		{`^(gpu|internal/(picture|runner|files|study/(bench|evacuate|verify)))/`, `^(C|github.com/go-gl/(gl|glfw)/.*|internal/(device/(gl|webgpu)|live.*))$`,
			"OpenGL stands behind device.Driver, and the window behind window.Window"},
	}
	for _, rule := range rules {
		forbidden := regexp.MustCompile(rule.imports)
		for _, name := range sources(t, rule.files+`.*\.go$`) {
			file, err := parser.ParseFile(token.NewFileSet(), name, read(t, name), parser.ImportsOnly)
			testkit.OK(t, err)
			for _, spec := range file.Imports {
				if imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), module); forbidden.MatchString(imported) && !strings.HasSuffix(name, "_test.go") {
					t.Errorf("%s imports %s, but %s", name, imported, rule.because)
				}
			}
		}
	}
}

func TestTwinsHaveTheSameFunctionsInTheSameOrder(t *testing.T) {
	functions := func(pattern, source string) (names []string) {
		for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1) {
			names = append(names, strings.ToLower(found[1]))
		}
		return names
	}
	rules := sources(t, `^shaders/.*/(rule|response|character|drift|area|trail|exclusion|steering|admit|sense|growth)\.glsl$`)
	for _, name := range rules {
		shader, twin := read(t, name), "cpuref/internal/"+strings.TrimSuffix(strings.TrimPrefix(name, "shaders/"), "glsl")+"go"
		inGLSL, inGo := functions(`(?m)^\w+ (\w+)\(`, shader), functions(`(?m)^func (?:\(.*?\) )?(\w+)`, read(t, twin))
		if len(inGo) == 0 || !slices.Equal(inGLSL, inGo) {
			t.Errorf("%s has %v, and %s has %v", name, inGLSL, twin, inGo)
		}
		if tuning := regexp.MustCompile(`SOFTWARE|#if`).FindString(shader); tuning != "" {
			t.Errorf("%s has %s, but a rule has no tuning in it", name, tuning)
		}
	}
}

func TestShadersReachBuffersOnlyThroughTheLibrary(t *testing.T) {
	direct := regexp.MustCompile(`\b(binding|buffer|u?(sampler|image)(Buffer|2D)|texelFetch|texture|textureLod|image(Load|Store|Atomic\w+)|atomic[A-Z]\w+)\b`)
	for _, name := range sources(t, shaderFiles) {
		for line := range strings.Lines(read(t, name)) {
			if code, _, _ := strings.Cut(line, "//"); name != "shaders/lib/buffers.glsl" && direct.MatchString(code) {
				t.Errorf("%s goes round lib/buffers.glsl: %s", name, code)
			}
		}
	}
}

// Go binds a shift as tightly as a product, and GLSL more loosely than a sum. With brackets, a line means the same in both.
func TestShiftsAreBracketed(t *testing.T) {
	if len(bareShifts("x = a + b >> c; y = a << 2 | b")) != 2 || len(bareShifts("x = f(-a >> (b + 1), c * d) < e << 1")) != 0 {
		t.Fatal("the check itself is wrong")
	}
	for _, name := range sources(t, shaderFiles+`|\.go$`) {
		for _, line := range bareShifts(read(t, name)) {
			t.Errorf("%s:%d: a shift shares its brackets with another operator", name, line)
		}
	}
}

// bareShifts returns the lines on which a shift meets other arithmetic. Go's scanner reads GLSL's operators too.
func bareShifts(source string) (lines []int) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, 0)
	last := []token.Token{token.ILLEGAL} // the last operator within each pair of open brackets
	isShift := func(t token.Token) bool { return t == token.SHL || t == token.SHR }
	for afterValue := false; ; {
		at, t, _ := s.Scan()
		switch top := &last[len(last)-1]; {
		case t == token.EOF:
			return lines
		case t == token.LPAREN || t == token.LBRACK:
			last = append(last, token.ILLEGAL)
		case t == token.RPAREN || t == token.RBRACK:
			last = last[:len(last)-1]
		case t.Precedence() >= token.ADD.Precedence() && afterValue:
			if *top != token.ILLEGAL && (isShift(t) || isShift(*top)) {
				lines = append(lines, file.Line(at))
			}
			*top = t
		case !t.IsLiteral() && t != token.PERIOD && t.Precedence() < token.ADD.Precedence():
			*top = token.ILLEGAL
		}
		afterValue = t.IsLiteral() || t == token.RPAREN || t == token.RBRACK
	}
}
