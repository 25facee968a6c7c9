package sweep

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/msg"
)

// table is a sweep's, open to take the rest of its rows.
type table struct {
	output.Draft
	receipt *part.Receipt
	file    *os.File // nil if it has them all
	lines   *lines
	// next is the first run that it lacks, and refused counts the rows that have no hash.
	next, refused int
	isNew         bool
}

// findTable returns the table that an earlier start has left, or else a new one, which is yet to be opened.
// While another file has its name, it grows under a partial one.
func (s *Sweep) findTable() (*table, error) {
	first, end := s.Part.Share(s.runs)
	for n := 0; ; n++ {
		t := &table{Draft: output.Draft{Path: s.Table, Name: s.Table, Force: s.Force}, lines: newLines(io.Discard), next: first}
		if n > 0 {
			t.Name = output.Partial(output.Followed(s.Table), n)
		}
		t.receipt = &part.Receipt{Job: s.job, Part: s.Part, Total: s.runs, Command: s.Command, Path: t.Name}
		if _, err := os.Stat(t.Name); err != nil {
			t.isNew = true
			return t, cmp.Or(output.Check(s.Table, s.Force), part.Check(s.Table, s.Force), part.Check(t.Name, false))
		}
		if output.IsStream(t.Name) {
			return nil, msg.Inputf("%s is a pipe or a device, and a sweep reads its table back; name a file", t.Name)
		}
		had, err := part.Read(t.Name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = msg.Inputf("%s already exists, with no %s to say what sweep it is of; copy that too, choose another name, or add --force to replace it", t.Name, t.Name+part.Suffix)
		case err != nil:
		case had.Differs(t.receipt) != "":
			err = msg.Inputf("%s is of another sweep: %s; choose another name, or add --force to replace it%s", t.Name, had.Differs(t.receipt), had.Origin())
		case had.Part != s.Part:
			err = msg.Inputf("%s is part %s of this sweep, not %s; give each part a name of its own", t.Name, had.Part, s.Part)
		default:
			t.receipt.Sum = had.Sum
			if err = t.copy(s.Plan, end); err == nil && t.next == end {
				err = t.checkSum()
			}
			if err == nil {
				return t, nil
			}
		}
		if !s.Force {
			return nil, err
		}
	}
}

// copy sends the header, and the whole rows that the file has, to the table's lines.
func (t *table) copy(p *Plan, end int) error {
	t.next, _ = t.receipt.Share(p.runs)
	if t.refused = 0; t.lines.add(p.header()) != nil || t.isNew {
		return t.lines.csv.Error()
	}
	return p.eachRow(t.Name, t.next, end, func(r row) error { return t.add(p, r) })
}

func (t *table) add(p *Plan, r row) error {
	if err := t.lines.add(p.cells(r)); err != nil {
		return output.WriteError(t.Name, err)
	}
	if t.next++; r.hash == "" {
		t.refused++
	}
	return nil
}

// open makes the table ready for more rows. It writes those that it has afresh, so that none is cut, and all have one form.
func (t *table) open(p *Plan, end int) error {
	if err := t.receipt.Write(); err != nil {
		return err
	}
	var to struct{ io.Writer }
	t.lines = newLines(&to)
	err := output.Save(t.Name, !t.isNew, func(w io.Writer) error {
		to.Writer = w
		return t.copy(p, end)
	})
	if err != nil {
		return err
	}
	t.file, err = os.OpenFile(t.Name, os.O_RDWR, 0)
	if to.Writer = t.file; err == nil {
		_, err = t.file.Seek(0, io.SeekEnd)
	}
	return output.WriteError(t.Name, err)
}

// checkSum refuses a whole table that was whole before, and different.
func (t *table) checkSum() error {
	if t.receipt.Sum != "" && t.receipt.Sum != t.lines.sum() {
		return edited(t.Name)
	}
	return nil
}

// finish gives a table that has all its rows its name, and its receipt a sum.
func (t *table) finish() error {
	if err := t.checkSum(); err != nil {
		return err
	}
	if err := t.Finish(); err != nil {
		return err
	}
	t.receipt.Path, t.receipt.Sum = t.Path, t.lines.sum()
	if t.Replaces() {
		_ = os.Remove(t.Name + part.Suffix) // it names no file now
	}
	return t.receipt.Write()
}

// discard removes a table that has no rows.
func (t *table) discard() {
	t.Discard()
	_ = os.Remove(t.Name + part.Suffix) // it names no file now
}
