// Package csv reads a table of agents from a CSV file, as throng or a spreadsheet wrote it.
package csv

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/plaintext"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// The columns, in the order of columnNames.
const (
	colID = iota
	colSpecies
	colX
	colY
	colZ
	colVX
	colVY
	colVZ
	colHeading
	columns
)

var columnNames = []string{"id", "species", "x", "y", "z", "vx", "vy", "vz", "heading"}

// Load reads a file of at most the given number of agents.
func Load(path string, most int) (scene.AgentTable, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the agents in %s: %w; a path is relative to the scene file", path, msg.Cause(err))
	}
	defer file.Close()
	rows, err := Read(file, most)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

// Read reads CSV. It skips whatever is above the header, empty rows, and columns that it does not know.
// Rows are put in the order of their ids.
func Read(r io.Reader, most int) (scene.AgentTable, error) {
	lines := bufio.NewReader(plaintext.NewReader(r))
	var (
		table *layout
		rows  scene.AgentTable
		ids   []int
	)
	for number, more := 1, true; more; number++ {
		line, err := plaintext.ReadLine(lines, 1<<16)
		if more = err == nil; !more && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("line %d: %w", number, msg.Cause(err))
		}
		if len(bytes.Trim(line, ",;|\t\n \"\x1a")) == 0 || bytes.HasPrefix(line, []byte("# ")) {
			continue
		}
		if table == nil {
			if table, err = findHeader(line); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
			if table == nil && number > 100 {
				break
			}
			continue
		}
		id, agent, err := table.parse(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if rows, ids = rows.With(agent), append(ids, id); len(ids) > most {
			return nil, fmt.Errorf("there are more than %s agents, which is the limit", msg.Count(most))
		}
	}
	switch {
	case table == nil:
		return nil, errors.New("no line names the columns; start with a header such as id,species,x,y,heading")
	case len(ids) == 0:
		return nil, errors.New("there are no agents under the header")
	case table.place[colID] < 0:
		return rows, nil
	}
	return inOrder(rows, ids)
}

func inOrder(rows scene.AgentTable, ids []int) (scene.AgentTable, error) {
	order := make([]int, len(ids))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ids[a], ids[b]) })
	sorted := make(scene.AgentTable, 0, len(rows))
	for n, i := range order {
		if n > 0 && ids[i] == ids[order[n-1]] {
			return nil, fmt.Errorf("two rows have the id %d; give each its own, or remove the id column", ids[i])
		}
		sorted = append(sorted, rows[i*scene.RowBytes:][:scene.RowBytes]...)
	}
	return sorted, nil
}

// layout is what the header says about the rows.
type layout struct {
	separator rune
	width     int
	place     [columns]int // where each column is, or −1
}

func split(line []byte, separator rune) []string {
	if !bytes.ContainsRune(line, '"') {
		return strings.Split(string(line), string(separator))
	}
	reader := csv.NewReader(bytes.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
	fields, _ := reader.Read() // a line that it cannot split fails for its missing columns
	return fields
}

// findHeader returns the layout of a line that names x and y, and nil for any other.
func findHeader(line []byte) (*layout, error) {
	for _, separator := range ",;\t|" {
		names := split(line, separator)
		for i, name := range names {
			name, _, _ = strings.Cut(name, "(") // a unit
			names[i] = strings.ToLower(strings.TrimSpace(name))
		}
		if !slices.Contains(names, "x") || !slices.Contains(names, "y") {
			continue
		}
		table := &layout{separator: separator, width: len(names)}
		for column, name := range columnNames {
			at := slices.Index(names, name)
			if table.place[column] = at; at >= 0 && slices.Contains(names[at+1:], name) {
				return nil, fmt.Errorf("two columns are named %s; remove one", name)
			}
		}
		for _, name := range names {
			if meant, near := msg.Nearest(name, []string{"species", "heading"}); near && len(name) > 4 && !slices.Contains(names, meant) {
				return nil, fmt.Errorf("unknown column %q; did you mean %q?", msg.Clip(name), meant)
			}
		}
		return table, nil
	}
	return nil, nil
}

var spellings = strings.NewReplacer(",", ".", "\u2212", "-")

func (l *layout) parse(line []byte) (id int, a scene.AgentRow, err error) {
	fields := split(line, l.separator)
	if len(fields) > l.width && strings.TrimSpace(strings.Join(fields[l.width:], "")) != "" {
		return 0, a, fmt.Errorf("there are %d values under %d names; with decimal commas, separate the columns by semicolons", len(fields), l.width)
	}
	values := [columns]float64{colSpecies: 1}
	for column, at := range l.place {
		if at < 0 {
			continue
		}
		text := ""
		if at < len(fields) {
			text = strings.TrimSpace(fields[at])
		}
		value, err := strconv.ParseFloat(spellings.Replace(text), 64)
		whole := column == colID || column == colSpecies
		switch name := columnNames[column]; {
		case err != nil:
			return 0, a, fmt.Errorf("%s must be a plain number, not %q", name, msg.Clip(text))
		case whole && (value != math.Trunc(value) || value < 0 || value > math.MaxInt32 || strings.Contains(text, ",")):
			return 0, a, fmt.Errorf("%s must be a whole number, with no separators, not %q", name, msg.Clip(text))
		case column == colSpecies && value == 0:
			return 0, a, errors.New("species are numbered from 1, not 0; add 1 to that column")
		case !whole && !(math.Abs(value) < scene.RowLimit):
			return 0, a, fmt.Errorf("%s must be between -%d and %[2]d, not %q", name, scene.RowLimit, msg.Clip(text))
		}
		values[column] = value
	}
	a = scene.AgentRow{Species: int32(values[colSpecies]) - 1, Heading: fixed.From(values[colHeading], scene.RowFraction)}
	if l.place[colHeading] < 0 {
		a.Heading = scene.NoHeading
	}
	for axis := range 3 {
		a.Position[axis] = fixed.From(values[colX+axis], scene.RowFraction)
		a.Velocity[axis] = fixed.From(values[colVX+axis], scene.RowFraction)
	}
	return int(values[colID]), a, nil
}
