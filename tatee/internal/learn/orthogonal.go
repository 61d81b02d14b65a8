package learn

import (
	"math"

	"github.com/tatee-go/tatee/tatee/internal/infer"
)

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

// quadratic is a row's loss at the prediction g: (slope*g - target)² + rest.
type quadratic struct{ slope, target, rest float64 }

// quadratic writes the loss in that form.
func (o Orthogonal) quadratic(row infer.Row) quadratic {
	if arm, ok := o.arm(); ok {
		q := quadratic{slope: 1, target: row.Score(arm)}
		if o == DR0FS || o == DR1FS {
			// ω(Y - g)² + (1 - ω)(μ - g)² differs from (Γ - g)² by this.
			omega := row.InverseWeight(arm)
			q.rest = omega * (1 - omega) * row.Residual() * row.Residual()
		}
		return q
	}
	treatment, outcome := row.Partialled(1)
	switch o {
	case R:
		return quadratic{slope: treatment, target: outcome}
	case IVW:
		return quadratic{slope: treatment, target: treatment * row.Effect(1)}
	case IVWFisher:
		root := math.Sqrt(row.Propensity[control] * row.Propensity[1])
		return quadratic{slope: root, target: root * row.Effect(1)}
	}
	return quadratic{slope: 1, target: row.Effect(1)}
}

// plugIn returns what the nuisances alone say the loss estimates.
func (o Orthogonal) plugIn(row infer.Row) float64 {
	if arm, ok := o.arm(); ok {
		return row.Mu[arm]
	}
	return row.Mu[1] - row.Mu[control]
}
