// Package stagetest gives a test what a stage has: a sound server, a MIDI server and music, all private to the test.
// The servers are real, and run only on Linux.
package stagetest

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience only keeps a broken program from hanging its test.
const patience = 60 * time.Second

// Await fails the test unless something comes true.
func Await(t testing.TB, what string, isTrue func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !isTrue(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Warnings collects messages from any goroutine.
type Warnings struct {
	mu   sync.Mutex
	said []string
}

// Add is the function to warn by.
func (w *Warnings) Add(warning string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.said = append(w.said, warning)
}

// Are waits for as many warnings as there are parts, and fails the test unless each has its part and there are no more.
func (w *Warnings) Are(t testing.TB, parts ...string) {
	t.Helper()
	var said []string
	Await(t, "the warnings "+strings.Join(parts, ", "), func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		said = slices.Clone(w.said)
		return len(said) >= len(parts)
	})
	if !slices.EqualFunc(said, parts, strings.Contains) {
		t.Fatalf("want warnings that say %q, got %q", parts, said)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
