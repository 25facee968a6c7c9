package part

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/msg"
)

// Gather reads the receipts of some files, and returns them in order if they are of one job, and are all of its parts.
func Gather(paths []string) (parts []*Receipt, err error) {
	for _, path := range paths {
		r, err := Read(path)
		if _, lost := os.Stat(path); errors.Is(err, fs.ErrNotExist) && lost != nil {
			return nil, msg.Inputf("cannot read %s: %w; name the files that the parts wrote", path, msg.Cause(lost))
		} else if errors.Is(err, fs.ErrNotExist) {
			return nil, msg.Inputf("%s has no %s beside it; copy that too or, if its part never ended, do it again", path, path+Suffix)
		} else if err != nil {
			return nil, err
		}
		parts = append(parts, r)
	}
	slices.SortStableFunc(parts, func(a, b *Receipt) int { return a.I - b.I })
	for i, r := range parts {
		before := parts[max(i-1, 0)]
		switch difference := r.Differs(before); {
		case difference != "":
			return nil, msg.Inputf("%s is of another job than %s: %s; do every part with the same scene and flags%s%s", r.Path, before.Path, difference, before.Origin(), r.Origin())
		case r.N != before.N:
			return nil, msg.Inputf("%s is of part %s, and %s of part %s; remove those of the older division", before.Path+Suffix, before.Part, r.Path+Suffix, r.Part)
		case i > 0 && r.I == before.I:
			return nil, msg.Inputf("%s and %s are both part %s; leave one out", before.Path, r.Path, r.Part)
		case r.Sum == "":
			return nil, msg.Inputf("%s is unfinished; give its command again, with --part %s, and it goes on from where it is", r.Path, r.Part)
		}
	}
	if missing := missingFrom(parts); missing != nil {
		return nil, msg.Inputf("the job lacks %s of its %d: %s; do each with its --part, and name its file too",
			msg.Many(parts[0].N-len(parts), "part"), parts[0].N, strings.Join(missing, ", "))
	}
	for i, r := range parts[1:] {
		if before := parts[i]; r.Film != nil && before.Film != nil && r.Film.After != before.Film.Last {
			return nil, msg.Inputf("%s does not start from the state that %s ends on; run throng verify on both machines, and do the faulty one's parts again", r.Path, before.Path)
		}
	}
	return parts, nil
}

// missingFrom lists the first few of the parts that some, which are in order, lack.
func missingFrom(parts []*Receipt) (missing []string) {
	const few = 20
	for i, n := 1, parts[0].N; i <= n; i++ {
		switch {
		case len(parts) > 0 && parts[0].I == i:
			parts = parts[1:]
		case len(missing) == few:
			return append(missing, "…")
		default:
			missing = append(missing, fmt.Sprint(Part{i, n}))
		}
	}
	return missing
}

// Altered is the error for a part whose file does not have its receipt's sum.
func (r *Receipt) Altered(name string) error {
	return msg.Inputf("%s is not as part %s wrote it: it has been cut short or altered; copy it again, or do that part again with --force", name, r.Part)
}
