package part

import (
	"os"
	"strconv"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func TestSharesAreEvenAndMakeTheWhole(t *testing.T) {
	for total := range 40 {
		for n := 1; n < 12; n++ {
			next := 0
			for i := 1; i <= n; i++ {
				first, end := Part{i, n}.Share(total)
				if first != next || end-first < total/n || end-first > total/n+1 {
					t.Fatalf("part %d/%d of %d is from %d to %d", i, n, total, first, end)
				}
				next = end
			}
			if next != total {
				t.Fatalf("%d parts of %d end at %d", n, total, next)
			}
		}
	}
}

func TestGatherNoticesWhatIsWrong(t *testing.T) {
	for want, spoil := range map[string]func(*Receipt){
		"": func(*Receipt) {},
		"2 is of another job than 1: it has --steps 6 in place of --steps 5": func(r *Receipt) { r.Job[1] = "--steps 6" },
		"it has --loop too":                        func(r *Receipt) { r.Job = append(r.Job, "--loop") },
		"part 1/3, and 2.receipt.json of part 2/4": func(r *Receipt) { r.N = 4 },
		"are both part 1/3":                        func(r *Receipt) { r.I = 1 },
		"2 is unfinished":                          func(r *Receipt) { r.Sum = "" },
		"3 does not start from the state that 2":   func(r *Receipt) { r.Film.Last = "wrong" },
		"2.receipt.json is damaged":                func(r *Receipt) { r.N = 0 },
		"2 has no 2.receipt.json beside it":        func(r *Receipt) { r.Path = "elsewhere" },
	} {
		t.Chdir(t.TempDir())
		for i := 1; i <= 3; i++ {
			name := strconv.Itoa(i)
			r := &Receipt{Job: []string{"record", "--steps 5"}, Part: Part{i, 3}, Total: 9, Sum: "a", Path: name, Film: &Film{Frames: 1, Seconds: 1, After: strconv.Itoa(i - 1), Last: name}}
			if i == 2 {
				spoil(r)
			}
			testkit.OK(t, os.WriteFile(name, nil, 0o666))
			testkit.OK(t, r.Write())
		}
		parts, err := Gather([]string{"3", "1", "2"})
		if want != "" {
			testkit.Refused(t, err, want)
			continue
		}
		if testkit.OK(t, err); parts[0].Path+parts[1].Path+parts[2].Path != "123" {
			t.Error("they are out of order")
		}
		_, err = Gather([]string{"2"})
		testkit.Refused(t, err, "lacks 2 parts of its 3: 1/3, 3/3")
	}
}
