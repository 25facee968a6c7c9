package scene

// Rule is how an agent turns, given its three sensors.
type Rule string

// The rules.
const (
	Strongest Rule = "strongest"
	Jones     Rule = "jones"
	NoRule    Rule = "none"
	Sampling  Rule = "sampling"
)

// Rules lists them.
var Rules = []Rule{Strongest, Jones, NoRule, Sampling}

// Response is a value that follows the trail t at an agent: Base + Gain × t^Power.
type Response struct{ Base, Gain, Power float64 }

// Motion is how a species of slime senses, turns and moves. A zone can change any of it.
type Motion struct {
	Rule                                          Rule
	SensorDistance, SensorAngle, TurnAngle, Speed Response
	Saturation                                    float64
	Ahead, Down                                   float64 // from the agent, to where t is read
	Inertia, Jitter                               float64
}

// The widest responses that fit a table, whose lengths have 17 bits and whose steps are 1,024th parts of t.
const (
	maxSensorDistance = 2000
	maxSpeed          = 120
	maxTabledPower    = 16
)

// Responses lists the sensor distance, the sensor angle, the turn angle and the speed.
func (m *Motion) Responses() [4]Response {
	return [...]Response{m.SensorDistance, m.SensorAngle, m.TurnAngle, m.Speed}
}

// FitsTable reports whether the motion is a function of the trail under the agent alone, and one that a table can hold.
func (m *Motion) FitsTable() bool {
	most := [...]float64{maxSensorDistance, 180, 180, maxSpeed}
	for i, r := range m.Responses() {
		if max(r.Gain, -r.Gain) > most[i] || r.Power > maxTabledPower {
			return false
		}
	}
	return m.Rule != Sampling && m.Ahead == 0 && m.Down == 0 && m.Inertia == 0
}

// params lists the numbers of a motion.
func (m *Motion) params() []Param {
	responses := []struct {
		*Response
		mostGain float64
		base     Param
	}{
		{&m.SensorDistance, 32_000, number("sensor_distance", &m.SensorDistance.Base, 9, 0, maxSensorDistance).in("cells").slider(0, 80).scales(1).
			help("How far ahead the sensors are.")},
		{&m.SensorAngle, 3600, angle("sensor_angle", &m.SensorAngle.Base, 22.5, -180, 180).slider(0, 180).
			help("How far to each side the outer sensors are.")},
		{&m.TurnAngle, 3600, angle("turn_angle", &m.TurnAngle.Base, 45, -180, 180).slider(0, 180).
			help("How far an agent turns in a step.")},
		{&m.Speed, 16_000, number("speed", &m.Speed.Base, 1, 0, maxSpeed).in("cells").slider(0, 8).scales(1).
			help("How far an agent moves in a step. A move of 128 cells or more is a leap, which passes over walls.")},
	}
	params := make([]Param, 0, motionKeys)
	for _, r := range responses {
		params = append(params, r.base)
	}
	params = append(params,
		angle("jitter", &m.Jitter, 0, 0, 180).slider(0, 60).
			help("The largest random turn in a step."),
		number("inertia", &m.Inertia, 0, 0, 0.999).slider(0, 0.98).
			help("The share of its last move that an agent keeps, whichever way it now faces."),
		number("saturation", &m.Saturation, 200, 1, 65535).slider(1, 1000).
			help("The trail at which t, in the responses below, reaches its top of 1."),
		number("response_ahead", &m.Ahead, 0, -2000, 2000).in("cells").slider(-30, 30).scales(1).
			help("How far ahead of the agent t is read."),
		number("response_down", &m.Down, 0, -2000, 2000).in("cells").slider(-8, 8).scales(1).
			help("How far down the world from there t is read, which gives the pattern a grain."),
	)
	for _, r := range responses {
		b := r.base
		params = append(params,
			number(b.Name+"_gain", &r.Gain, 0, -r.mostGain, r.mostGain).in(b.Unit).slider(-20*b.High, 20*b.High).scales(b.scaling).
				help("Adds gain × t^power to `"+b.Name+"`, where t is the trail at the agent."),
			number(b.Name+"_power", &r.Power, 1, 0.05, 64).slider(0.1, 24).
				help("The power in that response."),
		)
	}
	return params
}
