package csv

import (
	"fmt"
	"strconv"

	"github.com/throng/throng/internal/scene"
)

// doubt is a number such as 1,200, whose one mark may be a decimal mark or may separate thousands.
type doubt struct {
	line   int
	row    int32
	digits int32
	column uint8
	mark   marks
}

func (d doubt) String() string {
	digits, mark := strconv.Itoa(int(d.digits)), "."
	if d.mark == comma {
		mark = ","
	}
	return digits[:len(digits)-3] + mark + digits[len(digits)-3:]
}

// settled is the value that the rest of a file shows a doubt to have, given the decimal marks that each column has shown, and those that the doubts hint at.
func (d doubt) settled(name string, columns []marks, hinted marks, separator rune) (float64, error) {
	var shown marks
	for _, m := range columns {
		shown |= m
	}
	decimal, value := shown, float64(d.digits)
	switch {
	case shown == bothMarks:
		decimal = columns[d.column]
	case shown == comma && d.mark == point && separator == ',':
		decimal = bothMarks // between commas, a point is too likely a decimal one to overrule
	case shown == 0 && d.mark == point && separator != ';' && hinted != comma:
		decimal = point
	case shown == 0:
		decimal = hinted
	}
	switch decimal {
	case d.mark:
		value /= 1000
	case 0, bothMarks:
		return 0, atLine(d.line, fmt.Errorf("%s is %q, which is ambiguous: it may be %d or %g, and the other numbers do not settle it; "+
			"remove the separators of thousands or, if it is a decimal, write it as %[2]s0", name, d, d.digits, value/1000))
	}
	return value, nil
}

// settle gives each doubt its value.
func (t *table) settle() error {
	hinted := t.hinted()
	for _, d := range t.doubts {
		value, err := d.settled(columnNames[d.column], t.shown[:], hinted, t.separator)
		if err != nil {
			return err
		}
		agent := t.rows.At(int(d.row))
		if err := t.put(&t.ids[d.row], &agent, int(d.column), value); err != nil {
			return atLine(d.line, fmt.Errorf("%w, not %q", err, d))
		}
		t.rows[:int(d.row)*scene.RowBytes].With(agent) // in place
	}
	return nil
}

// hinted returns the decimal marks that the doubts themselves point to, where only one reading suits the column.
func (t *table) hinted() (decimal marks) {
	for _, d := range t.doubts {
		switch column := int(d.column); {
		case column == colID && d.digits%1000 != 0:
			decimal |= d.mark.other()
		case column == colSpecies:
			decimal |= d.mark
		case column != colID && t.separator != ',' && d.digits%1000 != 0 && !inRange(t.units[column].convert(float64(d.digits))):
			decimal |= d.mark
		}
	}
	return decimal
}
