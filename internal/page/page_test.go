package page

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

// showAt is what the page makes of an address.
func showAt(query, fragment string) (*runner.Show, error) {
	a, err := ParseAddress(query, fragment)
	if err != nil {
		return nil, err
	}
	source, err := a.Open()
	if err != nil {
		return nil, err
	}
	return runner.Prepare(source, a.Changes, scene.FullHD)
}

// packed is a link to any text.
func packed(text string) string {
	var out bytes.Buffer
	z := zlib.NewWriter(&out)
	_, _ = z.Write([]byte(text))
	_ = z.Close()
	return "run=" + base64.RawURLEncoding.EncodeToString(out.Bytes())
}

func TestAnAddressTakesTheNamesOfFlags(t *testing.T) {
	show, err := showAt("scene=flock&agents=2k&size=900x600&seed=7&set=species.vision=30&set=look.trails%3D0&utm_source=chat", "")
	testkit.OK(t, err)
	want := testkit.Script(t, "flock", "species.agents=2000", "world.size=900x600", "seed=7", "species.vision=30", "look.trails=0")
	if got := show.Script.Scene.TOML(); got != want.Scene.TOML() {
		t.Errorf("the scene is\n%s", got)
	}
}

func TestAFragmentThatNamesASceneStandsForTheWholeAddress(t *testing.T) {
	for fragment, want := range map[string]string{"scene=ink": "scale=0.5&scene=ink", "steps=3": "scale=0.25&scene=leaf&steps=3"} {
		a, err := ParseAddress("scene=leaf&scale=0.5", fragment)
		if testkit.OK(t, err); a.Halved() != want {
			t.Errorf("with #%s, half the scale is %s", fragment, a.Halved())
		}
	}
}

func TestALinkHoldsTheWholeScriptWithItsImages(t *testing.T) {
	script := testkit.Script(t, "model = 'physarum'\nworld.size = [64, 64]\nspecies = [{ agents = 99 }]\nfood = [{ image = '"+testkit.InDocs(t, "recipes/logo.png")+"' }]\n"+
		"[events]\nfaster = { step = 3, set = 'species.speed', to = 3 }")
	script.Name = "a & b #1 <é>"
	fragment, err := Link(script)
	testkit.OK(t, err)
	show, err := showAt("scene=leaf", fragment)
	testkit.OK(t, err)
	if got, want := testkit.PlayScript(t, show.Script).Steps(9).State().Hash(), testkit.PlayScript(t, script).Steps(9).State().Hash(); got != want || show.Script.Name != script.Name {
		t.Errorf("the link plays %q to %s, and the script reaches %s", show.Script.Name, got, want)
	}

	noise := scene.NewGrid(1000, 1000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Data)
	script.Events = append(script.Events, scene.Event{Step: 9, Action: &scene.Define{Name: "noise", Grid: noise}})
	_, err = Link(script)
	testkit.Refused(t, err, "too much for a link", "send the file")
}

func TestABadAddressSaysWhatIsWrong(t *testing.T) {
	whole := packed("model = 'boids'\n[[species]]\nagents = 99")
	for address, says := range map[string]string{
		"scene=vains":                           "veins",
		"scene=../up.toml":                      "outside this site",
		"scene=a/../../up.toml":                 "outside this site",
		"scene=/etc/passwd":                     "outside this site",
		"scene=//example.invalid/a.toml":        "outside this site",
		"scene=https://example.invalid/a.toml":  "outside this site",
		`scene=..\up.toml`:                      "outside this site",
		"steps=-1":                              "steps, in the address, must be a whole number",
		"agents=0":                              "agents, in the address, must be a whole number from 1",
		"scale=NaN":                             "scale, in the address, must be a number above 0",
		"set=trail.keep":                        "KEY=VALUE",
		"set=trail.keep=7":                      "set=trail.keep=7: ",
		"scene=%zz":                             "copy the whole of it again",
		"run=":                                  "cut short",
		whole[:len(whole)-4]:                    "cut short",
		packed(strings.Repeat("\n", 5<<20)):     "unpacks to over 4",
		packed("model = 'boids'\nagnets = 1\n"): "the link:2",
	} {
		_, err := showAt("", address)
		testkit.Refused(t, err, says)
	}
}

func TestDroppedFilesOpenTheirSceneOrElseTheirPicture(t *testing.T) {
	logo, err := os.ReadFile(testkit.InDocs(t, "recipes/logo.png"))
	testkit.OK(t, err)
	t.Chdir(t.TempDir())
	const quoted = `it's %s é.png`
	for name, content := range map[string][]byte{quoted: logo, "agents.csv": []byte("x,y\n1,2"), "mine.toml": []byte("model = 'boids'\nstart = 'agents.csv'"), "bad.toml": []byte("model = 3")} {
		testkit.OK(t, os.WriteFile(name, content, 0o666))
	}
	if source, name, err := OpenDropped([]string{quoted, "agents.csv", "mine.toml"}); err != nil || name != "mine.toml" || source.Script.Scene.Model != scene.Boids {
		t.Errorf("it opened %s: %v", name, err)
	}
	_, _, err = OpenDropped([]string{quoted, "bad.toml"})
	testkit.Refused(t, err, "bad.toml:1")

	source, _, err := OpenDropped([]string{quoted})
	testkit.OK(t, err)
	show, err := runner.Prepare(source, runner.Changes{Scale: 0.1}, scene.FullHD)
	testkit.OK(t, err)
	if s := show.Script.Scene; s.Look.Image != quoted || s.World.Size[0] < 2*s.World.Size[1] || len(show.Script.Warnings) > 0 {
		t.Errorf("a wide logo gives a world of %v in the colours of %q, and warns of %q", s.World.Size, s.Look.Image, show.Script.Warnings)
	}
}

func FuzzAddress(f *testing.F) {
	f.Add("scene=ink&steps=3&set=trail.keep=0.5", packed("model = 'boids'"))
	f.Fuzz(func(t *testing.T, query, fragment string) {
		a, err := ParseAddress(query, fragment)
		if err == nil && a.values.Has("run") {
			_, err = a.Open()
		}
		if err != nil && !msg.IsInput(err) {
			t.Errorf("%v is not marked as bad input", err)
		}
	})
}
