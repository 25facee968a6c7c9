package design

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/internal/sim/rules"
)

// These structs are copied to the GPU as they are. A field that is out of place would show only as a difference in some later step.
func TestStructsAreLaidOutAsTheirTwins(t *testing.T) {
	for file, structs := range map[string][]reflect.Type{
		"(slime|physarum)": {
			reflect.TypeFor[rules.Motion](), reflect.TypeFor[rules.Slime](), reflect.TypeFor[rules.Growth](),
			reflect.TypeFor[rules.Area](), reflect.TypeFor[rules.Character](), reflect.TypeFor[rules.Zone](), reflect.TypeFor[rules.Flow](),
		},
		"flock":   {reflect.TypeFor[rules.Grid](), reflect.TypeFor[rules.Flocker](), reflect.TypeFor[rules.Solid]()},
		"strands": {reflect.TypeFor[rules.Strand]()},
		"crowd":   {reflect.TypeFor[rules.Trait](), reflect.TypeFor[rules.Walker](), reflect.TypeFor[rules.Inlet]()},
	} {
		file = "shaders/" + file
		var source string
		for _, name := range sources(t, "^"+file+`/.*\.glsl$`) {
			source += read(t, name)
		}
		for _, s := range structs {
			var inGo []string
			for field := range s.Fields() {
				if field.Name != "_" {
					inGo = append(inGo, fmt.Sprint(strings.ToLower(field.Name), " at word ", field.Offset/4))
				}
			}
			inGLSL, words := std140(source, s.Name())
			if i := firstDifference(inGo, inGLSL); i >= 0 {
				t.Errorf("%v has %s, where %s has %s; give both the same fields, in the same order",
					s, append(inGo, "nothing")[i], file, append(inGLSL, "nothing")[i])
			} else if own := int(s.Size() / 4); own != words {
				t.Errorf("%v is %d words, and its twin in %s is %d; make up the difference with _ [n]int32 at its end", s, own, file, words)
			}
		}
	}
}

func firstDifference(a, b []string) int {
	if slices.Equal(a, b) {
		return -1
	}
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return i
}

// std140 says where GLSL puts each field of a struct in a uniform block, and how many words the struct takes.
func std140(source, name string) (fields []string, words int) {
	source = regexp.MustCompile(`//.*`).ReplaceAllString(source, "")
	_, body, _ := strings.Cut(source, "struct "+name+" {")
	body, _, _ = strings.Cut(body, "}")
	roundUp := func(n, to int) int { return (n + to - 1) / to * to }
	for _, line := range regexp.MustCompile(`(\w+) ([^;]+);`).FindAllStringSubmatch(body, -1) {
		size, align := 1, 1
		if _, n, isVector := strings.Cut(line[1], "vec"); isVector {
			size, _ = strconv.Atoi(n)
			align = roundUp(size, 2)
		} else if !strings.HasSuffix(line[1], "int") {
			_, size = std140(source, line[1])
			align = 4
		}
		for field := range strings.SplitSeq(line[2], ", ") {
			field, length, isArray := strings.Cut(strings.TrimSuffix(field, "]"), "[")
			at, taken := roundUp(words, align), size
			if isArray {
				count, _ := strconv.Atoi(length)
				at, taken = roundUp(words, 4), count*roundUp(size, 4)
			}
			fields, words = append(fields, fmt.Sprint(strings.ToLower(field), " at word ", at)), at+taken
		}
	}
	return fields, roundUp(words, 4)
}
