package live

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
)

// ReadFolder reads the scene files in a folder, in the order of their names. It warns of any that cannot be played, and leaves them out.
func ReadFolder(folder string, read func(path string) (*runner.Show, error), warn func(string)) (shows []*runner.Show, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, msg.Inputf("cannot read the folder %s: %w; name another", folder, msg.Cause(err))
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return e.IsDir() || strings.HasPrefix(e.Name(), ".") || output.Extension(e.Name()) != ".toml"
	})
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return cmp.Compare(sortKey(a.Name()), sortKey(b.Name())) })
	for _, entry := range entries {
		if show, err := read(filepath.Join(folder, entry.Name())); err != nil {
			warn(entry.Name() + " is left out: " + err.Error())
		} else {
			shows = append(shows, show)
		}
	}
	switch {
	case len(entries) == 0:
		return nil, msg.Inputf("the folder %s has no .toml scenes; put some in it, as Ctrl-S saves them, or name a scene", folder)
	case shows == nil:
		return nil, msg.Inputf("no scene in %s can be played; mend what is said above", folder)
	}
	return shows, nil
}

var digits = regexp.MustCompile(`\d+`)

// sortKey puts 2 before 10, and takes no notice of case.
func sortKey(file string) string {
	const longest = 20 // digits
	return digits.ReplaceAllStringFunc(strings.ToLower(stem(file)), func(number string) string {
		return strings.Repeat("0", max(0, longest-len(number))) + number
	})
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func folderTrial(place int, show *runner.Show) trial {
	t := trialOf(stem(show.Script.Name), show.Script)
	t.at = place
	return t
}
