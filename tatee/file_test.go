package tatee

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/splines"
	"github.com/tatee-go/tatee/tatee/table"
)

func smallModelFile(tb testing.TB) []byte {
	tb.Helper()
	data, err := datasets.Simulate(datasets.Simulation{Rows: 60, Covariates: 4})
	if err != nil {
		tb.Fatal(err)
	}
	model, err := Fit(tb.Context(), data.Table, Config{
		Treatment: "t", Outcome: "y", Method: TARNet, Settings: Settings{Steps: 1, Encoder: []int{2}, Head: []int{2}},
	})
	if err != nil {
		tb.Fatal(err)
	}
	path := filepath.Join(tb.TempDir(), "model")
	if err := model.Save(path); err != nil {
		tb.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func bodyOf(file []byte) []byte { return file[headerSize : len(file)-sha256.Size] }

func TestEveryDamageIsAnError(t *testing.T) {
	file := smallModelFile(t)
	expect := func(data []byte, want string) {
		t.Helper()
		if _, err := read(bytes.NewReader(data), 0); !strings.Contains(fmt.Sprint(err), want) {
			t.Fatalf("got error %v, want one with %q", err, want)
		}
	}
	for k := range file {
		want, flipped := "damaged", slices.Clone(file)
		if flipped[k] ^= 1; k < len(signature) {
			want = "not a TATEE model"
		}
		expect(flipped, want)
		expect(file[:k], want)
	}
	expect(seal(formatVersion+1, bodyOf(file)), "upgrade")
	expect(seal(formatVersion, []byte{0xa0}), "damaged")
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	if _, err := read(strings.NewReader(signature), maxFileSize+1); !errors.Is(err, errTooLarge) {
		t.Errorf("got error %v", err)
	}
}

func TestUnsafePredictorsAreRefused(t *testing.T) {
	model, err := Load("testdata/format1/tarnet.tatee")
	if err != nil {
		t.Fatal(err)
	}
	same, two := formula.Chain(), formula.Constant(0, 1)
	doublings := formula.Chain(slices.Repeat([]*formula.Formula{formula.Join(same, same)}, 40)...)
	for want, predictor := range map[string]*formula.Formula{
		"more values for a row than the limit": formula.Chain(doublings, two),
		"terms of a spline": formula.Splines(&splines.Sum{Intercepts: []float32{0, 1}, Terms: []splines.Term{
			{Factors: []splines.Factor{{Input: 99}}, Coefficients: []float32{1, 1}},
		}}),
		// Applied alone to the four covariates, this representation would read past them.
		"do not fit together": formula.Chain(formula.Join(same, same), formula.Representation(formula.Pick(7)), two),
	} {
		model.predictor = predictor
		body, err := cbor.Marshal(model.toWire())
		if err != nil {
			t.Fatal(err)
		}
		if _, err := read(bytes.NewReader(seal(formatVersion, body)), 0); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

// FuzzLoad gives a released model's body a right checksum after changing it. Most
// changes to CBOR's lengths end in its decoder, so one more byte is set in place.
// Whatever then loads must be safe to use.
func FuzzLoad(f *testing.F) {
	rows, err := table.Read("testdata/format1/rows.csv")
	if err != nil {
		f.Fatal(err)
	}
	for _, name := range []string{"bnn", "flow", "imperfect", "or-dr", "trees", "x-learner"} {
		file, err := os.ReadFile("testdata/format1/" + name + ".tatee")
		if err != nil {
			f.Fatal(err)
		}
		for at := 0; at < len(file); at += 1 + len(file)/40 {
			f.Add(bodyOf(file), uint16(at), byte(1))
		}
	}
	f.Fuzz(func(t *testing.T, body []byte, at uint16, step byte) {
		if body = slices.Clone(body); len(body) > 0 {
			body[int(at)%len(body)] += step
		}
		model, err := read(bytes.NewReader(seal(formatVersion, body)), 0)
		if err != nil {
			return
		}
		if p, err := model.Predict(rows); err == nil && (len(p.Effect) != rows.Rows() || p.firstNotFinite() >= 0) {
			t.Errorf("predicted %v", p.Effect)
		}
		if control, _, err := model.Representations(rows); err == nil {
			if back, err := model.Invert(control); err == nil && back.Rows() != control.Len() {
				t.Errorf("%d points were inverted to %d rows", control.Len(), back.Rows())
			}
		}
	})
}
