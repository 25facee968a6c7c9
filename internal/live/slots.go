package live

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
)

// slots are the looks that the user has stored. The show has them all in memory, and their files are read and written in the background.
type slots struct {
	playlist *playlist
	folder   slotFolder
	looks    [controls.Slots]*trial
	faults   [controls.Slots]error // why a slot's file could not be read

	loaded chan loadedSlot
	// idle is closed once the disk has done all that it was asked to. Each job waits for the one before.
	idle chan struct{}
}

type loadedSlot struct {
	slot int
	look *trial
	err  error
}

func newSlots(p *playlist, folder string) *slots {
	s := &slots{playlist: p, folder: slotFolder{folder, p.screen, p.scale}, loaded: make(chan loadedSlot, controls.Slots), idle: make(chan struct{})}
	go func(done chan struct{}) {
		defer close(done)
		for slot := 1; slot <= controls.Slots && folder != ""; slot++ {
			if look, err := s.folder.read(slot); look != nil || err != nil {
				s.loaded <- loadedSlot{slot, look, err}
			}
		}
	}(s.idle)
	return s
}

// receive takes the slots that have been read, unless the user has been quicker to fill them.
func (s *slots) receive() {
	for range len(s.loaded) {
		switch l := <-s.loaded; {
		case s.looks[l.slot-1] != nil:
		case l.err != nil:
			s.faults[l.slot-1] = fmt.Errorf("slot %d cannot be used until it is stored again: %w", l.slot, l.err)
			s.playlist.notices.warn(s.faults[l.slot-1].Error())
		default:
			l.look.name = slotName(l.slot, l.look.name)
			s.looks[l.slot-1] = l.look
		}
	}
}

func (s *slots) exists(slot int) bool {
	if slot < 1 || slot > controls.Slots {
		s.playlist.notices.warn(fmt.Sprintf("there is no slot %d; they go from 1 to %d", slot, controls.Slots))
		return false
	}
	return true
}

func (s *slots) store(slot int) {
	if !s.exists(slot) {
		return
	}
	s.playlist.run.Flush()
	look := s.playlist.onShow()
	look.name, look.script.Events = slotName(slot, look.name), nil
	s.looks[slot-1] = &look
	if s.folder.path == "" {
		s.playlist.notices.show(fmt.Sprintf("stored slot %d for this show only; --slots names a folder to keep it in", slot))
		return
	}
	before, done := s.idle, make(chan struct{})
	s.idle = done
	s.playlist.notices.inBackground(func() (string, error) {
		defer close(done)
		<-before
		return s.folder.write(slot, look)
	})
}

func (s *slots) recall(slot int) {
	if !s.exists(slot) {
		return
	}
	switch p := s.playlist; {
	case s.looks[slot-1] != nil:
		p.run.Flush()
		to := *s.looks[slot-1]
		to.at = p.at
		p.visit(to, morphSeconds)
	case s.faults[slot-1] != nil:
		p.notices.warn(s.faults[slot-1].Error())
	default:
		p.notices.show(fmt.Sprintf("slot %d is empty; Shift-F%[1]d stores the look in it", slot))
	}
}

// shown is what the deck shows of the slots, and which of them the scene on show came from.
func (s *slots) shown() (all [controls.Slots]panel.Slot, on int) {
	for i, look := range s.looks {
		if look == nil {
			all[i].Damaged = s.faults[i] != nil
			continue
		}
		all[i] = panel.Slot{Name: lookName(look.name), Scene: look.script.Scene}
		if look.name == s.playlist.name {
			on = i + 1
		}
	}
	return all, on
}

// slotName is what the show calls a look while it is in a slot.
func slotName(slot int, name string) string {
	return fmt.Sprintf("slot %d · %s", slot, lookName(name))
}

// lookName is a scene's name without its folder, or the slot that it was recalled from.
func lookName(name string) string {
	if _, own, recalled := strings.Cut(name, " · "); recalled && strings.HasPrefix(name, "slot ") {
		return own
	}
	return strings.TrimSuffix(filepath.Base(name), ".toml")
}
