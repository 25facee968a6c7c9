// Package verify runs the GPU and the CPU reference side by side, and compares every bit after every step.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// Report is the outcome of a comparison. A mismatch ends it, so its figures are those of the first step that differs.
type Report struct {
	Scene           string `json:"scene"`
	Match           bool   `json:"match"`
	Steps           int64  `json:"steps"`
	Agents          int    `json:"agents"`
	Cells           int64  `json:"cells"`
	AgentsDiffering int    `json:"agents_differing"`
	CellsDiffering  int    `json:"cells_differing"`
	GPUHash         string `json:"gpu_hash"`
	CPUHash         string `json:"cpu_hash"`
	Renderer        string `json:"renderer"`
	// Difference names the step, one agent or cell, and both of its values.
	Difference string `json:"difference,omitempty"`
}

// Pair is one show on both back ends.
type Pair struct {
	GPU, CPU *runner.Runner
	gpu, cpu rules.State
}

// New starts a show on both back ends. The options' device runs one, and draws for both.
func New(show *runner.Show, o runner.Options) (p *Pair, err error) {
	p = new(Pair)
	if p.GPU, err = runner.New(show, o); err != nil {
		return nil, err
	}
	o.CPU, o.Warn = true, func(string) {}
	if p.CPU, err = runner.New(show, o); err != nil {
		p.GPU.Close()
		return nil, err
	}
	return p, nil
}

// Close frees both back ends.
func (p *Pair) Close() {
	p.GPU.Close()
	p.CPU.Close()
}

// Run compares the start and then some steps. If the show stands for a later step, it first compares its way there.
func (p *Pair) Run(ctx context.Context, steps int64) (Report, error) {
	moment := max(p.GPU.Show().Step, p.GPU.Step())
	first, last := p.GPU.Step(), moment+steps
	advance := p.GPU.StartProgress("comparing", last-first)
	var report Report
	err := p.read(func(*runner.Runner) error { return nil })
	for ; err == nil; advance() {
		report = p.compare()
		report.Steps = p.GPU.Step() - first
		if report.Match && p.GPU.Step() == moment {
			if err = p.GPU.Seek(ctx); err == nil {
				err = p.CPU.Seek(ctx)
			}
		}
		if err != nil || !report.Match || p.GPU.Step() == last {
			report.GPUHash, report.CPUHash = p.gpu.Hash(), p.cpu.Hash()
			return report, err
		}
		if err = runner.Interruption(ctx); err != nil {
			err = fmt.Errorf("%w at step %d", err, p.GPU.Step())
		} else {
			err = p.read((*runner.Runner).Advance)
		}
	}
	return report, err
}

// read has both sides do something at the same time, and takes their states. Only the GPU's side may use the device.
func (p *Pair) read(first func(*runner.Runner) error) error {
	side := func(r *runner.Runner, state *rules.State) error {
		err := first(r)
		if err == nil {
			*state, err = r.Sim().State()
		}
		return err
	}
	cpu := make(chan error)
	go func() { cpu <- side(p.CPU, &p.cpu) }()
	return cmp.Or(side(p.GPU, &p.gpu), <-cpu)
}

func (p *Pair) compare() Report {
	l := p.GPU.Rules().Layout()
	gpuAgents, gpuVelocities := l.Velocities(p.gpu)
	cpuAgents, cpuVelocities := l.Velocities(p.cpu)
	agents, agent := differing(gpuAgents, cpuAgents, l.AgentWords)
	velocities, velocity := differing(gpuVelocities, cpuVelocities, 2)
	cells, cell := differing(p.gpu.Cells, p.cpu.Cells, 1)
	traces, trace := differing(p.gpu.Traces, p.cpu.Traces, 1)
	report := Report{
		Scene: p.GPU.Show().Script.Name, Match: agents+velocities+cells+traces == 0, Agents: l.Agents, Cells: l.Cells(),
		AgentsDiffering: max(agents, velocities), CellsDiffering: cells, Renderer: p.GPU.Device.Renderer,
	}
	describe := func(what string, value func(rules.State) string) {
		report.Difference = fmt.Sprintf("at step %d, %s is %s on the GPU and %s on the CPU", p.GPU.Step(), what, value(p.gpu), value(p.cpu))
	}
	switch {
	case agents > 0:
		describe(fmt.Sprint("agent ", agent), func(s rules.State) string { return p.describe(s.Agents[agent*l.AgentWords:][:l.AgentWords]) })
	case velocities > 0:
		describe(fmt.Sprint("the velocity of agent ", velocity), func(s rules.State) string {
			_, all := l.Velocities(s)
			return fmt.Sprintf("(%g, %g)", fixed.Float(int32(all[2*velocity]), rules.Fraction), fixed.Float(int32(all[2*velocity+1]), rules.Fraction))
		})
	case cells > 0:
		name, fraction := nameOfCell(l, cell)
		describe(name, func(s rules.State) string { return fmt.Sprint(fixed.Float(int32(s.Cells[cell]), fraction)) })
	case traces > 0:
		describe(fmt.Sprintf("word %d of the picture's memory", trace), func(s rules.State) string { return fmt.Sprint(s.Traces[trace]) })
	}
	return report
}

// nameOfCell says what a word of a state's Cells is, and how many fractional bits it has.
func nameOfCell(l rules.Layout, index int) (name string, fraction int) {
	plane, place := index/l.PlaneCells(), fmt.Sprintf("%d, %d", index%l.Width, index/l.Width%l.Height)
	if l.Size[2] > 0 {
		place += fmt.Sprintf(", %d", index/l.Width/l.Height%l.Depth)
	}
	switch inTubes := index - int(l.Cells()) + l.TubeWords; {
	case inTubes >= 0:
		return fmt.Sprintf("word %d of the tubes", inTubes), 0
	case plane >= l.Planes:
		return fmt.Sprintf("cell (%s) of the trace of species %d", place, plane-l.Planes+1), rules.TrailFraction
	}
	return fmt.Sprintf("cell (%s) of species %d", place, plane+1), l.Fraction
}

// differing counts the records that differ, and finds the first.
func differing(a, b []uint32, words int) (count, first int) {
	if slices.Equal(a, b) {
		return 0, 0
	}
	for i := len(a)/words - 1; i >= 0; i-- {
		if !slices.Equal(a[i*words:][:words], b[i*words:][:words]) {
			count, first = count+1, i
		}
	}
	return count, first
}

func (p *Pair) describe(agent []uint32) string {
	r := p.GPU.Rules()
	var parts []string
	for i, value := range r.Describe(nil, agent) {
		parts = append(parts, fmt.Sprintf("%s %g", r.Columns()[i], value))
	}
	if len(agent) <= 8 {
		parts = append(parts, fmt.Sprintf("words %x", agent))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
