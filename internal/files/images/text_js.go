package images

import (
	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// setInSystemFonts has the browser draw the text, since only it can reach those fonts.
func setInSystemFonts(text string) (*scene.Grid, error) {
	mask := browser.Host("text").Call("draw", text, textHeight, maxSide/2) // a phone's canvas may be no larger
	if mask.IsUndefined() {
		return nil, msg.Inputf("the text is blank; give it some letters")
	}
	return &scene.Grid{Width: mask.Get("width").Int(), Height: mask.Get("height").Int(), Data: browser.Bytes(mask.Get("ink"))}, nil
}
