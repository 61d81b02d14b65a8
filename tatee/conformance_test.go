package tatee_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
)

// eachMethod runs one test of the contract that every method keeps.
func eachMethod(t *testing.T, test func(*testing.T, tatee.Method)) {
	for _, method := range tatee.Methods() {
		t.Run(string(method), func(t *testing.T) {
			t.Parallel()
			test(t, method)
		})
	}
}

func isLinear(method tatee.Method) bool { return strings.HasSuffix(string(method), "-learner") }

func TestSeedFixesTheResultOnAnyThreads(t *testing.T) {
	data := simulate(200, false).Table
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		cfg := brief(method)
		cfg.Threads = 1
		first := fit(t, data, cfg)
		cfg.Threads = 3
		second, want := fit(t, data, cfg), effects(first, data)
		if !slices.Equal(effects(second, data), want) || !reflect.DeepEqual(second.Analysis(), first.Analysis()) {
			t.Error("the number of threads changed the result")
		}
		if cfg.Seed = 1; !isLinear(method) && slices.Equal(effects(fit(t, data, cfg), data), want) {
			t.Error("the seed changed nothing")
		}
	})
}

func TestInputsAreUnchanged(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		data := edited(simulate(200, false).Table, "y", func(i int, v float64) float64 { return v + 1e6*float64(i/199) })
		var before, after bytes.Buffer
		errBefore := data.WriteCSV(&before)
		effects(fit(t, data, brief(method)), data)
		if err := errors.Join(errBefore, data.WriteCSV(&after)); err != nil || !bytes.Equal(before.Bytes(), after.Bytes()) {
			t.Errorf("the table changed (error %v)", err)
		}
	})
}

func TestLoadedModelPredictsTheSameConcurrently(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		for _, binary := range []bool{false, true} {
			data := simulate(200, binary).Table
			model, path := fit(t, data, brief(method)), filepath.Join(t.TempDir(), "model")
			if err := model.Save(path); err != nil {
				t.Fatal(err)
			}
			loaded, want := must(tatee.Load(path)), must(model.Predict(data))
			if !reflect.DeepEqual(loaded.Summary(), model.Summary()) {
				t.Errorf("the summary %+v became %+v", model.Summary(), loaded.Summary())
			}
			var group sync.WaitGroup
			for range 4 {
				group.Go(func() {
					if got, err := loaded.Predict(data); !reflect.DeepEqual(got, want) {
						t.Errorf("the loaded model predicts otherwise (error %v)", err)
					}
				})
			}
			group.Wait()
			if alone := effects(loaded, data.Select([]int{7})); math.Abs(alone[0]-want.Effect[7]) > 1e-5 {
				t.Errorf("a row alone gives %v, and %v among others", alone, want.Effect[7])
			}
			if both := slices.Concat(want.Y0, want.Y1); binary && (floats.Min(both) < 0 || floats.Max(both) > 1) {
				t.Errorf("probabilities run from %v to %v", floats.Min(both), floats.Max(both))
			}
		}
	})
}

func TestCancellation(t *testing.T) {
	data := simulate(200, false).Table
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		cfg, calls := config(method), 0
		cfg.Threads, cfg.Progress = 1, func(tatee.Progress) {
			calls++
			cancel()
		}
		if model, err := tatee.Fit(ctx, data, cfg); model != nil || !errors.Is(err, context.Canceled) || calls != 1 {
			t.Errorf("got error %v after %d steps", err, calls)
		}
	})
}

func TestBadShapes(t *testing.T) {
	data := simulate(200, false).Table
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		onlyArms := must(table.New(data.Columns()[:2]...))
		for want, bad := range map[string]*table.Table{"no rows": data.Select(nil), "at least 5": data.Select([]int{0, 1, 2, 3, 4, 5, 6, 7}), "no covariate": onlyArms} {
			_, err := tatee.Fit(t.Context(), bad, brief(method))
			mentions(t, err, want)
		}
		model := fit(t, data, brief(method))
		_, err := model.Predict(onlyArms)
		mentions(t, err, "x1")
		_, err = model.Predict(nil)
		mentions(t, err, "nil")
		if got := effects(model, data.Select(nil)); len(got) != 0 {
			t.Errorf("no rows gave %v", got)
		}
	})
}

func TestDefaultsLearn(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tatee.Method) {
		for _, binary := range []bool{false, true} {
			if binary && method == tatee.GANITE {
				continue // it does not; docs/methods.md says so
			}
			train, test := simulate(3000, binary).Split(0.3, 1)
			got := metrics.RootPEHE(effects(fit(t, train.Table, config(method)), test.Table), test.Effect())
			if constant := metrics.ConstantPEHE(test.Effect()); !(got < 0.9*constant) {
				t.Errorf("binary %v: root PEHE %.3f against the constant's %.3f", binary, got, constant)
			}
		}
	})
}
