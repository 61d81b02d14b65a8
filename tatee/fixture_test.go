package tatee_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
)

// released is what the release that wrote a model file said of that model.
type released struct {
	Summary         tatee.Summary
	ATE             tatee.Estimate
	Estimand        tatee.Estimand
	Treatments      []tatee.Arm
	Analysis        *tatee.Analysis
	Prediction      tatee.Prediction
	Representations []topo.Cloud
}

// fixtureTolerance allows for float32 sums, whose order differs between processors.
const fixtureTolerance = 1e-4

func TestReleasedModelsGiveTheSameResults(t *testing.T) {
	var methods []tatee.Method
	for _, path := range must(filepath.Glob("testdata/*/*.tatee")) {
		want := releasedResults(t, strings.TrimSuffix(path, ".tatee")+".json")
		methods = append(methods, want.Summary.Method)
		t.Run(filepath.Base(path), func(t *testing.T) {
			model, err := tatee.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			want.compare(t, model, must(table.Read(filepath.Join(filepath.Dir(path), "rows.csv"))))
		})
	}
	for _, method := range tatee.Methods() {
		if !slices.Contains(methods, method) {
			t.Errorf("the method %s has no fixture; see testdata/README.md", method)
		}
	}
}

func releasedResults(t *testing.T, path string) (r released) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(path))))
	decoder.DisallowUnknownFields() // or a renamed field would be lost from both sides
	if err := decoder.Decode(&r); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	r.Summary.ATE, r.Summary.Estimand, r.Summary.Treatments = r.ATE, r.Estimand, r.Treatments
	r.Summary.Probability = r.Summary.Binary // every binary outcome here is 0 or 1
	return r
}

func (want released) compare(t *testing.T, model *tatee.Model, rows *table.Table) {
	if got := model.Summary(); !reflect.DeepEqual(got, want.Summary) {
		t.Errorf("summary = %+v, want %+v", got, want.Summary)
	}
	if got := model.Analysis(); !reflect.DeepEqual(got, want.Analysis) {
		t.Errorf("analysis = %+v, want %+v", got, want.Analysis)
	}
	near := func(what string, got, want []float64) {
		if len(want) == 0 || !floats.EqualApprox(got, want, fixtureTolerance) {
			t.Errorf("%s = %v, want %v", what, got, want)
		}
	}
	got := must(model.Predict(rows))
	if want.Treatments == nil {
		near("effects", got.Effect, want.Prediction.Effect)
	}
	if want.Prediction.Y0 != nil { // a slope has none
		near("outcomes without treatment", got.Y0, want.Prediction.Y0)
	}
	if want.Prediction.Y1 != nil {
		near("outcomes with treatment", got.Y1, want.Prediction.Y1)
	}
	for k, arm := range want.Prediction.Treatments {
		near("the effects of "+arm.Arm, got.Treatments[k].Effect, arm.Effect)
	}
	if want.Prediction.Lower != nil {
		bounded := must(model.PredictWithIntervals(rows))
		near("lower ends", bounded.Lower, want.Prediction.Lower)
		near("upper ends", bounded.Upper, want.Prediction.Upper)
	}
	if !slices.Equal(got.Unseen, want.Prediction.Unseen) {
		t.Errorf("unseen labels = %v, want %v", got.Unseen, want.Prediction.Unseen)
	}
	if want.Representations != nil {
		control, treated, err := model.Representations(rows)
		if err != nil {
			t.Fatal(err)
		}
		near("the controls' representations", control.Data, want.Representations[0].Data)
		near("the treated rows' representations", treated.Data, want.Representations[1].Data)
	}
}
