//go:build !linux && !windows && !js

package audio

import (
	"context"
	"errors"
	"time"
)

var errNoSystem = errors.New("throng cannot play or hear sound on this system, only on Linux and Windows")

func inputs() ([]input, error)                                           { return nil, errNoSystem }
func capture(context.Context, string, func([]byte)) error                { return errNoSystem }
func play(context.Context, func([]byte), func(float64, time.Time)) error { return errNoSystem }
