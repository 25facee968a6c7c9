package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// Under the name explorer.exe, this program only starts another, as a double click does.
func init() {
	if filepath.Base(os.Args[0]) == "explorer.exe" {
		child := exec.Command(os.Args[1], os.Args[2:]...)
		child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
		_ = child.Run()
		os.Exit(child.ProcessState.ExitCode())
	}
}

func TestStartsFromExplorerAndKeepsAnErrorOnShow(t *testing.T) {
	self, err := os.Executable()
	testkit.OK(t, err)
	explorer := filepath.Join(t.TempDir(), "explorer.exe")
	testkit.OK(t, os.WriteFile(explorer, contents(t, self), 0o777))
	explorer = strings.ReplaceAll(explorer, " ", "␣")
	run(t, explorer+" throng ink --steps 2")

	p := prepare(t, explorer+" throng missing.toml")
	keyboard, err := p.StdinPipe()
	testkit.OK(t, err)
	testkit.OK(t, p.Start())
	eventually(t, "the prompt", func() bool { return strings.Contains(p.said.String(), "press Enter") })
	_, err = io.WriteString(keyboard, "\r\n")
	testkit.OK(t, err)
	p.ends(t, 2, "missing.toml")

	if said := launch(t, "throng missing.toml").ends(t, 2); strings.Contains(said, "press Enter") {
		t.Errorf("from a terminal it said: %s", said)
	}
}
