package verify_test

import (
	"bytes"
	"io/fs"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/shaders"
)

func altered(t *testing.T, file, from, to string) fs.FS {
	t.Helper()
	files := fstest.MapFS{}
	testkit.OK(t, fs.WalkDir(shaders.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := shaders.Files.ReadFile(path)
		files[path] = &fstest.MapFile{Data: data}
		return err
	}))
	if !bytes.Contains(files[file].Data, []byte(from)) {
		t.Fatalf("%s no longer has %q", file, from)
	}
	files[file].Data = bytes.Replace(files[file].Data, []byte(from), []byte(to), 1)
	return files
}

func TestAlteredShaderIsCaught(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ file, from, to, want string }{
		"one bit of one agent": {
			"physarum/rule.glsl", "return angle;", "return angle + int(a.id == 700u && now.tick == 6u);",
			`^at step 7, agent 700 is \(.+\) on the GPU and \(.+\) on the CPU$`,
		},
		"one bit of the trail": {
			"slime/trail.glsl", "mulHigh(trail << 1, share)", "mulHigh(trail << 1, share) + 1u",
			`^at step 1, cell \(0, 0\) of species 1 is [\d.]+ on the GPU and [\d.]+ on the CPU$`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := gputest.Device(t)
			d.Sources = altered(t, c.file, c.from, c.to)
			pair, report := run(t, d, testkit.Script(t, slime), 20)
			defer pair.Close()
			if report.Match || report.GPUHash == report.CPUHash || !regexp.MustCompile(c.want).MatchString(report.Difference) {
				t.Errorf("got %+v", report)
			}
			picture, err := pair.Picture(report)
			testkit.OK(t, err)
			marked, size := 0, picture.Bounds().Size()
			for i := range size.X / 3 * (size.Y - 40) {
				if r, _, b, _ := picture.At(size.X-1-i%(size.X/3), 40+i/(size.X/3)).RGBA(); r == 0xffff && b < 0x8000 {
					marked++
				}
			}
			if marked < 9 {
				t.Errorf("the picture of the difference has %d marked pixels", marked)
			}
		})
	}
}
