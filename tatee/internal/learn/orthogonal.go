package learn

import "math"

// Orthogonal names a loss of Melnychuk, Frauen, Schweisthal and Feuerriegel.
type Orthogonal string

// The orthogonal losses.
const (
	DR    Orthogonal = "dr"
	R     Orthogonal = "r"
	IVW   Orthogonal = "ivw"
	DR0K  Orthogonal = "dr0-k"
	DR0FS Orthogonal = "dr0-fs"
	DR1K  Orthogonal = "dr1-k"
	DR1FS Orthogonal = "dr1-fs"
	// IVWFisher is IVW with the weight π(1-π) in place of (A-π)².
	IVWFisher Orthogonal = "ivw-fisher"
)

// arm returns the arm whose outcome the loss estimates, unless it estimates the effect.
func (o Orthogonal) arm() (arm int, ok bool) {
	switch o {
	case DR0K, DR0FS:
		return 0, true
	case DR1K, DR1FS:
		return 1, true
	}
	return 0, false
}

// observation is a row with its nuisances.
type observation struct {
	arm           int
	y, propensity float64
	mu            [2]float64
}

// quadratic is a row's loss at the prediction g: (slope*g - target)² + rest.
type quadratic struct{ slope, target, rest float64 }

// quadratic writes the loss in that form. inverse gives the weight for the propensity of a row's own arm.
func (o Orthogonal) quadratic(row observation, inverse func(float64) float64) quadratic {
	omega, residual := inverse([2]float64{1 - row.propensity, row.propensity}[row.arm]), row.y-row.mu[row.arm]
	psi := row.mu
	psi[row.arm] += omega * residual
	if arm, ok := o.arm(); ok {
		q := quadratic{slope: 1, target: psi[arm]}
		if arm == row.arm && (o == DR0FS || o == DR1FS) {
			// ω(Y - g)² + (1 - ω)(μ - g)² differs from (ψ - g)² by this.
			q.rest = omega * (1 - omega) * residual * residual
		}
		return q
	}
	surprise := float64(row.arm) - row.propensity
	switch o {
	case R:
		return quadratic{slope: surprise, target: row.y - row.mu[0] - row.propensity*(row.mu[1]-row.mu[0])}
	case IVW:
		return quadratic{slope: surprise, target: surprise * (psi[1] - psi[0])}
	case IVWFisher:
		root := math.Sqrt(row.propensity * (1 - row.propensity))
		return quadratic{slope: root, target: root * (psi[1] - psi[0])}
	}
	return quadratic{slope: 1, target: psi[1] - psi[0]}
}

// plugIn returns what the nuisances alone say the loss estimates.
func (o Orthogonal) plugIn(row observation) float64 {
	if arm, ok := o.arm(); ok {
		return row.mu[arm]
	}
	return row.mu[1] - row.mu[0]
}
