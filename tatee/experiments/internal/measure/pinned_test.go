package measure

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"github.com/tatee-go/tatee/internal/pinned"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
)

type trial[R any] interface {
	Measure(context.Context) (R, error)
	Version() string
}

// pin keeps the first few fractions in a trial's result.
func pin[R any](t *testing.T, trial trial[R]) pinned.Pin {
	result, err := trial.Measure(t.Context())
	check(t, err)
	text, err := json.Marshal(result)
	check(t, err)
	p := pinned.Pin{Name: fmt.Sprintf("%T", trial), Version: trial.Version()}
	for _, number := range regexp.MustCompile(`-?\d+\.\d+(e[-+]?\d+)?`).FindAll(text, 8) {
		v, err := strconv.ParseFloat(string(number), 64)
		check(t, err)
		p.Values = append(p.Values, v)
	}
	return p
}

func TestPinnedTrials(t *testing.T) {
	network, noise := tatee.Config{Method: tatee.TATEE, Steps: 2}, datasets.Noise{Alpha: 1.5}
	plane := tatee.Config{Method: tatee.TATEE, Preset: tatee.Paper, Encoder: []int{4, 2}}
	flow := tatee.Config{Method: tatee.CFR, Preset: tatee.ORPaper, Epochs: 2, Flow: 1}
	staged := tatee.Config{Preset: tatee.ORPaper, Epochs: 2}
	pinned.Check(t, []pinned.Pin{
		pin(t, Fit{Source: small, Noise: noise, Config: network}),
		pin(t, Stability{Source: small, Noise: noise, Config: network}),
		pin(t, Shapes{Noise: 0.1, Config: plane, Epochs: []int{1}}),
		pin(t, Flow{Rows: 100, Config: flow}),
		pin(t, Targets{Source: small, Config: staged, Targets: []tatee.Target{{Loss: tatee.R}, {Loss: tatee.IVW}}}),
		pin(t, Balancing{Rows: 100, Config: staged}),
	})
}
