package images

import (
	"cmp"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/encoding/japanese"

	"github.com/throng/throng/internal/host"
)

// systemFonts lists the installed fonts. The library insists on a folder for its index, so a user with no cache gets a passing one.
var systemFonts = sync.OnceValues(func() ([]fontscan.Footprint, error) {
	if host.InBrowser {
		return nil, errors.New("a browser does not lend them")
	}
	cache, err := os.UserCacheDir()
	if cache = filepath.Join(cache, "throng"); err != nil || os.MkdirAll(cache, 0o700) != nil {
		if cache, err = os.MkdirTemp("", "throng"); err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(cache) }()
	}
	return fontscan.SystemFonts(log.New(io.Discard, "", 0), cache)
})

// loadSystemFont returns nil for a font that cannot be read, so that the next best is tried.
func loadSystemFont(at fontscan.Location) *font.Face {
	file, err := os.Open(at.File)
	if err != nil {
		return nil
	}
	defer file.Close()
	loaders, err := opentype.NewLoaders(file)
	if err != nil || int(at.Index) >= len(loaders) {
		return nil
	}
	face, _ := boldFace(loaders[at.Index])
	return face
}

// hanStyle is a country's way of drawing Han characters.
type hanStyle struct {
	language language.Language
	id       language.LangID
	suffix   string // of the families that are made for it, as in Noto Sans CJK JP
}

// hanStyleOf takes a text for Japanese, unless it has no kana and has hangul or a character that Japanese lacks.
func hanStyleOf(text string) hanStyle {
	has := func(scripts ...*unicode.RangeTable) bool {
		return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, scripts...) })
	}
	isChinese := func(r rune) bool {
		_, err := japanese.ShiftJIS.NewEncoder().String(string(r))
		return err != nil && unicode.Is(unicode.Han, r) && r <= 0xffff // above that are the rare forms of names, in any country
	}
	switch kana := has(unicode.Hiragana, unicode.Katakana); {
	case !kana && has(unicode.Hangul):
		return hanStyle{"ko", language.LangKo, "kr"}
	case !kana && strings.ContainsFunc(text, isChinese):
		return hanStyle{"zh-cn", language.LangZh_Cn, "sc"}
	case kana || has(unicode.Han):
		return hanStyle{"ja", language.LangJa, "jp"}
	}
	return hanStyle{}
}

// isNative reports whether a font is made for the style. Chinese fonts have kana too, but Japanese and Korean ones lack much of Chinese.
func (h hanStyle) isNative(f fontscan.Footprint) bool {
	if h.language == "" || strings.HasSuffix(f.Family, h.suffix) {
		return true
	}
	isRegional := slices.ContainsFunc([]string{"jp", "kr", "sc", "tc", "hk"}, func(suffix string) bool { return strings.HasSuffix(f.Family, suffix) })
	return !isRegional && f.Langs.Contains(h.id) && (h.id == language.LangZh_Cn || !f.Langs.Contains(language.LangZh_Cn))
}

// compare puts first the fonts that suit a mask best: native, upright, plain and bold, since agents lose thin strokes.
func (h hanStyle) compare(a, b fontscan.Footprint) int {
	flaws := func(f fontscan.Footprint) []float32 {
		count := func(flawed bool) float32 {
			if flawed {
				return 1
			}
			return 0
		}
		is := func(words ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(f.Family, word) })
		}
		return []float32{
			count(is("lastresort", "unifont")), // these have something for every character, but only a box or a coarse bitmap
			count(!h.isNative(f)),
			count(f.Aspect.Style == font.StyleItalic),
			count(is("mono", "serif", "mincho", "condensed")),
			float32(max(f.Aspect.Weight-font.WeightBold, font.WeightBold-f.Aspect.Weight)),
			count(f.Aspect.Stretch != font.StretchNormal),
			count(!is("sans", "gothic")),
		}
	}
	return cmp.Or(slices.Compare(flaws(a), flaws(b)), cmp.Compare(a.Location.File, b.Location.File))
}
