// Outside is a program in another module. It writes the agents and the trail that it reads, and says what Verify gives.
package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/throng/throng"
)

func must[T any](result T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func main() {
	s := must(throng.Parse(must(os.ReadFile("scene.toml")), throng.Options{}))
	defer s.Close()
	if err := s.Step(25); err != nil {
		log.Fatal(err)
	}
	agents, trail := must(os.Create("read.csv")), must(os.Create("read.f32"))
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	must(fmt.Fprintln(agents, "id,species,x,y,heading"))
	for _, a := range must(s.Agents()) {
		must(fmt.Fprintf(agents, "%d,%d,%s,%s,%s\n", a.ID, a.Species, number(a.X), number(a.Y), number(a.Heading)))
	}
	for species := 1; species <= 2; species++ {
		must(trail.Write(must(binary.Append(nil, binary.LittleEndian, must(s.Trail(species)).Cells))))
	}
	report, err := throng.Verify(context.Background(), "scene.toml", 25, throng.Options{})
	fmt.Printf("match: %t, no device: %t, %v\n", report.Match, errors.Is(err, throng.ErrNoDevice), err)
}
