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

func read(text string) (scene.AgentTable, error) {
	return csv.Read(strings.NewReader(text), csv.Options{Most: 100})
}

func readCrowd(text string) (scene.AgentTable, error) {
	return csv.Read(strings.NewReader(text), csv.Options{Most: 100, InMetres: true})
}

// sameAs fails the test unless a table reads as its plainest form does.
func sameAs(t *testing.T, read func(string) (scene.AgentTable, error), text, plain string) {
	t.Helper()
	want, err := read(plain)
	testkit.OK(t, err)
	if got, err := read(text); err != nil {
		t.Errorf("%q: %v", text, err)
	} else if !bytes.Equal(got, want) {
		t.Errorf("%q has %d agents from %+v, want %d from %+v", text, got.Len(), got.At(0), want.Len(), want.At(0))
	}
}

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

func TestThousandsAreToldFromDecimals(t *testing.T) {
	for _, cell := range []string{"1,234.5", "1.234,5", "1 234,5", "1\u00a0234,5", "1\u2009234.5", "1\u202f234,5", "1'234.5", "1’234.5", "+1234,500", "1,2345e3", "１，２３４．５"} {
		sameAs(t, read, "x,y\n\""+cell+"\",-2\n", "x,y\n1234.5,-2\n")
		sameAs(t, read, "x;y\n"+cell+";-2\n", "x,y\n1234.5,-2\n")
	}
	for text, plain := range map[string]string{
		"x,y\n\"1,200\",20\n950,30.5\n":                           "x,y\n1200,20\n950,30.5",
		"x,y\n\"-1,200\",\"2,000.25\"\n":                          "x,y\n-1200,2000.25",
		"x,y\n\"1,200\",\"4,25\"\n":                               "x,y\n1.2,4.25",
		"x,y\n\"0,125\",\"1,125\"\n":                              "x,y\n0.125,1.1250",
		"x;y\n1,200;20\n3;4,5\n":                                  "x,y\n1.2,20\n3,4.5",
		"x;y\n1.200;20\n3;4,5\n":                                  "x,y\n1200,20\n3,4.5",
		"x\ty\n1.200\t4,5\n":                                      "x,y\n1200,4.5",
		"x;y\n1.200;4.5\n":                                        "x,y\n1.2,4.5",
		"x;y\n1 200;1'300\n":                                      "x,y\n1200,1300",
		"x,y\n1.200,20\n":                                         "x,y\n1.2,20",
		"x\ty\n1.200\t20\n":                                       "x,y\n1.2,20",
		"x;y\n1,200;456,789\n":                                    "x,y\n1.2,456.7890",
		"x;y\n1.200;456.789\n":                                    "x,y\n1.2,456.7890",
		"x,y\n1.125,\"1,5\"\n2.5,\"1,125\"\n":                     "x,y\n1.1250,1.5\n2.5,1.1250",
		"species;x;y\n2,000;1,200;3\n":                            "species,x,y\n2,1.2,3",
		"id,x,y\n\"1,001\",\"1,200\",1\n\"1,000\",2,2\n999,3,3\n": "x,y\n3,3\n2,2\n1200,1",
		"id;x;y\n1.000.000;1.200;1\n7;2;2\n":                      "x,y\n2,2\n1200,1",
	} {
		sameAs(t, read, text, plain)
	}
}

func TestAmbiguousNumbersAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n950,30\n\"1,200\",20\n\"1,875\",40\n": `line 3: x is "1,200", which is ambiguous: it may be 1200 or 1.2`,
		"x,y\n\"1,200\",\"45,123\"\n":               `line 2: x is "1,200", which is ambiguous`,
		"x;y\n1;-1.200\n":                           `line 2: y is "-1.200", which is ambiguous: it may be -1200 or -1.2`,
		"x;y\n1,200;20\n":                           "ambiguous",
		"x\ty\n1,200\t20\n":                         "ambiguous",
		"x,y\n1.200,\"4,5\"\n":                      "ambiguous",
		"x;y\n1,5;1\n1.5;1\n1,200;1\n":              "line 4: x is",
		"x,y\n\"40,000\",1.5\n":                     `line 2: x must be between -32767 and 32767, not "40,000"`,
		"id;x;y\n1,200;1,5;1\n":                     "line 2: id must be a whole number",
	} {
		_, err := read(text)
		testkit.Refused(t, err, want)
	}
	for _, cell := range []string{"1,2,3", "12 34", "1.23,4", "1,234.567,8", "1 234.567,8", "1234,567.8", ",", "--1,5", "1,5 m"} {
		_, err := read("x;y\n" + cell + ";1\n")
		testkit.Refused(t, err, "line 2: x must be a plain number")
	}
}

func TestUnitsAreHonoured(t *testing.T) {
	for label, value := range map[string]string{
		"heading (rad)": "3.14159265", "Heading [RAD]": "3.14159265", "heading_rad": "3.14159265", "heading in radians": "3.14159265", "heading / rad": "3.14159265",
		"\"heading\n(rad)\"": "3.14159265", "heading (deg)": "180", "heading (°)": "180", "heading (\xb0)": "180", "heading°": "180", "heading (turns)": "0.5",
		"heading（rad）": "3.14159265", "heading［度］": "180", "heading (0-360)": "180",
	} {
		sameAs(t, read, "x,y,"+label+"\n1,2,"+value, "x,y,heading\n1,2,180")
	}
	sameAs(t, read, "x (px),y [cells],vx [px/step],mass (kg),id (#),x_m\n1,2,3,4,5,6", "x,y,vx\n1,2,3")
	sameAs(t, readCrowd, "x (cm),y_mm,z (m),vx (m/s),vy (km/h)\n150,\"40,250.0\",1,2,9", "x,y,z,vx,vy\n1.5,40.25,1,2,2.5")
	sameAs(t, readCrowd, "x,y,vx_mph,vy,vy_mean,z_score\n1,2,100,3,4,5", "x,y,vx,vy\n1,2,44.704,3")
	sameAs(t, readCrowd, "x (mm);y (ft)\n40.250;2,5", "x,y\n40.25,0.762")
}

func TestUnitsThatCannotBeHonouredAreRefused(t *testing.T) {
	for header, want := range map[string]string{
		"x (m),y":            `line 1: x cannot be in "m", since only a crowd has real lengths; convert the column to cells or px, and head it "x (cells)"`,
		"x,y_cm":             `y cannot be in "cm"`,
		"x,y,vx [m/s]":       "cells/step",
		"x,y,heading (grad)": "deg, rad or turns",
		"x,y,vx_knots":       "no such unit",
		"x (%),y":            "no such unit",
		"x_px,x [cells],y":   "two columns are named x",
	} {
		_, err := read(header + "\n1,2\n")
		testkit.Refused(t, err, want)
	}
	_, err := read("id,x,y,heading\n,px,px,[rad]\n0,1,2,3\n")
	testkit.Refused(t, err, "line 2: this is a row of units", "heading (rad)")
	_, err = readCrowd("x (px),y\n1,2\n")
	testkit.Refused(t, err, `x cannot be in "px"`, "m, cm, mm or ft")
	_, err = readCrowd("x (cm),y\n4e6,2\n")
	testkit.Refused(t, err, "x must be between -3276700 and 3276700")
}

func TestQuotedCellsMayHaveSeveralLines(t *testing.T) {
	for _, text := range []string{
		"x,y,note\n10,20,\"two\nlines\"\n11,21,b\n",
		"x;y;note\r\n10;20;\"1;2\r\n\r\n# 3;4\r\n5;6;\"\"\r\n\"\r\n11;21;\"a\nb\"",
		"note,x,more,y\n\"\nfirst\",10,\"a\nb\",20\n,11,,21\n",
		"\"A title\nof two lines\"\nx,y,\"a\nnote\"\n10,20\n11,21\n",
		"\"A title with a stray quote\nx,y,note\n10,20,5\" nail\n11,21,6\" nail\n",
		"x,y,note\n10,20,\"big\" one\n# a \" in a comment\n11,21,\"small\" one\n",
		"x,y,note\n10,20,\"\n11,21,\"\n", // ditto marks
		"x,note,y\n10,\",20\n11,b,21",
		"x,y,note\n10,20,\"\nbelow\"\n11,21,b\n",
	} {
		sameAs(t, read, text, "x,y\n10,20\n11,21\n")
	}
	for text, want := range map[string]string{
		"x,y,note\n1,2,\"a\n\nb\"\n\n3,four,c\n":                         "line 6: y must be a plain number",
		"x,y,note\n1,2,\"open\n3,4,b\n":                                  "line 2: a quote opens a cell",
		"x,y,note\n1,2,\"open\n3,4,\"b\"\n5,6,\"open\n":                  "line 2: a quote opens a cell",
		"x,y,note\n1,2,\"" + strings.Repeat("long\n", 20_000) + "\"\n":   "line 2: a quote opens a cell, and none closes it within 64 KiB",
		"x,y,note\n1,2,a\n1,2," + strings.Repeat("long ", 20_000) + "\n": "line 3: a line is too long",
	} {
		_, err := read(text)
		testkit.Refused(t, err, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("x;y\n\"1;2")
	f.Add("id;x (px);y;heading_rad;note\n1.001;1,200;1 234,5;3;\"a\nb\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		if rows, err := read(text); err == nil && (rows.Len() == 0 || rows.Len() > 100) {
			t.Errorf("accepted %d agents", rows.Len())
		}
	})
}
