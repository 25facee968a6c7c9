package images

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/gobold"

	"github.com/throng/throng/internal/msg"
)

// fonts chooses a font for each character of one text.
type fonts struct {
	text    string
	han     hanStyle
	named   *font.Face // nil if the scene names none
	builtIn *font.Face
	letters map[language.Script][]rune // of the text
	script  language.Script            // of the run in hand
	loaded  map[fontscan.Location]*font.Face
	chosen  map[language.Script]*font.Face // the font, if any, that has all the letters of a script
}

func newFonts(text, path string) (f *fonts, err error) {
	f = &fonts{
		text: text, han: hanStyleOf(text),
		letters: map[language.Script][]rune{}, loaded: map[fontscan.Location]*font.Face{}, chosen: map[language.Script]*font.Face{},
	}
	script := language.Common
	for _, r := range text {
		if own := language.LookupScript(r); own != language.Inherited {
			script = joinKana(own)
		}
		if script.Strong() && unicode.In(r, unicode.Letter, unicode.Mark) && !unicode.Is(unicode.Variation_Selector, r) {
			f.letters[script] = append(f.letters[script], r)
		}
	}
	if f.builtIn, err = font.ParseTTF(bytes.NewReader(gobold.TTF)); err == nil && path != "" {
		f.named, err = openFont(path, f.han)
	}
	return f, err
}

// joinKana counts kana as Han, so that they share a font.
func joinKana(script language.Script) language.Script {
	if script == language.Hiragana || script == language.Katakana {
		return language.Han
	}
	return script
}

// SetScript tells the script of the characters that ResolveFace gets next.
func (f *fonts) SetScript(script language.Script) { f.script = joinKana(script) }

// ResolveFace prefers the named font, and then one that has all the text's letters of the script, so that a word is in one style.
func (f *fonts) ResolveFace(r rune) *font.Face {
	if draws(f.named, r) {
		return f.named
	}
	if _, tried := f.chosen[f.script]; !tried {
		f.chosen[f.script] = f.covering(f.letters[f.script]...)
	}
	if face := f.chosen[f.script]; draws(face, r) {
		return face
	}
	if face := f.covering(r); face != nil {
		return face
	}
	return f.builtIn
}

// covering returns Go Bold or else the system's best font that has all of some characters, or nil.
func (f *fonts) covering(characters ...rune) *font.Face {
	drawsAll := func(face *font.Face) bool {
		return !slices.ContainsFunc(characters, func(r rune) bool { return !draws(face, r) })
	}
	if drawsAll(f.builtIn) {
		return f.builtIn
	}
	installed, _ := systemFonts() // lacking reports the error
	candidates := slices.DeleteFunc(slices.Clone(installed), func(c fontscan.Footprint) bool {
		return slices.ContainsFunc(characters, func(r rune) bool { return !c.Runes.Contains(r) })
	})
	style := hanStyle{}
	if f.script == language.Han || f.script == language.Hangul {
		style = f.han
	}
	slices.SortStableFunc(candidates, style.compare)
	for _, c := range candidates {
		if _, tried := f.loaded[c.Location]; !tried {
			f.loaded[c.Location] = loadSystemFont(c.Location)
		}
		if drawsAll(f.loaded[c.Location]) {
			return f.loaded[c.Location]
		}
	}
	return nil
}

// draws reports whether a font has an outline for a character. A font of coloured emoji may have only pictures.
func draws(face *font.Face, r rune) bool {
	if face == nil {
		return false
	}
	glyph, has := face.NominalGlyph(r)
	if !has || glyph == 0 {
		return false
	}
	if outline, _ := face.GlyphDataOutline(glyph); len(outline.Segments) > 0 {
		return true
	}
	_, isBlank := face.GlyphData(glyph).(font.GlyphOutline)
	return isBlank
}

// lacking names the first of some characters that a font has no glyph for.
func (f *fonts) lacking(characters []rune, face *font.Face) error {
	r := characters[max(0, slices.IndexFunc(characters, func(r rune) bool { return !draws(face, r) }))]
	why := ""
	if _, err := systemFonts(); err != nil {
		why = fmt.Sprintf(" (the system's fonts cannot be listed: %v)", err)
	}
	return msg.Inputf(`no font here has an outline for %q (%[1]U), which %q needs%s; `+
		`install one that has, such as Noto's, name its file with font = "…", or set the text in a paint program and use it as an image`, r, msg.Clip(f.text), why)
}

// openFont reads the font that a scene names. Of a collection, it takes the one that suits the text best.
func openFont(path string, han hanStyle) (*font.Face, error) {
	file, err := os.Open(path)
	if os.IsNotExist(err) {
		return nil, msg.Inputf("there is no font file %s; font takes a file's path, relative to the scene file, and not a font's name", path)
	} else if err != nil {
		return nil, cannotRead("font", path, err)
	}
	defer file.Close()
	loaders, err := opentype.NewLoaders(file)
	if err != nil || len(loaders) == 0 {
		return nil, msg.Inputf("%s is not a TTF, OTF or TTC font; name a file of one of those kinds", path)
	}
	members := make([]fontscan.Footprint, len(loaders))
	for i, loader := range loaders {
		about, _ := font.Describe(loader, nil)
		members[i] = fontscan.Footprint{Location: fontscan.Location{Index: uint16(i)}, Family: font.NormalizeFamily(about.Family), Aspect: about.Aspect}
	}
	face, err := boldFace(loaders[slices.MinFunc(members, han.compare).Location.Index])
	if err != nil {
		return nil, damaged(path, err)
	}
	return face, nil
}

// boldFace loads a font, and makes it bold if its weight is variable.
func boldFace(loader *opentype.Loader) (*font.Face, error) {
	loaded, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}
	face := font.NewFace(loaded)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(font.WeightBold)}})
	return face, nil
}
