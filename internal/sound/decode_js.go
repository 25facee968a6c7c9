package sound

import (
	"context"
	"io"
	"os"

	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/sound/analysis"
)

// decode has the browser make PCM of a file's sound, and analyses that.
func decode(_ context.Context, path string, pcm *os.File) (*analysis.Track, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	decoded, err := browser.Await(browser.Host("sound").Call("decode", browser.Array(file), Rate))
	if err != nil {
		return nil, msg.Inputf("this browser cannot read %s as sound (%w); %s", path, err, giveASong)
	}
	survey := analysis.NewSurvey()
	if _, err := io.MultiWriter(pcm, survey).Write(browser.Bytes(decoded)); err != nil {
		return nil, noRoom(path, err)
	}
	return survey.Finish(), nil
}
