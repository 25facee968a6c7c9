package images

import (
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

func TestHanTakesTheBoldFontOfItsCountry(t *testing.T) {
	var installed []fontscan.Footprint
	for _, family := range []string{"unifontjp", "notoserifcjkjp", "notosanscjktc", "notosanscjksc", "notosanscjkkr", "notosansmonocjkjp", "notosanscjkjp"} {
		for _, weight := range []font.Weight{font.WeightNormal, font.WeightBlack, font.WeightBold} {
			installed = append(installed, fontscan.Footprint{Family: family, Aspect: font.Aspect{Weight: weight}})
		}
	}
	for text, want := range map[string]string{
		"粘菌": "notosanscjkjp", "群れ": "notosanscjkjp", "𠮷田": "notosanscjkjp", "简体": "notosanscjksc", "한국 語": "notosanscjkkr",
	} {
		if got := slices.MinFunc(installed, hanStyleOf(text).compare); got.Family != want || got.Aspect.Weight != font.WeightBold {
			t.Errorf("%s is set in %s of weight %g, want %s in bold", text, got.Family, got.Aspect.Weight, want)
		}
	}
}
