// Package sweep runs a scene for every combination of some keys' values and some seeds, and tabulates their measures.
package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// MostRuns bounds a sweep.
const MostRuns = 10_000_000

// Plan is the runs of a sweep. They are numbered from 0, with the seed changing fastest, and the first key slowest.
type Plan struct {
	source  *files.Source
	inputs  *inputs
	changes runner.Changes
	axes    []axis
	// seeds are listed if the user varied them. Otherwise they go up from the first.
	listedSeeds []string
	firstSeed   int64
	seeds, runs int
	// steps is negative for a crowd that runs until it is out.
	steps    int64
	measures []measure.Measure
	// job is all that decides the table.
	job []string
	// doubts are what the user may not expect of it.
	doubts []string
}

// NewPlan checks each KEY=A,B,C. Zero seeds is one, and negative steps choose.
func NewPlan(source *files.Source, changes runner.Changes, varied []string, seeds int, steps int64) (*Plan, error) {
	p := &Plan{source: source, inputs: newInputs(), changes: changes, seeds: max(seeds, 1), steps: steps}
	source.Load = p.inputs.load
	base, err := p.prepare()
	if p.inputs.holds = false; err != nil {
		return nil, err
	}
	opening := base.Opening()
	p.firstSeed, p.measures = opening.Seed, measure.For(base.Script.Scenes()...)
	if isCrowd := slices.Equal(p.measures, measure.For(scene.New(scene.Crowd))); steps < 0 && !isCrowd {
		p.steps = cmp.Or(base.Remaining(0), runner.StillSteps)
	}
	p.job = []string{"sweep", "the scene " + base.Digest(), fmt.Sprint("--steps ", p.steps)}
	if p.steps < 0 {
		p.job[2] = "--steps until all are out"
	}
	for _, text := range varied {
		a, err := parseAxis(text, opening)
		if err == nil {
			err = p.add(a, seeds)
		}
		if err != nil {
			return nil, msg.Inputf("--vary %s: %w", msg.Clip(text), err)
		}
	}
	p.job, p.runs = append(p.job, fmt.Sprint("--seeds ", p.seeds)), p.seeds
	for _, a := range p.axes {
		p.runs = int(min(int64(p.runs)*int64(len(a.values)), MostRuns+1))
	}
	if p.runs > MostRuns {
		return nil, msg.Inputf("a sweep has at most %s runs; use fewer values or seeds", msg.Count(MostRuns))
	}
	return p, p.checkValues()
}

// checkValues refuses a value that the scene takes in none of its combinations. It gives one the benefit of the doubt after many.
func (p *Plan) checkValues() error {
	const many = 5000
	inner := p.runs / p.seeds // the combinations that share a value of this key and of those before it
	for _, a := range p.axes {
		inner /= len(a.values)
		for value := range a.values {
			for k, all := 0, p.runs/p.seeds/len(a.values); k < min(all, many); k++ {
				_, err := p.show(((k/inner*len(a.values)+value)*inner + k%inner) * p.seeds)
				if err == nil {
					break
				} else if k == all-1 || p.inputs.failure != nil {
					return fmt.Errorf("--vary %s=%s: %w", a.key, msg.Clip(a.values[value]), err)
				}
			}
		}
	}
	return nil
}

func (p *Plan) add(a axis, seeds int) error {
	switch {
	case a.key == "seed" && p.listedSeeds != nil, slices.ContainsFunc(p.axes, func(other axis) bool {
		return other.isNamedBy(a.key) || len(other.params) == 1 && a.isNamedBy(other.params[0].Key)
	}):
		return fmt.Errorf("%s is varied twice; give all its values in one list", a.key)
	case a.key == "seed" && seeds > 0:
		return fmt.Errorf("--seeds chooses the seeds too; give one of the two")
	case strings.HasSuffix(a.key, ".agents") && p.changes.Agents != 0:
		return fmt.Errorf("--agents would undo it; leave that out")
	case a.key == "seed":
		p.listedSeeds, p.seeds = a.values, len(a.values)
	default:
		p.axes = append(p.axes, a)
	}
	p.job = append(p.job, "--vary "+a.key+"="+strings.Join(a.values, ","))
	if p.changes.Scale != 0 && p.changes.Scale != 1 && a.params[0].Scales() {
		p.doubts = append(p.doubts, fmt.Sprintf("--scale changes %s too, and the table has its values as they were before that", a.key))
	}
	if slices.ContainsFunc(p.source.Script.Events, func(e scene.Event) bool {
		set, ok := e.Action.(*scene.Set)
		return ok && (e.Step > p.source.Step || !p.source.IsMoment) && slices.ContainsFunc(a.params, func(p scene.Param) bool { return p.IsNamedBy(set.Key) })
	}) {
		p.doubts = append(p.doubts, fmt.Sprintf("the timeline sets %s too, so the table's value holds only until then", a.key))
	}
	for i := 0; a.params[0].NamesFile && i < len(a.typed); i++ {
		show, err := p.prepare(a.setting(i))
		if err != nil {
			return err
		}
		p.job = append(p.job, fmt.Sprintf("%s as %s", a.values[i], show.Digest()))
	}
	return nil
}

func (a *axis) setting(i int) runner.Setting {
	return runner.Setting{Flag: "--vary " + a.key, Key: a.key, Value: a.typed[i]}
}

// prepare returns the show that render would have, with some more --set.
func (p *Plan) prepare(more ...runner.Setting) (*runner.Show, error) {
	source, changes := *p.source, p.changes
	source.Script, changes.Settings = source.Script.Clone(), slices.Concat(changes.Settings, more)
	return runner.Prepare(&source, changes, scene.FullHD)
}

// choices says which of its values each key has in a run.
func (p *Plan) choices(run int) []int {
	chosen, rest := make([]int, len(p.axes)), run/p.seeds
	for i, a := range slices.Backward(p.axes) {
		chosen[i], rest = rest%len(a.values), rest/len(a.values)
	}
	return chosen
}

func (p *Plan) seed(run int) string {
	if p.listedSeeds != nil {
		return p.listedSeeds[run%p.seeds]
	}
	return strconv.FormatInt(p.firstSeed+int64(run%p.seeds), 10)
}

func (p *Plan) show(run int) (*runner.Show, error) {
	var settings []runner.Setting
	for i, choice := range p.choices(run) {
		settings = append(settings, p.axes[i].setting(choice))
	}
	return p.prepare(append(settings, runner.Setting{Flag: "--seeds", Key: "seed", Value: p.seed(run)})...)
}

// header is the table's. It starts with the columns that name a run.
func (p *Plan) header() (columns []string) {
	for _, a := range p.axes {
		columns = append(columns, a.key)
	}
	return slices.Concat(columns, []string{"seed", "state_hash"}, measure.Names(p.measures))
}

// name is a run's cells in those.
func (p *Plan) name(run int) (cells []string) {
	for i, choice := range p.choices(run) {
		cells = append(cells, p.axes[i].values[choice])
	}
	return append(cells, p.seed(run))
}

// terms is a run's name in words: KEY = VALUE for each key, and then for the seed.
func (p *Plan) terms(run int) []string {
	terms, header := p.name(run), p.header()
	for i, value := range terms {
		if n, err := strconv.ParseFloat(value, 64); err == nil && strings.Contains(value, ".") && len(value) > 12 {
			value = strconv.FormatFloat(n, 'g', 6, 64)
		}
		terms[i] = header[i] + " = " + strings.ReplaceAll(value, "\n", " ")
	}
	return terms
}
