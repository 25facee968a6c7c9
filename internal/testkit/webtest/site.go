//go:build web

// Package webtest gives a test the site that make web wrote, in a real Chromium. Its WebGPU is SwiftShader, which needs no GPU.
package webtest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// folder is where the site is on its server, so that there is something outside it.
const folder = "/throng/"

// Blank is a page with nothing on it. It has an icon, or the browser would ask for one outside the site.
const Blank = "blank.html"

// Site serves the built files on loopback, with no compression and no headers of note.
type Site struct {
	URL string
	// Own is a folder for the test's files. The site has it as own/.
	Own string

	mu    sync.Mutex
	asked []string
}

// Built returns the folder that make web wrote.
func Built(t testing.TB) string {
	t.Helper()
	built := filepath.Join(filepath.Dir(testkit.InDocs(t, "")), "dist", "web")
	if _, err := os.Stat(filepath.Join(built, "index.html")); err != nil {
		t.Fatalf("%v; run make web first", err)
	}
	return built
}

func serve(t testing.TB) *Site {
	s, files := &Site{Own: t.TempDir()}, http.NewServeMux()
	files.Handle(folder, http.StripPrefix(folder, http.FileServer(http.Dir(Built(t)))))
	files.Handle(folder+"own/", http.StripPrefix(folder+"own/", http.FileServer(http.Dir(s.Own))))
	files.HandleFunc(folder+Blank, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`)
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.asked = append(s.asked, r.URL.Path)
		s.mu.Unlock()
		if !strings.HasPrefix(r.URL.Path, folder) || strings.Contains(r.URL.Path, "/../") {
			t.Errorf("the page asked for %s, which is outside its site", r.URL)
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + folder
	return s
}

// Asked lists the paths that have been asked for.
func (s *Site) Asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.asked)
}

// Put adds a file to the site, and returns its relative address.
func (s *Site) Put(t testing.TB, name string, content []byte) string {
	t.Helper()
	testkit.OK(t, os.WriteFile(filepath.Join(s.Own, name), content, 0o666))
	return "own/" + name
}
