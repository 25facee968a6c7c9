package part

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
)

// Name is what stands for a part's frames, in the name of its receipt. Parts of numbered pictures all share one folder.
func (p Part) Name(frames output.Pattern) string {
	return frames.With(fmt.Sprintf("part-%d-of-%d", p.I, p.N))
}

// Names finds the Name of each part that has left a receipt among some numbered pictures.
func Names(frames output.Pattern) (names []string, err error) {
	const place = "\x00"
	dir, name := filepath.Split(frames.With(place))
	ours := regexp.MustCompile("^" + strings.Replace(regexp.QuoteMeta(name+Suffix), place, `part-\d+-of-\d+`, 1) + "$")
	files, _ := os.ReadDir(cmp.Or(dir, "."))
	for _, file := range files {
		if ours.MatchString(file.Name()) {
			names = append(names, dir+strings.TrimSuffix(file.Name(), Suffix))
		}
	}
	if names == nil {
		return nil, msg.Inputf("no part of %s has ended, since there is no receipt beside the frames; give the name that record had, in quotes", frames)
	}
	return names, nil
}

// SumFrames is the Sum of a part's own frames.
func (r *Receipt) SumFrames(frames output.Pattern) (string, error) {
	var names []string
	for n, end := r.Share(r.Total); n < end; n++ {
		if _, err := os.Stat(frames.Name(n)); err != nil {
			return "", msg.Inputf("cannot read %s: %w; copy it again, or do part %s again with --force", frames.Name(n), msg.Cause(err), r.Part)
		}
		names = append(names, frames.Name(n))
	}
	return Sum(names...)
}
