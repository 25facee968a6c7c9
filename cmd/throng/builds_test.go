package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

const twoSpecies = "model = 'physarum'\nworld.size = [70, 40]\n[[species]]\nagents = 900\n[[species]]\nagents = 400\nspeed = 2\n"

// build builds a package from its folder, with cgo or without, and returns the program's path.
func build(t *testing.T, dir, cgo string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	p := prepare(t, "go build -trimpath -buildvcs=false -o")
	p.Args, p.Dir, p.Env = append(p.Args, program), dir, append(p.Env, "CGO_ENABLED="+cgo, "GOWORK=off")
	if err := p.Run(); err != nil {
		t.Fatalf("%v\n%s", err, p.said)
	}
	return program
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.OK(t, err)
	return data
}

func TestOutsideModuleReadsWhatRenderWrites(t *testing.T) {
	root, err := filepath.Abs("../..")
	testkit.OK(t, err)
	t.Chdir(t.TempDir())
	const name = "github.com/throng/throng"
	module := bytes.Replace(contents(t, root+"/go.mod"), []byte(name), []byte("outside"), 1)
	testkit.OK(t, errors.Join(
		os.CopyFS(".", os.DirFS(root+"/cmd/throng/testdata/outside")),
		os.WriteFile("go.mod", append(module, "require "+name+" v0.0.0\nreplace "+name+" => "+strconv.Quote(root)...), 0o666),
		os.WriteFile("go.sum", contents(t, root+"/go.sum"), 0o666),
		os.WriteFile("scene.toml", []byte(twoSpecies), 0o666),
	))
	run(t, "throng render scene.toml --steps 25 -o written.csv -o written.npy")
	for cgo, says := range map[string]string{"0": "match: false, no device: true", "1": "match: true, no device: false"} {
		run(t, build(t, ".", cgo), says)
		if !bytes.Equal(contents(t, "read.csv"), contents(t, "written.csv")) || !bytes.Equal(contents(t, "read.f32"), contents(t, "written.npy")[128:]) {
			t.Errorf("with CGO_ENABLED=%s it reads other agents or another trail", cgo)
		}
	}
}

func TestCommandWithoutCgoWritesDataAndSaysWhyItCannotDraw(t *testing.T) {
	plain := build(t, ".", "0")
	t.Chdir(t.TempDir())
	testkit.OK(t, os.WriteFile("a.toml", []byte(twoSpecies), 0o666))
	run(t, plain+" render a.toml --steps 25 -o cpu.csv -o cpu.npy -o cpu.throng")
	run(t, "throng render a.toml --steps 25 -o gpu.csv -o gpu.npy -o gpu.throng")
	for _, kind := range []string{".csv", ".npy", ".throng"} {
		if !bytes.Equal(contents(t, "cpu"+kind), contents(t, "gpu"+kind)) {
			t.Errorf("the %s files differ", kind)
		}
	}
	run(t, plain+" evacuate room --agents 12 --plot plot.png --density density.png", "12 of 12 people out")
	run(t, plain+" bench a.toml --warmup 1 --steps 2")
	for _, line := range []string{"a.toml", "render a.toml -o a.png", "record a.toml -o a.y4m", "verify a.toml", "render a.toml --backend gpu -o a.csv"} {
		launch(t, plain+" "+line).ends(t, 1, "built without cgo", "CGO_ENABLED=1")
	}
	if left, _ := filepath.Glob("*a.[pyc]*"); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
