package gpu

import (
	"os"
	"strconv"
)

func envInt(n string, d int) int {
	if v, err := strconv.Atoi(os.Getenv("X" + n)); err == nil {
		return v
	}
	return d
}
