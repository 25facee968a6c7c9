package page

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io"
	"net/url"
	"strings"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

const (
	// longestLink is under the 2 MiB that Chromium allows an address. Firefox allows half that.
	longestLink = 1_000_000
	// longestText bounds what a link unpacks to.
	longestText = 4 << 20
)

// Link returns the fragment of an address that holds a whole script, with its images. No server is sent a fragment.
func Link(script *scene.Script) (string, error) {
	var text, packed bytes.Buffer
	if err := script.Write(&text); err != nil {
		return "", err
	}
	size := text.Len()
	z, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression) // the level is valid
	_, _ = text.WriteTo(z)                                     // a bytes.Buffer takes everything
	_ = z.Close()
	fragment := url.Values{"name": {script.Name}, "run": {base64.RawURLEncoding.EncodeToString(packed.Bytes())}}.Encode()
	if len(fragment) > longestLink || size > longestText {
		return "", msg.Inputf("with its images and events, this scene is %s, which is too much for a link; save it, and send the file or put it on the site", msg.Bytes(int64(size)))
	}
	return fragment, nil
}

// unpack reads what Link has packed.
func unpack(run, name string) (*scene.Script, error) {
	var text []byte
	z, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(run)))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(z, longestText+1))
	}
	switch {
	case len(text) > longestText:
		return nil, msg.Inputf("the link unpacks to over %s, which none of throng's does; ask for the scene as a file", msg.Bytes(longestText))
	case err != nil:
		return nil, msg.Inputf("the link is cut short or damaged; copy the whole of it again, or ask for the scene as a file")
	}
	return readText(text, name)
}
