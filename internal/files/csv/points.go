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
)

// pointColumns are those of a table of points. The first three are the axes.
var pointColumns = [...]string{"x", "y", "z", "weight"}

const colWeight = 3

// LoadPoints reads a file of weighted points, for a world of so many axes.
func LoadPoints(path string, axes int) (scene.Points, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, msg.Inputf("cannot read the points in %s: %w; a path is relative to the scene file", path, msg.Cause(err))
	}
	defer file.Close()
	points, err := ReadPoints(file, axes)
	if err != nil {
		return nil, msg.Inputf("%s: %w", path, err)
	}
	return scene.PackPoints(points), nil
}

// ReadPoints reads CSV, as Read does. A file with no header has x and y, then z if it has four columns or the world has three axes, and then a weight.
func ReadPoints(r io.Reader, axes int) ([]scene.DataPoint, error) {
	in := newRecords(r)
	t, err := findPoints(in, axes)
	for err == nil {
		cells, line, failure := in.next(t.separator)
		if errors.Is(failure, io.EOF) {
			return t.points, t.settle()
		}
		if failure == nil {
			failure = t.add(cells, line)
		}
		if failure != nil {
			err = atLine(line, failure)
		}
	}
	return nil, err
}

// pointTable is the rows so far.
type pointTable struct {
	separator rune
	width     int
	place     [len(pointColumns)]int // where each column is, or −1
	points    []scene.DataPoint
	// A number such as 1,200 waits among the doubts until the whole file has shown its decimal marks.
	shown  [len(pointColumns)]marks
	doubts []doubt
}

// findPoints passes everything up to the first row: one that follows a header with x and y, or one that is all numbers.
func findPoints(in *records, axes int) (*pointTable, error) {
	above, aboveAt := map[rune][]string{}, 0 // the last line that had anything on it, as each separator cuts it
	comment := ""
	for title := 0; title <= maxTitle; in.pass(1) {
		text, err := in.peek(0)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, atLine(in.line, err)
		}
		if strings.HasPrefix(text, "#") {
			comment = text[max(strings.LastIndexByte(text, ':'), 0)+1:]
			continue
		}
		cuts := map[rune][]string{}
		for _, separator := range ";\t|, " {
			cells, lines, _ := in.row(separator)
			t, labels := &pointTable{separator: separator, width: len(cells)}, labelsOf(cells)
			if namesPlaces(labels) && (separator != ' ' || len(cuts) == 0) {
				if err := t.find(labels, axes); err != nil {
					return nil, atLine(in.line, err)
				}
				in.pass(lines)
				return t, nil
			}
			for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
				cells = cells[:len(cells)-1]
			}
			// In 0,5 100,5 the space parts two numbers, and not one's thousands.
			isOther := func(cell string) bool { return !isNumber(cell) || separator == ',' && len(strings.Fields(cell)) > 1 }
			if t.width = len(cells); t.width > 1 && !slices.ContainsFunc(cells, isOther) {
				return t, cmp.Or(checkTitle(above[separator], t.width, aboveAt), t.follow(comment, axes))
			} else if t.width > 1 {
				cuts[separator] = cells
			}
		}
		if strings.TrimSpace(text) != "" {
			title, above, aboveAt = title+1, cuts, in.line
		}
	}
	return nil, errors.New("no line names the columns x and y, or has only numbers; start with a header such as x,y,z,weight")
}

func namesPlaces(labels []label) bool {
	return len(named(labels, "x")) > 0 && len(named(labels, "y")) > 0
}

// checkTitle refuses a line above the first row that has a cell for each column, since that is no title.
func checkTitle(cells []string, width, line int) error {
	switch {
	case len(cells) != width:
		return nil
	case slices.ContainsFunc(cells, isNumber):
		return atLine(line, errors.New("this is neither a header nor a row of plain numbers; correct it, or remove it"))
	}
	return atLine(line, unnamed(cells))
}

func unnamed(header []string) error {
	return fmt.Errorf("the header names %s, and not x and y; rename the columns x, y, and optionally z and weight", msg.Clip(strings.TrimSpace(strings.Join(header, ", "))))
}

func (t *pointTable) find(labels []label, axes int) error {
	var units []string
	for column, name := range pointColumns {
		switch places := named(labels, name); {
		case len(places) > 1:
			return fmt.Errorf("two columns are named %s; remove one", name)
		case len(places) == 0:
			t.place[column] = -1
		default:
			if t.place[column] = places[0]; column != colWeight && labels[places[0]].unit != "" {
				units = append(units, labels[places[0]].unit)
			}
		}
	}
	if units = slices.Compact(units); len(units) > 1 {
		return fmt.Errorf("one axis is in %s and another in %s; convert them to one unit", msg.Clip(units[0]), msg.Clip(units[1]))
	}
	if t.place[2] < 0 && axes == 3 && len(labels) > 2+len(named(labels, "weight")) {
		return errors.New("the world is 3D, and no column is named z; rename the one that is, or remove all but x, y and weight")
	}
	for _, l := range labels {
		if _, near := msg.Nearest(l.name, pointColumns[colWeight:]); t.place[colWeight] < 0 && (l.name == "mass" || l.name == "w" || near && l.name != "height") {
			return fmt.Errorf(`the column %q looks like the weights; name it "weight" to use it, or anything else to leave it out`, msg.Clip(l.name))
		}
	}
	return nil
}

// follow takes the columns from a comment that names them, as NumPy's savetxt writes one, or else guesses.
func (t *pointTable) follow(comment string, axes int) error {
	words := strings.FieldsFunc(strings.ToLower(comment), func(c rune) bool { return strings.ContainsRune(";\t|, \n", c) })
	isName := func(word string) bool {
		return slices.Contains(pointColumns[:], word) || word == "id" || word == "index"
	}
	switch labels := labelsOf(words); {
	case len(words) != t.width || !slices.ContainsFunc(words, isName):
		return t.guess(axes)
	case namesPlaces(labels):
		return t.find(labels, axes)
	}
	return unnamed(words)
}

func (t *pointTable) guess(axes int) error {
	switch {
	case t.width == 2:
		t.place = [...]int{0, 1, -1, -1}
	case t.width == 3 && axes == 2:
		t.place = [...]int{0, 1, -1, 2}
	case t.width == 3:
		t.place = [...]int{0, 1, 2, -1}
	case t.width == 4:
		t.place = [...]int{0, 1, 2, 3}
	default:
		return fmt.Errorf("it has %d columns and no header; add one that names x, y, and optionally z and weight", t.width)
	}
	return nil
}

func (t *pointTable) add(cells []string, line int) error {
	switch {
	case len(cells) > t.width && strings.TrimSpace(strings.Join(cells[t.width:], "")) != "":
		return fmt.Errorf("there are %d values in %d columns; put a number that has a comma in quotes, or separate the columns by semicolons", len(cells), t.width)
	case strings.EqualFold(strings.TrimSpace(cells[0]), "total"):
		return errors.New("this is a row of totals, and not a point; remove it")
	case len(t.points) == scene.MaxPoints:
		return fmt.Errorf("there are more than %s points, which is the limit; join those that are close, and add their weights", msg.Count(scene.MaxPoints))
	}
	t.points = append(t.points, scene.DataPoint{Weight: 1})
	for column, at := range t.place {
		if at < 0 {
			continue
		}
		text := ""
		if at < len(cells) {
			text = strings.TrimSpace(cells[at])
		}
		switch n, ok := parseNumber(text); {
		case !ok || !(math.Abs(n.value) <= 1e300):
			return fmt.Errorf("%s must be a plain number, not %q; correct the row, or remove it", pointColumns[column], msg.Clip(text))
		case column == colWeight && n.value < 0:
			return fmt.Errorf("a weight cannot be negative, as %s is; if the weights are logarithms, undo that", msg.Clip(text))
		case n.doubtful:
			t.doubts = append(t.doubts, doubt{line, int32(len(t.points) - 1), int32(n.value), uint8(column), n.decimal})
		default:
			t.shown[column] |= n.decimal
			*t.cell(len(t.points)-1, column) = n.value
		}
	}
	return nil
}

func (t *pointTable) cell(row, column int) *float64 {
	if column == colWeight {
		return &t.points[row].Weight
	}
	return &t.points[row].Place[column]
}

// settle gives each doubt its value, and checks the table as a whole.
func (t *pointTable) settle() error {
	for _, d := range t.doubts {
		value, err := d.settled(pointColumns[d.column], t.shown[:], 0, t.separator)
		if err != nil {
			return err
		}
		*t.cell(int(d.row), int(d.column)) = value
	}
	switch {
	case len(t.points) == 0:
		return errors.New("there are no points under the header")
	case !slices.ContainsFunc(t.points, func(p scene.DataPoint) bool { return p.Weight > 0 }):
		return errors.New("every weight is zero; give some point a weight, or remove the column")
	}
	return nil
}
