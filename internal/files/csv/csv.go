// Package csv reads a table of agents from a CSV file, as throng or a spreadsheet wrote it.
package csv

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Options is what a table needs to know of its scene.
type Options struct {
	Most     int  // agents
	InMetres bool // else lengths are in the world's own units
	// Anchor is taken from each x and y.
	Anchor [2]float64
}

// Load reads a file.
func Load(path string, o Options) (scene.AgentTable, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, msg.Inputf("cannot read the agents in %s: %w; a path is relative to the scene file", path, msg.Cause(err))
	}
	defer file.Close()
	rows, err := Read(file, o)
	if err != nil {
		return nil, msg.Inputf("%s: %w", path, err)
	}
	return rows, nil
}

// Read reads CSV. It skips whatever is above the header, empty rows, and columns that it does not know.
// Rows are put in the order of their ids.
func Read(r io.Reader, o Options) (scene.AgentTable, error) {
	in := newRecords(r)
	head, err := findHeader(in, o.InMetres)
	if err != nil {
		return nil, err
	}
	in.header = head
	t := table{header: head, anchor: o.Anchor}
	for {
		cells, line, err := in.next(t.separator)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = t.add(cells, line)
		}
		if err != nil {
			return nil, atLine(line, err)
		}
		if len(t.ids) > o.Most {
			return nil, fmt.Errorf("there are more than %s agents, which is the limit", msg.Count(o.Most))
		}
	}
	switch err := t.settle(); {
	case err != nil:
		return nil, err
	case len(t.ids) == 0:
		return nil, errors.New("there are no agents under the header")
	case t.place[colID] < 0:
		return t.rows, nil
	}
	return t.inOrder()
}

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// table is the rows so far.
type table struct {
	*header
	rows   scene.AgentTable
	ids    []int
	anchor [2]float64
	// A number such as 1,200 waits among the doubts until the whole file has shown its decimal marks.
	shown  [columns]marks
	doubts []doubt
}

func (t *table) add(cells []string, line int) error {
	if len(cells) > t.width && strings.TrimSpace(strings.Join(cells[t.width:], "")) != "" {
		return fmt.Errorf("there are %d values under %d names; put a number that has a comma in quotes, or separate the columns by semicolons", len(cells), t.width)
	}
	id, agent := 0, scene.AgentRow{Heading: scene.NoHeading}
	for column, at := range t.place {
		if at < 0 {
			continue
		}
		text := ""
		if at < len(cells) {
			text = strings.TrimSpace(cells[at])
		}
		n, ok := parseNumber(text)
		if !ok && len(t.ids) == 0 && areUnits(cells) {
			return errors.New(`this is a row of units; put each in its column's name, as in "heading (rad)", and remove the row`)
		} else if !ok {
			return fmt.Errorf("%s must be a plain number, not %q", columnNames[column], msg.Clip(text))
		}
		if n.doubtful {
			t.doubts = append(t.doubts, doubt{line, int32(len(t.ids)), int32(n.value), uint8(column), n.decimal})
			continue
		}
		t.shown[column] |= n.decimal
		if err := t.put(&id, &agent, column, n.value); err != nil {
			return fmt.Errorf("%w, not %q", err, msg.Clip(text))
		}
	}
	t.rows, t.ids = t.rows.With(agent), append(t.ids, id)
	return nil
}

// put checks a value, and gives it to an agent in the scene's units.
func (t *table) put(id *int, a *scene.AgentRow, column int, value float64) error {
	name, unit := columnNames[column], t.units[column]
	var middle float64
	if column == colX || column == colX+1 {
		middle = t.anchor[column-colX]
	}
	switch value = unit.convert(value) - middle; {
	case isWhole(column) && (value != math.Trunc(value) || value < 0 || value > math.MaxInt32):
		return fmt.Errorf("%s must be a whole number, up to %s", name, msg.Count(math.MaxInt32))
	case column == colID:
		*id = int(value)
	case column == colSpecies && value == 0:
		return errors.New("add 1 to the species: they are numbered from 1")
	case column == colSpecies:
		a.Species = int32(value) - 1
	case !inRange(value):
		return fmt.Errorf("%s must be between %.0f and %.0f", name, (middle-scene.RowLimit)/unit.convert(1), (middle+scene.RowLimit)/unit.convert(1))
	case column == colHeading:
		a.Heading = fixed.From(value, scene.RowFraction)
	case column >= colVX:
		a.Velocity[column-colVX] = fixed.From(value, scene.RowFraction)
	default:
		a.Position[column-colX] = fixed.From(value, scene.RowFraction)
	}
	return nil
}

func inRange(value float64) bool { return math.Abs(value) < scene.RowLimit }

func (t *table) inOrder() (scene.AgentTable, error) {
	order := make([]int, len(t.ids))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(t.ids[a], t.ids[b]) })
	sorted := make(scene.AgentTable, 0, len(t.rows))
	for n, i := range order {
		if n > 0 && t.ids[i] == t.ids[order[n-1]] {
			return nil, fmt.Errorf("two rows have the id %d; give each its own, or remove the id column", t.ids[i])
		}
		sorted = append(sorted, t.rows[i*scene.RowBytes:][:scene.RowBytes]...)
	}
	return sorted, nil
}
