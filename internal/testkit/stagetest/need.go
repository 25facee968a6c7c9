package stagetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Need skips the test on a Mac that lacks a program. Elsewhere make installs it, so the test goes on and fails without it.
func Need(t testing.TB, program string) {
	t.Helper()
	_, err := exec.LookPath(program)
	skipOnMacUnless(t, err == nil, program)
}

// NeedNoto is Need for the Noto fonts of Japanese, Arabic and Hindi.
func NeedNoto(t testing.TB) {
	t.Helper()
	for _, family := range []string{"NotoSansCJK", "NotoSansArabic", "NotoSansDevanagari"} {
		shared, _ := filepath.Glob("/Library/Fonts/" + family + "*")
		own, _ := filepath.Glob(os.Getenv("HOME") + "/Library/Fonts/" + family + "*")
		skipOnMacUnless(t, len(shared)+len(own) > 0, family)
	}
}

func skipOnMacUnless(t testing.TB, has bool, name string) {
	t.Helper()
	if runtime.GOOS == "darwin" && !has {
		t.Skip(name + " is not installed")
	}
}
