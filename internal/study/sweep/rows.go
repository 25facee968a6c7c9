package sweep

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/plaintext"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
)

// eachLine reads a table's header and then its rows.
func eachLine(path string, visit func(line int, cells []string, isEnded bool) error) error {
	file, err := os.Open(path)
	if err != nil {
		return msg.Inputf("cannot read %s: %w", path, msg.Cause(err))
	}
	defer file.Close()
	const end = "\x00" // which joins a line that has no ending, and is what a power cut leaves too
	reader := csv.NewReader(io.MultiReader(plaintext.NewReader(file), strings.NewReader(end)))
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	for line := 0; ; line++ {
		cells, err := reader.Read()
		if err != nil {
			return msg.Inputf("cannot read %s: %w", path, msg.Cause(err))
		}
		last := &cells[len(cells)-1]
		*last = strings.Replace(*last, `"`+end, end, 1) // a quote that has closed the cell
		isEnded := !strings.HasSuffix(*last, end)
		if *last = strings.TrimRight(*last, end); !isEnded && len(cells) == 1 && *last == "" {
			return nil
		}
		if err := visit(line, cells, isEnded); err != nil || !isEnded {
			return err
		}
	}
}

// lines writes a table's, and sums them. So a sum does not depend on how an editor has since saved the file.
type lines struct {
	csv  *csv.Writer
	hash hash.Hash
}

func newLines(w io.Writer) *lines {
	sum := sha256.New()
	return &lines{csv: csv.NewWriter(io.MultiWriter(w, sum)), hash: sum}
}

// add sends a line straight on.
func (l *lines) add(cells []string) error { return l.csv.WriteAll([][]string{cells}) }

func (l *lines) sum() string { return hex.EncodeToString(l.hash.Sum(nil)) }

// row is the outcome of a run. One that its scene refused has no hash.
type row struct {
	run    int
	hash   string
	values measure.Values
}

func (p *Plan) cells(r row) []string {
	return slices.Concat(p.name(r.run), []string{r.hash}, r.values.Cells(p.measures))
}

// eachRow reads a table whose first row is to be that of a run. It leaves out a last line that a kill has cut, and refuses any that the plan would not have written.
func (p *Plan) eachRow(path string, first, end int, visit func(row) error) error {
	header := p.header()
	return eachLine(path, func(line int, cells []string, isEnded bool) error {
		r, named := row{run: first + line - 1, values: measure.None()}, len(p.axes)+1
		has, start := strings.Join(cells, ","), strings.Join(header, ",")
		if line > 0 && r.run < end {
			start = strings.Join(p.name(r.run), ",") + ","
		}
		if line == 0 && has == start || !isEnded && r.run < end && (strings.HasPrefix(start, has) || line > 0 && strings.HasPrefix(has, start)) {
			return nil
		}
		fits := line > 0 && r.run < end && len(cells) == len(header)
		for i := 0; fits && i < len(p.measures); i++ {
			var err error
			r.values[p.measures[i]], err = strconv.ParseFloat(cells[named+1+i], 64)
			r.hash, fits = cells[named], err == nil
		}
		if !fits || !slices.Equal(cells, p.cells(r)) {
			return edited(fmt.Sprint(path, ":", line+1))
		}
		return visit(r)
	})
}

func edited(place string) error {
	return msg.Inputf("%s is not as this sweep wrote it; use an unedited copy, or add --force to start again", place)
}
