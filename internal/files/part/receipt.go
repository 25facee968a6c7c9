package part

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/plaintext"
	"github.com/throng/throng/internal/msg"
)

// Suffix follows a file's name in that of its receipt.
const Suffix = ".receipt.json"

// Receipt lies beside what a part wrote, and says what that is. docs/sweeps.md describes it.
type Receipt struct {
	// Job is the command, and then all that decides its result. Parts belong together if they have the same.
	Job []string `json:"job"`
	// Command is as it was typed, for whoever has forgotten it.
	Command string `json:"command"`
	Part
	// Total is the runs or frames of the whole job.
	Total int `json:"total"`
	// Sum is the SHA-256 of what it wrote, once that is all there.
	Sum  string `json:"sha256,omitempty"`
	Film *Film  `json:"film,omitempty"`

	// Path is the file that it is for.
	Path string `json:"-"`
}

// Film is what the parts of a film also need to be joined.
type Film struct {
	// Frames in so many Seconds is its rate.
	Frames  int64 `json:"frames"`
	Seconds int64 `json:"seconds"`
	// After is the hash of the state in the frame before the part's first, and Last that in its last.
	After string `json:"after,omitempty"`
	Last  string `json:"last"`
	// Song, if it has one, is that file's name and SHA-256, and its second at the whole film's first frame.
	Song     string  `json:"song,omitempty"`
	SongSum  string  `json:"song_sha256,omitempty"`
	SongFrom float64 `json:"song_from,omitempty"`
}

// Count is the runs or frames that the part has.
func (r *Receipt) Count() int {
	first, end := r.Share(r.Total)
	return end - first
}

// Read reads the receipt of a file. If it has none, the error is fs.ErrNotExist.
func Read(path string) (*Receipt, error) {
	const mostBytes, mostTotal = 16 << 20, 1 << 31
	file, err := os.Open(path + Suffix)
	if err != nil {
		return nil, msg.Inputf("cannot read %s: %w", path+Suffix, msg.Cause(err))
	}
	defer file.Close()
	r := &Receipt{Path: path}
	if err := json.NewDecoder(io.LimitReader(plaintext.NewReader(file), mostBytes)).Decode(r); err != nil ||
		len(r.Job) == 0 || !r.exists() || r.Total < 1 || int64(r.Total) >= mostTotal || r.Film != nil && min(r.Film.Frames, r.Film.Seconds) < 1 {
		return nil, msg.Inputf("%s is damaged, or is not throng's; use another copy, or do that part again with --force", path+Suffix)
	}
	return r, nil
}

// Check finds out, before any long work, whether a file's receipt can be written. It may always replace another receipt.
func Check(path string, force bool) error {
	_, err := Read(path)
	return output.Check(path+Suffix, force || err == nil)
}

// Write writes a receipt that has passed Check.
func (r *Receipt) Write() error {
	return output.Save(r.Path+Suffix, true, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	})
}

// Differs says how a receipt's job differs from another's, or returns "".
func (r *Receipt) Differs(from *Receipt) string {
	lacking := func(these, those []string) string {
		if i := slices.IndexFunc(these, func(term string) bool { return !slices.Contains(those, term) }); i >= 0 {
			return msg.Clip(these[i])
		}
		return ""
	}
	switch has, lacks := lacking(r.Job, from.Job), lacking(from.Job, r.Job); {
	case has != "" && lacks != "":
		return fmt.Sprintf("it has %s in place of %s", has, lacks)
	case has != "":
		return "it has " + has + " too"
	case lacks != "":
		return "it lacks " + lacks
	case !slices.Equal(r.Job, from.Job) || r.Total != from.Total:
		return "its flags are in another order"
	}
	return ""
}

// Origin is the end of a message about a receipt that does not fit.
func (r *Receipt) Origin() string {
	if r.Command == "" {
		return ""
	}
	return "\n        " + r.Path + " came of: " + r.Command
}

// ID is a short name for the job.
func (r *Receipt) ID() string {
	sum := sha256.Sum256([]byte(strings.Join(r.Job, "\n")))
	return hex.EncodeToString(sum[:4])
}

// Sum is the SHA-256 of some files, one after another.
func Sum(paths ...string) (string, error) {
	sum := sha256.New()
	for _, path := range paths {
		file, err := os.Open(path)
		if err == nil {
			_, err = io.Copy(sum, file)
			_ = file.Close()
		}
		if err != nil {
			return "", msg.Inputf("cannot read %s: %w", path, msg.Cause(err))
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}
