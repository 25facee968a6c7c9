package files

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/peterstace/simplefeatures/geom"

	"github.com/throng/throng/internal/measure/network"
	"github.com/throng/throng/internal/sim/rules"
)

func networkOf(s *Snapshot) *network.Network {
	return network.Find(s.Rules.(*rules.Physarum), s.Rules.Layout().Result(s.State), s.Scene.Measure)
}

// pathText writes as few of a path's points as keep it within a tenth of a cell of where it was.
func pathText(path []network.Point, between string) string {
	var numbers []float64
	for _, p := range path {
		numbers = append(numbers, p.X, p.Y)
	}
	points := geom.NewSequence(numbers, geom.DimXY)
	if fewer := geom.NewLineString(points).Simplify(0.1); !fewer.IsEmpty() {
		points = fewer.Coordinates()
	}
	texts := make([]string, points.Length())
	for i := range texts {
		texts[i] = hundredths(points.GetXY(i).X) + " " + hundredths(points.GetXY(i).Y)
	}
	return strings.Join(texts, between)
}

func hundredths(n float64) string { return strconv.FormatFloat(math.Round(100*n)/100+0, 'f', -1, 64) }

const graphMLHead = `<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="width" for="graph" attr.name="width" attr.type="int"/>
<key id="height" for="graph" attr.name="height" attr.type="int"/>
<key id="step" for="graph" attr.name="step" attr.type="long"/>
<key id="vein" for="graph" attr.name="vein" attr.type="double"/>
<key id="x" for="node" attr.name="x" attr.type="double"/>
<key id="y" for="node" attr.name="y" attr.type="double"/>
<key id="length" for="edge" attr.name="length" attr.type="double"/>
<key id="thickness" for="edge" attr.name="thickness" attr.type="double"/>
<key id="geometry" for="edge" attr.name="geometry" attr.type="string"/>
<graph edgedefault="undirected">
<data key="width">%d</data><data key="height">%d</data><data key="step">%d</data><data key="vein">%g</data>
`

func writeGraphML(w io.Writer, s *Snapshot) error {
	n, out := networkOf(s), bufio.NewWriter(w) // it keeps its first error for Flush
	_, _ = fmt.Fprintf(out, graphMLHead, n.Width, n.Height, s.Step, n.Level)
	for i, node := range n.Nodes {
		_, _ = fmt.Fprintf(out, `<node id="n%d"><data key="x">%g</data><data key="y">%g</data></node>`+"\n", i, node.X, node.Y)
	}
	for i, v := range n.Veins {
		_, _ = fmt.Fprintf(out, `<edge id="e%d" source="n%d" target="n%d"><data key="length">%g</data><data key="thickness">%s</data><data key="geometry">LINESTRING (%s)</data></edge>`+"\n",
			i, v.From, v.To, v.Length, hundredths(v.Thickness), pathText(v.Path, ", "))
	}
	_, _ = fmt.Fprint(out, "</graph>\n</graphml>\n")
	return out.Flush()
}

// writeSVG writes each vein's middle line as a path of its thickness, in an order that suits a pen.
func writeSVG(w io.Writer, s *Snapshot) error {
	const millimetresInAnInch, screenDPI = 25.4, 96
	n, out := networkOf(s), bufio.NewWriter(w)
	onPaper := func(cells int) string {
		return hundredths(float64(cells) / cmp.Or(s.DPI, screenDPI) * millimetresInAnInch)
	}
	_, _ = fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%smm" height="%smm" viewBox="0 0 %d %d">`+"\n", onPaper(n.Width), onPaper(n.Height), n.Width, n.Height)
	_, _ = fmt.Fprint(out, `<g id="veins" fill="none" stroke="#000" stroke-linecap="round" stroke-linejoin="round">`+"\n")
	for v := range n.Tour() {
		for _, piece := range n.Cut(v.Path) {
			_, _ = fmt.Fprintf(out, `<path stroke-width="%s" d="M%s"/>`+"\n", hundredths(v.Thickness), pathText(piece, "L"))
		}
	}
	_, _ = fmt.Fprint(out, "</g>\n</svg>\n")
	return out.Flush()
}
