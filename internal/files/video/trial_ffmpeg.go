//go:build !js

package video

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Every GPU's encoder takes sides in this range, or nearly. A film that has others uses hardware only on request.
const leastSide, mostSide = 160, 4096

// Try starts a Trial.
func Try(wish Wish) *Trial {
	t := &Trial{wish: wish, over: make(chan struct{})}
	go func() {
		defer close(t.over)
		var found Installed
		if found, t.err = FindFFmpeg(); t.err != nil {
			return
		}
		c := H264
		c.others = slices.DeleteFunc(slices.Clone(c.others), func(e encoder) bool { return e.hardware != "" })
		if t.program, t.software = found.Path, found.encoderFor(c); wish != Software {
			t.hardware, t.err = found.hardwareFor(wish)
		}
	}()
	return t
}

// encoderFor returns the one for a film, once the trial is over.
func (t *Trial) encoderFor(s *Spec) encoder {
	if t.wish.needsGPU() || t.software.name == "" || min(s.Width, s.Height) >= leastSide && max(s.Width, s.Height) <= mostSide {
		return cmp.Or(t.hardware, t.software)
	}
	return t.software
}

// Hardware names the encoder on a GPU that a live film would use, or returns "".
func (f Installed) Hardware() string {
	e, _ := f.hardwareFor(Hardware)
	return e.hardware
}

// hardwareFor returns the first encoder on a GPU that suits a wish and works.
func (f Installed) hardwareFor(wish Wish) (encoder, error) {
	const orElse = "or record in software"
	var failures []string
	for _, e := range onGPU {
		if wish.needsGPU() && wish != Hardware && wish != Wish(e.hardware) || !f.lists(e.name) {
			continue
		}
		var err error
		for _, e.device = range devicesOf(e) {
			if err = f.try(e); err == nil {
				return e, nil
			}
		}
		failures = append(failures, fmt.Sprintf("%s: %v", e.hardware, err))
	}
	if failures == nil {
		return encoder{}, fmt.Errorf("this ffmpeg has no %s encoder; install a full build, %s", cmp.Or(wish, Hardware), orElse)
	}
	return encoder{}, errors.New("no hardware encoder works here (" + strings.Join(failures, "; ") + "); install the GPU's video driver, " + orElse)
}

// devicesOf lists the ways to open an encoder's GPU. Only VA-API has to be told, and ffmpeg would try only the first.
func devicesOf(e encoder) (devices []string) {
	if e.hardware != "vaapi" {
		return []string{""}
	}
	nodes, _ := filepath.Glob("/dev/dri/renderD*")
	for _, node := range nodes {
		devices = append(devices, "vaapi=gpu:"+node)
	}
	if devices == nil {
		return []string{"vaapi=gpu"}
	}
	return devices
}
