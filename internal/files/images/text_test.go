package images_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/throng/throng/internal/files/images"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/stagetest"
)

// set needs system fonts for Japanese, Arabic and Hindi, which scripts/packages installs.
func set(t *testing.T, text, font string) *scene.Grid {
	t.Helper()
	grid, err := images.FromText(text, font)
	testkit.OK(t, err)
	return grid
}

func fontFile(t *testing.T, font []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my 字.ttf")
	testkit.OK(t, os.WriteFile(path, font, 0o666))
	return path
}

// blots returns the bounds of each connected patch of ink, from left to right.
func blots(g *scene.Grid) (found []image.Rectangle) {
	ink, whole := slices.Clone(g.Data), image.Rect(0, 0, g.Width, g.Height)
	for i := range ink {
		var bounds image.Rectangle
		for todo := []image.Point{{i % g.Width, i / g.Width}}; len(todo) > 0; todo = todo[1:] {
			if p := todo[0]; p.In(whole) && ink[p.Y*g.Width+p.X] >= 128 {
				ink[p.Y*g.Width+p.X], bounds = 0, bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
				todo = append(todo, image.Pt(p.X-1, p.Y), image.Pt(p.X+1, p.Y), image.Pt(p.X, p.Y-1), image.Pt(p.X, p.Y+1))
			}
		}
		if !bounds.Empty() {
			found = append(found, bounds)
		}
	}
	slices.SortFunc(found, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	return found
}

func TestGoBoldKeepsTheBytesOfTheFirstRelease(t *testing.T) {
	for text, want := range map[string]string{
		"throng":                 "1183x378 ffeccf7e3011ffe2",
		"AVATAR\nΩμέγα, Привет":  "2745x787 32942587310e0747",
		strings.Repeat("W", 400): "7552x17 252f11b55261ceff",
	} {
		g := set(t, text, "")
		if got := fmt.Sprintf("%dx%d %.8x", g.Width, g.Height, sha256.Sum256(g.Data)); got != want {
			t.Errorf("%.20q is %s, want %s", text, got, want)
		}
	}
}

func TestEachScriptHasItsShapes(t *testing.T) {
	stagetest.NeedNoto(t)
	for text, want := range map[string]int{
		"三": 3, "川": 3, "い": 2, "ロ": 1, "i三\nい": 7,
		"سلم": 1, "س ل م": 3, // Arabic letters join
		"कमल": 1, // and Hindi's hang from one line
	} {
		if got := blots(set(t, text, "")); len(got) != want {
			t.Errorf("%q has the strokes %v, want %d", text, got, want)
		}
	}
	if ring := set(t, "ロ", ""); ring.Data[ring.Height/2*ring.Width+ring.Width/2] != 0 {
		t.Error("the middle of ロ is filled")
	}
	if conjunct, apart := set(t, "क्ष", ""), set(t, "कष", ""); 4*conjunct.Width > 3*apart.Width {
		t.Errorf("a Hindi conjunct is %d wide, and its letters are %d", conjunct.Width, apart.Width)
	}
}

func TestArabicRunsFromRightToLeft(t *testing.T) {
	stagetest.NeedNoto(t)
	// Alif is a tall stroke, and a full stop is a small one.
	if got := blots(set(t, "ا .", "")); len(got) != 2 || 2*got[0].Dy() > got[1].Dy() {
		t.Errorf("the strokes are %v, want the full stop on the left", got)
	}
}

func TestNamedFontComesFirstAndOthersFillItsGaps(t *testing.T) {
	stagetest.NeedNoto(t)
	mono := fontFile(t, gomono.TTF)
	pitch := func(text, font string) int {
		letters := blots(set(t, text, font))
		return letters[1].Min.X - letters[0].Min.X
	}
	if narrow, wide := pitch("ll", mono), pitch("WW", mono); max(narrow-wide, wide-narrow) > 1 || pitch("ll", "") >= narrow {
		t.Errorf("in a monospaced font, l takes %d and W takes %d", narrow, wide)
	}
	if !reflect.DeepEqual(set(t, "三", mono), set(t, "三", "")) {
		t.Error("what the font lacks is not set as it is without the font")
	}
}

func TestLongTextFitsAMask(t *testing.T) {
	stagetest.NeedNoto(t)
	for _, text := range []string{strings.Repeat("鬱", 400), strings.Repeat("鬱\n", 200)} {
		if g := set(t, text, ""); max(g.Width, g.Height) > 8192 || max(g.Width, g.Height) < 8000 || slices.Max(g.Data) < 128 {
			t.Errorf("%.4q is %d×%d, and its strongest ink is %d", text, g.Width, g.Height, slices.Max(g.Data))
		}
	}
}

func TestBadTextsAndFontsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"あ\x1cい":                 "the control character U+001C",
		" \u200b":                "blank",
		strings.Repeat("あ", 401): "at most 400 characters, not 401",
	} {
		_, err := images.FromText(text, "")
		testkit.Refused(t, err, want)
	}
	if runtime.GOOS != "darwin" { // its font LastResort has a box for every character
		_, err := images.FromText("a\U0010fffd", "")
		testkit.Refused(t, err, "(U+10FFFD), which")
	}
	for font, want := range map[string]string{
		"Noto Sans":                                 "not a font's name",
		t.TempDir():                                 "not a TTF, OTF or TTC font",
		fontFile(t, nil):                            "not a TTF, OTF or TTC font",
		fontFile(t, []byte("Dear diary")):           "not a TTF, OTF or TTC font",
		fontFile(t, gobold.TTF[:300]):               "damaged",
		fontFile(t, gobold.TTF[:len(gobold.TTF)/2]): "damaged",
	} {
		_, err := images.FromText("a", font)
		testkit.Refused(t, err, font, want)
	}
}
