package scene_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

func rewritten(t *testing.T, source string) string {
	t.Helper()
	script, err := scene.ReadScript(strings.NewReader(source), "a.toml", "")
	if err != nil || len(script.Warnings) > 0 {
		t.Fatalf("%v, %v:\n%s", err, script, source)
	}
	var text strings.Builder
	testkit.OK(t, script.Write(&text))
	return text.String()
}

func TestEveryWayToWriteATimelineReadsAlike(t *testing.T) {
	const model = "model = 'physarum'\n"
	const a, b = "step = 3, set = 'trail.keep', to = 0.5", "step = 7, paint = 'wall', to = [1, 2]"
	lines := strings.NewReplacer(", s", "\ns", ", p", "\np", ", t", "\nt")
	want := rewritten(t, model+"[events]\na = { "+a+" }\nb = { "+b+" }\n")
	for _, form := range []string{
		"[events.a]\n" + lines.Replace(a) + "\n[events.b]\n" + lines.Replace(b),
		"[events.b]\n" + lines.Replace(b) + "\n[trail]\n[events]\na = { " + a + " }",
		"[[events]]\n" + lines.Replace(a) + "\n[[events]]\n" + lines.Replace(b),
		"events = [\n{ " + a + " }, # ]\n{ " + b + " },\n]",
		"events = { a = { " + a + " }, b = { " + b + " } }",
		"events = { a.step = 3, b.step = 7, a.set = 'trail.keep', b.paint = 'wall', a.to = 0.5, b.to = [1, 2] }",
		"events.a = { " + a + " }\n'events'.\"b\" = { " + b + " }",
		"[events]\na.step = 3\nb.step = 7\na.set = 'trail.keep'\nb.paint = 'wall'\na.to = 0.5\nb.to = [0x1, 2]",
		"[ \"events\" ] # of the show\n'a.b' = { " + a + " }\nb = { step = 7, paint = '''wall''', to = [\n1, # x\n2,\n] }",
	} {
		if got := rewritten(t, model+form); got != want {
			t.Errorf("%s\nreads as\n%s", form, got)
		}
	}
}

func TestTextThatLooksLikeTOMLStaysText(t *testing.T) {
	for written, want := range map[string]string{
		"\"\"\"\nsee\n[events]\nsoon\"\"\"":      "see\n[events]\nsoon",
		"'''\n[[food]]\na = { step = 1 }\n'''":   "[[food]]\na = { step = 1 }\n",
		`"""a \"""` + "\n" + `# b""""`:           "a \"\"\"\n# b\"",
		"\"\"\"one \\\n   line\"\"\" # [events]": "one line",
		`'C:\'`:                                  `C:\`,
	} {
		script, err := scene.ReadScript(strings.NewReader("model = 'physarum'\n[[food]]\ntext = "+written+"\n[events]\na = { step = 1, restart = true }"), "a.toml", "")
		if testkit.OK(t, err); script.Scene.Regions[0].Text != want || len(script.Events) != 1 {
			t.Errorf("%s reads as %q, with %d events", written, script.Scene.Regions[0].Text, len(script.Events))
		}
	}
}

func TestMistakeInAnEventsTableHasItsLine(t *testing.T) {
	_, err := scene.ReadScript(strings.NewReader("model = 'boids'\n\n[events.a]\nstep = 1\nrestart = true\noveer = 2\n"), "a.toml", "")
	testkit.Refused(t, err, "a.toml:6:", "oveer")
}
