package csv_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/csv"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

const clean = "id,species,x,y,heading\n0,1,1.5,2,90\n1,2,30,4.25,-45\n"

func read(text string) (scene.AgentTable, error) { return csv.Read(strings.NewReader(text), 100) }

func TestSpreadsheetsReadAlike(t *testing.T) {
	want, err := read(clean)
	testkit.OK(t, err)
	if got := want.At(1); got != (scene.AgentRow{Species: 1, Position: [3]int32{30 << 16, 17 << 14}, Heading: -45 << 16}) {
		t.Errorf("the second agent is %+v", got)
	}
	for _, text := range []string{
		"id;species;x;y;heading\r\n0;1;1,5;2;90\r\n1;2;30;4,25;-45",
		"\ufeffMy agents,,,,\n,,,,\nHeading,Y,X,Species,ID\n-45,4.25,30,2,1\n\n90,2,1.5,1,0\n,,,,\n",
		"species\tx (cells)\ty\theading\tnote\n1\t1.5\t2\t90\ta, b\n2\t30\t4.25\t\u221245\t\n",
		"\"species\", \"x\", \"y\", \"heading\"\n1.0, \"1,5\", 2, 9e1\n2, 30, \"4,25\", -45\n",
	} {
		if got, err := read(text); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestBadRowsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"1,2\n3,4\n":                           "no line names the columns",
		"x,y\n#N/A,1\n":                        "line 2: x must be a plain number",
		"x,y\n":                                "no agents",
		"x,y\n1,5,2,5\n":                       "line 2: there are 4 values under 2 names",
		"x,y\n1,NaN\n":                         "line 2: y must be between",
		"x,y\n1\n":                             "line 2: y must be a plain number",
		"x,y,haeding\n1,2,3\n":                 `did you mean "heading"`,
		"id,x,y\n1,1,1\n1,2,2\n":               "two rows have the id 1",
		"x,y\n" + strings.Repeat("1,1\n", 101): "more than 100 agents",
	} {
		_, err := read(text)
		testkit.Refused(t, err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("x;y\n\"1;2")
	f.Fuzz(func(t *testing.T, text string) {
		if rows, err := read(text); err == nil && (rows.Len() == 0 || rows.Len() > 100) {
			t.Errorf("accepted %d agents", rows.Len())
		}
	})
}
