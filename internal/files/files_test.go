package files_test

import (
	"bytes"
	"errors"
	"image"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

func tiny(t testing.TB) (checkpoint, picture []byte) {
	run := testkit.Play(t, "ink", "world.size=4x3", "species.agents=2").Steps(3)
	script := run.Take()
	var c, p bytes.Buffer
	testkit.OK(t, files.FormatOf(".throng").Write(&c, &files.Snapshot{Script: script, State: run.State()}))
	testkit.OK(t, files.FormatOf(".png").Write(&p, &files.Snapshot{Script: script, Picture: image.NewGray(image.Rect(0, 0, 2, 2))}))
	return c.Bytes(), p.Bytes()
}

func decode(file []byte) error {
	_, err := files.DecodeCheckpoint(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), "a.throng")
	return err
}

func TestCutOrAlteredCheckpointIsRefused(t *testing.T) {
	file, _ := tiny(t)
	testkit.OK(t, decode(file))
	for at := 1; at < len(file); at++ {
		testkit.Refused(t, decode(file[:at]), "cut short")
		changed := slices.Clone(file)
		changed[at] ^= 0x10
		testkit.Refused(t, decode(changed), "a.throng")
	}
	file[len(file)-40]++
	testkit.Refused(t, decode(file), "checksum does not match")
	file[len(files.CheckpointMagic)] = scene.Version + 1
	testkit.Refused(t, decode(file), "get a newer throng")
}

func TestNPYHasItsShapeAndUnits(t *testing.T) {
	run := testkit.Play(t, "ink-deposit", "world.size=3x2", "species.agents=1", "species.speed=0", "species.spawn=point").Steps(2)
	var file bytes.Buffer
	testkit.OK(t, files.FormatOf(".npy").Write(&file, &files.Snapshot{Scene: run.Scene(), Rules: run.Rules(), State: run.State()}))
	header, data := file.Next(128), file.Bytes()
	if !bytes.Contains(header, []byte("'shape': (1, 2, 3)")) || header[127] != '\n' || !bytes.Equal(data, append(make([]byte, 19), 0x40, 0, 0, 0, 0)) {
		t.Errorf("got %q and %v", header, data)
	}
}

func TestSavedSceneFindsItsFilesFromAnotherFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.OK(t, errors.Join(os.Mkdir("out", 0o777), os.WriteFile("a.csv", []byte("x,y\n1,2\n"), 0o666)))
	script := testkit.Script(t, "model = 'physarum'\nstart = 'a.csv'\nworld.size = [8, 8]")
	want := testkit.PlayScript(t, script).State().Hash()
	for _, carries := range []bool{false, true} {
		testkit.OK(t, files.SaveScene("out/saved.toml", script.Scene, nil))
		source, err := files.Open("out/saved.toml")
		testkit.OK(t, err)
		if len(source.Script.Scene.Grids) > 0 != carries {
			t.Errorf("it has %d grids", len(source.Script.Scene.Grids))
		}
		if testkit.OK(t, source.Script.Scene.Resolve(files.Load)); testkit.PlayScript(t, source.Script).State().Hash() != want {
			t.Error("it starts differently")
		}
		testkit.OK(t, errors.Join(os.RemoveAll("a.csv"), os.Remove("out/saved.toml")))
	}
}

func FuzzCheckpoint(f *testing.F) {
	file, _ := tiny(f)
	f.Add(file)
	f.Add(file[:44])
	f.Fuzz(func(t *testing.T, data []byte) {
		if decode(data) == nil && !bytes.Equal(data, file) {
			t.Error("accepted an altered checkpoint")
		}
	})
}

func FuzzPNG(f *testing.F) {
	_, file := tiny(f)
	f.Add(file)
	f.Add(append(slices.Clone(files.PNGMagic), "\xff\xff\xff\xffiTXt"...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if script, err := files.ReadPNG(bytes.NewReader(data), "a.png"); err == nil && script.Scene.Agents() != 2 {
			t.Error("accepted an altered scene")
		}
	})
}

func TestEveryFormatIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/files.md")
	testkit.OK(t, err)
	for _, f := range files.Formats() {
		if !bytes.Contains(manual, []byte("`"+f.Extension+"`")) {
			t.Errorf("docs/files.md does not describe `%s`", f.Extension)
		}
	}
}
