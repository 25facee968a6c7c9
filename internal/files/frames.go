package files

import (
	"encoding/json"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// carriedEvents is the most events that a frame of a picture sequence holds itself.
// If every frame held them all, a film's size would grow with the square of its length.
const carriedEvents = 32

// frameChunk opens an iTXt chunk that holds a frameNote, as JSON that is not compressed.
var frameChunk = []byte("throng frame\x00\x00\x00\x00\x00")

// frameNote is what a frame holds in place of a script.
type frameNote struct {
	Take string `json:"take"` // a file in the frame's folder
	Mark int    `json:"mark"` // which of its marks the frame shows, from 1
	Step int64  `json:"step"`
	Hash string `json:"hash"`
}

// Frames gives each frame of a picture sequence its origin: a short script, or a place in a take that they all share.
type Frames struct {
	History *History
	// Pending yields the events that are still to come.
	Pending iter.Seq[scene.Event]
	Dir     string

	take  *Take
	marks int
}

// Next returns the origin of a frame that shows the present moment. The state's hash takes a while, so the origin asks for it as late as it can.
func (f *Frames) Next(step int64, picture []float64, hash func() string) (origin video.Origin, err error) {
	mark := &scene.Mark{Picture: picture}
	if f.take == nil {
		events := []scene.Event{{Step: step, Action: mark}}
		for e := range f.Pending {
			if events = append(events, e); len(events) > carriedEvents+1 {
				break
			}
		}
		if f.History.Len()+len(events) <= carriedEvents+1 {
			carried := Carrying(f.History.Script(events...))
			return func() ([]byte, error) {
				mark.Hash = hash()
				return carried()
			}, nil
		}
		// It never replaces a file, since the frames of an earlier film may need that one.
		if f.take, err = f.History.StartTake(output.Unused(filepath.Join(f.Dir, "take-"+hash()[:8]+".toml")), false); err != nil {
			return nil, err
		}
	}
	f.marks++
	take, number := filepath.Base(f.take.Path), f.marks
	return func() ([]byte, error) {
		note, err := json.Marshal(frameNote{take, number, step, hash()})
		return slices.Concat(frameChunk, note), err
	}, f.take.Mark(step, mark)
}

// Close ends the take, if the frames needed one, with the events that they did not reach.
func (f *Frames) Close() error {
	if f.take == nil {
		return nil
	}
	for e := range f.Pending {
		f.take.add(e)
	}
	return f.take.Close(true)
}

// script reads the take beside a frame, and makes the frame's mark its last.
func (n frameNote) script(frame string) (*scene.Script, error) {
	dir, _ := filepath.Split(output.Followed(frame))
	path := dir + filepath.Base(n.Take)
	file, err := os.Open(path)
	if err != nil {
		return nil, msg.Inputf("%s is a frame of a film, whose scene is in %s: %w; copy that file from the film's folder", frame, path, msg.Cause(err))
	}
	defer file.Close()
	script, err := scene.ReadScript(file, path, "")
	if err != nil {
		return nil, err
	}
	marks, found, events := 0, false, script.Events[:0]
	for _, e := range script.Events {
		if mark, isMark := e.Action.(*scene.Mark); isMark {
			if marks++; marks != n.Mark || e.Step != n.Step {
				continue
			}
			mark.Hash, found = n.Hash, true
		} else if found && e.Step == n.Step && !e.IsHeard() {
			break // it was played live after the picture was drawn, and a replay would have it before
		}
		events = append(events, e)
	}
	if !found {
		return nil, msg.Inputf("%s does not have the moment that %s shows; use an unedited copy from the film's folder", path, frame)
	}
	script.Name, script.Events = frame, events
	return script, nil
}
