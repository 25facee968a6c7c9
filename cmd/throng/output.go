package main

import (
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/throng/throng/internal/files/output"
)

// bar is the progress bar on show, if any.
var bar *progressbar.ProgressBar

// progress shows a bar with the time left, if standard error is a terminal.
func progress(what string, total int64) (advance func()) {
	endProgress()
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	mine := progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	bar = mine
	return func() { _ = mine.Add(1) }
}

func clearProgress() {
	if bar != nil {
		_ = bar.Clear()
	}
}

func endProgress() {
	clearProgress()
	bar = nil
}

// result writes to standard output.
func result(format string, args ...any) error {
	endProgress()
	_, err := fmt.Printf(format, args...)
	return output.WriteError("standard output", err)
}

func resultJSON[T any](value T) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return result("%s\n", text)
}
