package csv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/csv"
	"github.com/throng/throng/internal/testkit"
)

func TestPointsAsPeopleSaveThem(t *testing.T) {
	const flat, deep = "[{[1.5 -2 0] 3} {[1200 0.25 0] 1}]", "[{[1.5 -2 7] 3} {[1200 0.25 8] 1}]"
	for _, c := range []struct {
		axes       int
		text, want string
	}{
		{2, "x,y,weight\n1.5,-2,3\n1200,0.25,1\n", flat},
		{2, "1.5,-2,3\n1200,0.25,1", flat},
		{2, "\ufeffA survey\r\n\r\nName;Weight (kg);Y (Mpc);X (Mpc)\r\nM31;3;−2;1,5\r\n\"a; b\";1;0,25;1.200\r\n", flat},
		{2, "1,5;-2;3\n1200;0,25;1\n", flat},
		{2, "A survey,,,\n1.5,-2,3,\n1200,0.25,1,\n", flat},
		{3, "# x y weight\n  1.5e0  -2  3\n1.2e3 0.25 1\n", flat},
		{3, "1.5\t-2\t7\t3\n1200\t0.25\t8\t1\n", deep},
		{3, "x y z weight\n1.5 -2 7 3\n1200 0.25 8 1\n", deep},
		{3, ",x,y,z,weight,height\n0,1.5,-2,7,3,9\n1,\"1,200\",0.25,8,1,9\n", deep},
		{2, "1.5, -2, 7, 3\n1200, 0.25, 8, 1\n", deep},
		{3, "1.500,-2.000,3.000\n", "[{[1.5 -2 3] 1}]"},
		{3, "# columns: id z y x\n9 3 2 1\n", "[{[1 2 3] 1}]"},
		{3, "#y,x\n2,1\n", "[{[1 2 0] 1}]"},
		{2, "# my own survey\n0,5 100,5 2\n", "[{[0.5 100.5 0] 2}]"},
		{3, "1e30,2\n", "[{[1e+30 2 0] 1}]"},
	} {
		if points, err := csv.ReadPoints(strings.NewReader(c.text), c.axes); err != nil || fmt.Sprint(points) != c.want {
			t.Errorf("%q gives %v and %v", c.text, points, err)
		}
	}
}

func TestBadPointsAreRefusedWithTheCure(t *testing.T) {
	for text, says := range map[string]string{
		"":                           "start with a header",
		"x,y\n":                      "no points",
		"lon,lat\n1,2\n":             "rename the columns",
		"1,2,3,4,5\n":                "5 columns and no header",
		"x,y\n1,2\n3,\n":             `line 3: y must be a plain number, not ""`,
		"x,y\n1,NaN\n":               "y must be a plain number",
		"x,y\n1,-inf\n":              "y must be a plain number",
		"1,2\n1,2,3\n":               "line 2: there are 3 values in 2 columns",
		"1,2,oops\n1,2,3\n":          "line 1",
		"x,y,weight\n1,2,-3\n":       "cannot be negative",
		"x,y,weight\n1,2,0\n":        "every weight is zero",
		"x,y,mass\n1,2,3\n":          `name it "weight"`,
		"x,y,weights\n1,2,3\n":       `name it "weight"`,
		"name,x,y\nTotal,1,2\n":      "row of totals",
		"# id ra dec\n1 2 3\n":       "rename the columns",
		"x,y,x\n1,2,3\n":             "two columns are named x",
		"x (km),y (m)\n1,2\n":        "one axis is in km",
		"x;y\n1,200;3\n":             "ambiguous",
		strings.Repeat("7", 100_000): "too long",
	} {
		_, err := csv.ReadPoints(strings.NewReader(text), 2)
		testkit.Refused(t, err, says)
	}
	_, err := csv.ReadPoints(strings.NewReader("x,y,z_mpc\n1,2,3"), 3)
	testkit.Refused(t, err, "no column is named z")
}
