package device_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/shaders"
)

// withShader is the real shaders, and one more named test.comp.
type withShader string

func (text withShader) Open(name string) (fs.File, error) {
	if name == "test.comp" {
		return fstest.MapFS{name: {Data: []byte("#include \"lib/compute.glsl\"\n" + text)}}.Open(name)
	}
	return shaders.Files.Open(name)
}

var shader = device.Compute("test.comp", "")

const doubles = "READ(uint, given)\nWRITE(uint, doubled)\nvoid run(int i) { store(doubled, i, 2u * load(given, i)); }"

func TestPassTouchesItsItemsAlone(t *testing.T) {
	d := gputest.Device(t)
	d.Sources, d.Limits.Groups = withShader(doubles), 2 // so that it takes several dispatches
	given, want := make([]uint32, 1000), make([]uint32, 1000)
	for i := range given {
		if given[i] = uint32(i + 1); i < 777 {
			want[i] = 2 * given[i]
		}
	}
	for _, d.Shape = range append(gputest.Shapes, device.Portable) {
		from, to, got := d.NewBuffer(1000), d.NewBuffer(1000), make([]uint32, 1000)
		device.Write(from, 0, given)
		d.Run(shader, device.Each(777, 8), to.As("doubled"), from.As("given"))
		if to.Read(0, got); !slices.Equal(got, want) {
			t.Errorf("the %s shape gives %v", d.Shape, got)
		}
	}
}

func TestPassMustNameAllItsBindingsAndNoOthers(t *testing.T) {
	gputest.Need(t)
	nine := ""
	for i := range device.MaxBuffers + 1 {
		nine += fmt.Sprintf("READ(uint, b%d)\n", i)
	}
	for _, c := range []struct{ source, bound, says string }{
		{doubles, "given=a", "it declares WRITE(doubled), and the pass binds nothing"},
		{doubles, "given=a doubled=b spare=a", "the pass binds more"},
		{doubles, "given=a doubled=a", "it writes to doubled, and the pass binds the same buffer as given"},
		{nine + "void run(int i) {}", "", "more than 8 buffers"},
		{"void run(int i) { nonsense; }", "", "nonsense"},
	} {
		d, err := gl.Open()
		testkit.OK(t, err)
		d.Sources = withShader(c.source)
		buffers := map[string]*device.Buffer{"a": d.NewBuffer(4), "b": d.NewBuffer(4)}
		var bindings []device.Binding
		for word := range strings.FieldsSeq(c.bound) {
			name, buffer, _ := strings.Cut(word, "=")
			bindings = append(bindings, buffers[buffer].As(name))
		}
		d.Run(shader, device.Each(4, 8), bindings...)
		testkit.Refused(t, d.Err(), "test.comp", c.says)
		d.Close()
	}
}

func TestUnknownShapeIsRefused(t *testing.T) {
	gputest.Need(t)
	t.Setenv("THRONG_SHAPE", "round")
	_, err := gl.Open()
	testkit.Refused(t, err, `THRONG_SHAPE must be gpu, software or portable, not "round"`)
}
