//go:build web

package webtest

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

// Reach puts a resolved script on the site and has the page do some steps of it. It fails unless the hash is the native reference's.
func (tab *Tab) Reach(script *scene.Script, steps int64) {
	tab.t.Helper()
	var text bytes.Buffer
	testkit.OK(tab.t, script.Write(&text))
	tab.Go(fmt.Sprintf("scene=%s&steps=%d", tab.Put(tab.t, fmt.Sprint(len(tab.Asked()), ".toml"), text.Bytes()), steps))
	want := testkit.PlayScript(tab.t, script).Steps(int(steps)).State().Hash()
	if got := tab.Data("hash"); got != want {
		tab.t.Errorf("after %d steps, the browser has the state %s, and the reference has %s", steps, got, want)
	}
}

// Picture has the page save a PNG, which is of the window's size.
func (tab *Tab) Picture() *image.NRGBA {
	tab.t.Helper()
	tab.Type("s")
	file, err := os.ReadFile(tab.Download(".png"))
	testkit.OK(tab.t, err)
	decoded, err := png.Decode(bytes.NewReader(file))
	testkit.OK(tab.t, err)
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}
