package osc

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/throng/throng/internal/msg"
)

func isPattern(address string) bool { return strings.ContainsAny(address, "*?[]{}") }

// IsPattern reports whether the message's address can stand for several.
func (m *Message) IsPattern() bool { return m.pattern != nil }

// Matches reports whether the message is for an address. It takes time in proportion to their lengths, whatever the pattern.
func (m *Message) Matches(address string) bool {
	if m.pattern == nil {
		return m.Address == address
	}
	// A set such as [!a] could take a slash, but a pattern matches part for part.
	return strings.Count(address, "/") == strings.Count(m.Address, "/") && m.pattern.MatchString(address)
}

var patternPart = regexp.MustCompile(`\[!?[^\]/]+\]|\{[^}/]*\}|(?s:.)`)

// compile turns ?, *, [a-z], [!a-z] and {this,that} into a regular expression.
func compile(pattern string) (*regexp.Regexp, error) {
	source := patternPart.ReplaceAllStringFunc(pattern, func(part string) string {
		switch {
		case part == "?":
			return "[^/]"
		case part == "*":
			return "[^/]*"
		case isPattern(part) && len(part) == 1:
			return `\q` // a bracket with no partner, which is no expression either
		case part[0] == '{':
			return "(?:" + strings.ReplaceAll(regexp.QuoteMeta(part[1:len(part)-1]), ",", "|") + ")"
		case strings.HasPrefix(part, "[!") && len(part) > 3:
			return "[^" + regexp.QuoteMeta(part[2:len(part)-1]) + "]"
		case part[0] == '[':
			return "[" + regexp.QuoteMeta(part[1:len(part)-1]) + "]"
		}
		return regexp.QuoteMeta(part)
	})
	compiled, err := regexp.Compile("^" + source + "$")
	if err != nil {
		return nil, fmt.Errorf("%q is not a pattern; close each bracket, and write ranges as [1-3]", msg.Clip(pattern))
	}
	return compiled, nil
}
