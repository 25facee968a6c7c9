package scene

// MaxFlows is the most [[flow]]s in a scene.
const MaxFlows = 4

// FlowKind is the pattern of a flow.
type FlowKind string

// The kinds of flow.
const (
	Wind     FlowKind = "wind"
	Vortex   FlowKind = "vortex"
	Noise    FlowKind = "noise"
	Contours FlowKind = "contours"
)

// FlowKinds lists them.
var FlowKinds = []FlowKind{Wind, Vortex, Noise, Contours}

// Current is how a [[flow]] carries agents.
type Current struct {
	Kind             FlowKind
	Speed, Direction float64
	EddySize, Churn  float64
}

func (c *Current) params() []Param {
	return []Param{
		choice("kind", &c.Kind, FlowKinds...).
			help("To the right, clockwise round `at`, in smooth eddies, or along the contours of its own shape or image."),
		number("speed", &c.Speed, 0.5, -24, 24).in("cells").slider(-4, 4).scales(1).
			help("How far it carries an agent in a step."),
		angle("direction", &c.Direction, 0, -360, 360).slider(-180, 180).
			help("Turns the flow clockwise at every place. A wind at 90 blows down, and a vortex at 20 spirals in."),
		number("eddy_size", &c.EddySize, 300, 1, 4*MaxSide).in("cells").slider(20, 1000).scales(1).
			help("The width of an eddy of `noise`."),
		number("churn", &c.Churn, 0.2, 0, 30).in("°/step").slider(0, 3).
			help("How fast those eddies change."),
	}
}
