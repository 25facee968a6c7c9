package evacuate

import (
	"fmt"

	"github.com/throng/throng/internal/msg"
)

// Text is the report for a person to read.
func (r Report) Text() string {
	ended, all := r.Runs-len(r.Jams), msg.Count(r.People)
	text := fmt.Sprintf("%s: %s of %[2]s people out in %.1f s", r.Scene, all, r.Seconds)
	switch {
	case ended == 0 && r.Runs == 1:
		text = fmt.Sprintf("%s: jammed, with %s of %s people out when the run gave up at %.1f s", r.Scene, msg.Count(r.Evacuated), all, r.Seconds)
	case ended == 0:
		text = fmt.Sprintf("%s: all %d runs jammed, the worst with %s of %s people out", r.Scene, r.Runs, msg.Count(r.Evacuated), all)
	case ended < r.Runs:
		text += fmt.Sprintf(", the mean of the %d of %d runs that did not jam", ended, r.Runs)
	case r.Runs > 1:
		text += fmt.Sprintf(", the mean of %d runs", r.Runs)
	}
	if ended > 1 {
		text += fmt.Sprintf("\nstandard deviation %.1f s, 95th percentile %.1f s", r.Deviation, r.P95)
	}
	places, width := make([]string, len(r.Exits)), 18
	for i, e := range r.ByNumber() {
		places[i] = fmt.Sprintf("%.1f, %.1f", e.X, e.Y)
		width = max(width, len(places[i]))
	}
	text += fmt.Sprintf("\n\n%-5s %-*s %9s %10s\n", "exit", width, "at (m)", "people", "people/s")
	for i, e := range r.ByNumber() {
		text += fmt.Sprintf("%-5d %-*s %9.1f %10.2f\n", e.Number, width, places[i], e.People, e.Flow)
	}
	if len(r.Lines) > 0 {
		text += fmt.Sprintf("\n%-5s %-*s %9s %10s\n", "line", width, "length (m)", "people", "people/s")
	}
	for i, l := range r.Lines {
		text += fmt.Sprintf("%-5d %-*.2f %9.1f %10.2f\n", i+1, width, l.Length, l.People, l.Flow)
	}
	return text
}
